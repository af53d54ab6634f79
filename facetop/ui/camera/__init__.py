"""The camera in the window: a feed that judges off the window's thread, and a view of it."""

from facetop.ui.camera.feed import DEMO, CameraFeed
from facetop.ui.camera.view import CameraView, face_image, mirrored_image
from facetop.ui.camera.worker import Camera

__all__ = ["DEMO", "Camera", "CameraFeed", "CameraView", "face_image", "mirrored_image"]
