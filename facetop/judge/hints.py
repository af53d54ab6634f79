"""What to tell a player, one thing at a time."""

from facetop.i18n import later, tr

_HINTS = {
    "brows.rest": later("Relax your brows"),
    "brows.up": later("Raise your brows"),
    "brows.down": later("Frown: pull your brows down"),
    "eyes.open": later("Open both eyes and look ahead"),
    "eyes.wide": later("Open your eyes wide"),
    "eyes.squint": later("Narrow your eyes"),
    "eyes.shut": later("Close both eyes"),
    "eyes.wink": later("Close one eye"),
    "eyes.aside": later("Look to one side, without turning your head"),
    "mouth.rest": later("Relax your mouth"),
    "mouth.smile": later("Smile with your lips closed"),
    "mouth.grin": later("Smile and show your teeth"),
    "mouth.open": later("Open your mouth wide"),
    "mouth.oh": later("Round your mouth into an O"),
    "mouth.kiss": later("Pucker up for a kiss"),
    "mouth.sad": later("Pull the corners of your mouth down"),
    "mouth.aside": later("Push your mouth to one side"),
    "mouth.tight": later("Press your lips in until they hide"),
    "mouth.snarl": later("Wrinkle your nose and lift your upper lip"),
    "mouth.tongue": later("Stick out your tongue"),
    "mouth.puff": later("Puff out your cheeks"),
    "head.straight": later("Hold your head straight"),
    "head.tilt": later("Tilt your head toward a shoulder"),
}
# For an own card, which asks for no value that has a name.
_LIKE_THE_CARD = {
    "brows": later("Look at the card's brows, and copy them"),
    "eyes": later("Look at the card's eyes, and copy them"),
    "mouth": later("Look at the card's mouth and cheeks, and copy them"),
    "head": later("Hold your head as on the card"),
}
TROUBLES = {
    "dark": later("It is too dark: turn on a light in front of you"),
    "turned": later("Face the camera"),
    "far": later("Come a little closer"),
    "covered_eyes": later("Something hides your eyes: move your hand, or tilt your glasses from the light"),
    "covered_mouth": later("Something hides your mouth: move your hand, cup or mask"),
}
_STEADY_S = 0.6  # long enough to read a hint before the next replaces it


def hint_for(part: str, value: str) -> str:
    return tr(_HINTS[f"{part}.{value}"])


def hint_to_copy(part: str) -> str:
    return tr(_LIKE_THE_CARD[part])


class SteadyHint:
    """Shows a new hint only once it has stood for a moment, so that the text never flickers."""

    def __init__(self) -> None:
        self.text = ""
        self._next, self._since_s = "", 0.0

    def update(self, hint: str, time_s: float) -> str:
        if hint != self._next:
            self._next, self._since_s = hint, time_s
        if not self.text or time_s - self._since_s >= _STEADY_S:
            self.text = hint
        return self.text
