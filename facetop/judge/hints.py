"""What to tell a player, one thing at a time."""

from facetop.i18n import gettext_noop, tr

_HINTS = {
    "brows.rest": gettext_noop("Relax your brows"),
    "brows.up": gettext_noop("Raise your brows"),
    "brows.down": gettext_noop("Frown: pull your brows down"),
    "eyes.open": gettext_noop("Open both eyes and look ahead"),
    "eyes.wide": gettext_noop("Open your eyes wide"),
    "eyes.squint": gettext_noop("Narrow your eyes"),
    "eyes.shut": gettext_noop("Close both eyes"),
    "eyes.wink": gettext_noop("Close one eye"),
    "eyes.aside": gettext_noop("Look to one side, without turning your head"),
    "mouth.rest": gettext_noop("Relax your mouth"),
    "mouth.smile": gettext_noop("Smile with your lips closed"),
    "mouth.grin": gettext_noop("Smile and show your teeth"),
    "mouth.open": gettext_noop("Open your mouth wide"),
    "mouth.oh": gettext_noop("Round your mouth into an O"),
    "mouth.kiss": gettext_noop("Pucker up for a kiss"),
    "mouth.sad": gettext_noop("Pull the corners of your mouth down"),
    "mouth.aside": gettext_noop("Push your mouth to one side"),
    "mouth.tight": gettext_noop("Press your lips in until they hide"),
    "mouth.snarl": gettext_noop("Wrinkle your nose and lift your upper lip"),
    "mouth.tongue": gettext_noop("Stick out your tongue"),
    "mouth.puff": gettext_noop("Puff out your cheeks"),
    "head.straight": gettext_noop("Hold your head straight"),
    "head.tilt": gettext_noop("Tilt your head toward a shoulder"),
}
# For an own card, which asks for no value that has a name.
_LIKE_THE_CARD = {
    "brows": gettext_noop("Look at the card's brows, and copy them"),
    "eyes": gettext_noop("Look at the card's eyes, and copy them"),
    "mouth": gettext_noop("Look at the card's mouth and cheeks, and copy them"),
    "head": gettext_noop("Hold your head as on the card"),
}
TROUBLES = {
    "dark": gettext_noop("It is too dark: turn on a light in front of you"),
    "turned": gettext_noop("Face the camera"),
    "far": gettext_noop("Come a little closer"),
    "outside": gettext_noop("Come into the picture"),
    "covered_brows": gettext_noop("Something hides your brows: push back your hair or your hat"),
    "covered_eyes": gettext_noop(
        "Something hides your eyes: move your hand, or tilt your glasses from the light"
    ),
    "covered_mouth": gettext_noop("Something hides your mouth: move your hand, cup or mask"),
}
_STEADY_S = 0.6  # long enough to read a hint before the next replaces it


def hint_for(part: str, value: str) -> str:
    """The instruction for making one part value, in the user's language."""
    return tr(_HINTS[f"{part}.{value}"])


def hint_to_copy(part: str) -> str:
    """The instruction for copying one part of an own card's picture, in the user's language."""
    return tr(_LIKE_THE_CARD[part])


class SteadyHint:
    """Debounces hints: a new one shows only once it has stood for a moment, so the text never flickers."""

    def __init__(self) -> None:
        self.text = ""
        self._next, self._since_s = "", 0.0

    def update(self, hint: str, time_s: float) -> str:
        """Take this frame's hint, and return the one to show."""
        if hint != self._next:
            self._next, self._since_s = hint, time_s
        if not self.text or time_s - self._since_s >= _STEADY_S:
            self.text = hint
        return self.text
