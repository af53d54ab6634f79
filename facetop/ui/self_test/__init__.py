"""The self-test, which tries the camera, the judge, the speaker, the voice and a phone with the user."""

from facetop.ui.self_test.dialog import SelfTestDialog

__all__ = ["SelfTestDialog"]
