"""What a phone may ask of the laptop. docs/contributing.md lists these."""

import time
from collections.abc import Callable

# The longest real message, a pick of a card with a 200-character id, is under 1 kB.
MESSAGE_BYTES = 2048
# Twice what a thumb can do, and a burst for taps that the Wi-Fi held back.
MESSAGES_PER_S, MESSAGE_BURST = 15, 40
# For each address. Loading the page takes ten connections.
CONNECTS_PER_S, CONNECT_BURST = 20, 200
CONNECTIONS, CONNECTIONS_PER_ADDRESS = 192, 32
# Eight players of one game and six of the other, and onlookers.
GUESTS = 16
# The page pings every 3 s: a line that is silent for this long is asleep.
SILENT_S = 15.0
# A connection that has shown no key by then is dropped. Long enough for the pictures on a poor Wi-Fi.
STRANGER_S = 60.0
# A tap that took this much longer to come than the phone's other messages is dropped.
LATE_S = 2.0
# Messages waiting for a phone that has stopped reading.
BACKLOG = 64
# Wrong codes from one address, and from all: the chance of guessing six digits is 1 in 50,000.
CODE_DIGITS, CODE_TRIES_PER_ADDRESS, CODE_TRIES = 6, 5, 20


class Allowance:
    """A token-bucket rate limiter: `per_s` events a second, in bursts of up to `burst`."""

    def __init__(self, per_s: float, burst: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_s, self._burst, self._clock = per_s, burst, clock
        self._left, self._at_s = float(burst), clock()

    def spend(self) -> bool:
        """Count one event, and return whether it is within the limit."""
        now_s = self._clock()
        self._left = min(self._burst, self._left + (now_s - self._at_s) * self._per_s)
        self._at_s = now_s
        if self._left < 1:
            return False
        self._left -= 1
        return True
