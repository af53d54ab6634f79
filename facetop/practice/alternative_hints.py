"""Alternative hints for each part value, for when the plain hint does not help."""

from facetop.i18n import gettext_noop, tr
from facetop.judge import hint_for

# A hint that has not helped for this long gives way to the next. It is time to hear it, and to try.
HINT_S = 4.5
_ALTERNATIVES = {
    "brows.rest": (gettext_noop("Let your forehead go smooth"),),
    "brows.up": (
        gettext_noop("Somebody has brought you a huge present!"),
        gettext_noop("Try to touch your hair with your brows"),
    ),
    "brows.down": (
        gettext_noop("Somebody has eaten your cake!"),
        gettext_noop("Make your two brows meet in the middle"),
    ),
    "eyes.open": (gettext_noop("Look straight at the screen, with both eyes"),),
    "eyes.wide": (
        gettext_noop("You have just seen a ghost!"),
        gettext_noop("Make your eyes as round as an owl’s"),
    ),
    "eyes.squint": (
        gettext_noop("The sun is in your eyes"),
        gettext_noop("Try to read a sign that is far away"),
    ),
    "eyes.shut": (
        gettext_noop("Pretend to be fast asleep"),
        gettext_noop("Count for hide-and-seek, with no peeking"),
    ),
    "eyes.wink": (
        gettext_noop("Look through a pirate’s telescope"),
        gettext_noop("Shut both eyes, then open only one"),
    ),
    "eyes.aside": (
        gettext_noop("Spy on your neighbour, keeping your nose still"),
        gettext_noop("Try to see your own ear"),
    ),
    "mouth.rest": (gettext_noop("Breathe out, and let your lips close softly"),),
    "mouth.smile": (
        gettext_noop("Smile as if you had a secret"),
        gettext_noop("Pull the corners of your mouth up to your ears"),
    ),
    "mouth.grin": (gettext_noop("Say “cheese”!"), gettext_noop("Show the dentist how clean your teeth are")),
    "mouth.open": (gettext_noop("Say “aaah” for the doctor"), gettext_noop("Bite into a giant apple")),
    "mouth.oh": (gettext_noop("Say “oooh”, like a ghost"), gettext_noop("Blow a bubble, like a goldfish")),
    "mouth.kiss": (
        gettext_noop("Drink through a very thin straw"),
        gettext_noop("Push your lips out like a duck’s beak"),
    ),
    "mouth.sad": (
        gettext_noop("Your ice cream has fallen on the floor"),
        gettext_noop("Push out your lower lip, and sulk"),
    ),
    "mouth.aside": (
        gettext_noop("Whisper a secret to your own ear"),
        gettext_noop("Chase a fly off your cheek, with no hands"),
    ),
    "mouth.tight": (gettext_noop("Zip your mouth shut"), gettext_noop("Roll your lips in over your teeth")),
    "mouth.snarl": (
        gettext_noop("Something smells terrible!"),
        gettext_noop("Growl like a dog, and show your top teeth"),
    ),
    "mouth.tongue": (
        gettext_noop("Lick a giant ice cream"),
        gettext_noop("Try to touch your chin with your tongue"),
    ),
    "mouth.puff": (
        gettext_noop("Blow up a balloon, lips shut"),
        gettext_noop("Fill your cheeks like a hamster"),
    ),
    "head.straight": (gettext_noop("Balance a book on your head"),),
    "head.tilt": (gettext_noop("Lay your ear on a pillow"), gettext_noop("Listen to your shoulder")),
}


def rotating_hint(part: str, value: str, tried_s: float) -> str:
    """The hint for a facial movement: the usual one first, then each alternative as time passes.

    Args:
        part: Such as "mouth".
        value: Such as "kiss".
        tried_s: How long the player has been trying it.
    """
    others = _ALTERNATIVES.get(f"{part}.{value}", ())
    turn = int(tried_s / HINT_S) % (len(others) + 1)
    return tr(others[turn - 1]) if turn else hint_for(part, value)
