"""Who is who in front of the camera, for 1 to 8 players among onlookers, and how each face rests."""

from facetop.tracking.solo import SOLO_FACES, Presence, SoloTracker
from facetop.tracking.tracker import ROOM_FACES, PlayerTracker

__all__ = ["ROOM_FACES", "SOLO_FACES", "PlayerTracker", "Presence", "SoloTracker"]
