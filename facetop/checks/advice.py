"""What the checks tell somebody whose face cannot be judged.

These are not the coach's hints, which in French say "tu" where the checks say "vous".
"""

from facetop.i18n import gettext_noop, tr

NO_FACE = "no face"
_ADVICE = {
    NO_FACE: gettext_noop("Sit in front of the camera."),
    "dark": gettext_noop("It is too dark: turn on a light in front of you."),
    "turned": gettext_noop("Face the camera."),
    "far": gettext_noop("Come a little closer."),
    "outside": gettext_noop("Come into the picture."),
    "covered_brows": gettext_noop("Something hides your brows: push back your hair or your hat."),
    "covered_eyes": gettext_noop(
        "Something hides your eyes: move your hand, or tilt your glasses from the light."
    ),
    "covered_mouth": gettext_noop("Something hides your mouth: move your hand, cup or mask."),
}


def advice_on(trouble: str) -> str:
    """How to mend a verdict's `trouble`, or `NO_FACE`, in the user's language."""
    return tr(_ADVICE[trouble])
