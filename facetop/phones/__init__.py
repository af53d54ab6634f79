"""Guests' phones as hands: a room of guests, and the LAN server and page that reach them.

`phones.server` is imported apart, so that aiohttp loads only when the host switches phones on.
"""

from facetop.phones.addresses import LOOPBACK, Address, addresses
from facetop.phones.guests import Guest
from facetop.phones.room import Room, had_phones

__all__ = ["LOOPBACK", "Address", "Guest", "Room", "addresses", "had_phones"]
