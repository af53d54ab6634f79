"""Other ways to get to a move, for when the plain hint does not help."""

from facetop.i18n import later, tr
from facetop.judge import hint_for

# A hint that has not helped for this long gives way to the next. It is time to hear it, and to try.
WAY_S = 4.5
_WAYS = {
    "brows.rest": (later("Let your forehead go smooth"),),
    "brows.up": (
        later("Somebody has brought you a huge present!"),
        later("Try to touch your hair with your brows"),
    ),
    "brows.down": (later("Somebody has eaten your cake!"), later("Make your two brows meet in the middle")),
    "eyes.open": (later("Look straight at the screen, with both eyes"),),
    "eyes.wide": (later("You have just seen a ghost!"), later("Make your eyes as round as an owl’s")),
    "eyes.squint": (later("The sun is in your eyes"), later("Try to read a sign that is far away")),
    "eyes.shut": (later("Pretend to be fast asleep"), later("Count for hide-and-seek, with no peeking")),
    "eyes.wink": (later("Look through a pirate’s telescope"), later("Shut both eyes, then open only one")),
    "eyes.aside": (later("Spy on your neighbour, keeping your nose still"), later("Try to see your own ear")),
    "mouth.rest": (later("Breathe out, and let your lips close softly"),),
    "mouth.smile": (
        later("Smile as if you had a secret"),
        later("Pull the corners of your mouth up to your ears"),
    ),
    "mouth.grin": (later("Say “cheese”!"), later("Show the dentist how clean your teeth are")),
    "mouth.open": (later("Say “aaah” for the doctor"), later("Bite into a giant apple")),
    "mouth.oh": (later("Say “oooh”, like a ghost"), later("Blow a bubble, like a goldfish")),
    "mouth.kiss": (later("Drink through a very thin straw"), later("Push your lips out like a duck’s beak")),
    "mouth.sad": (
        later("Your ice cream has fallen on the floor"),
        later("Push out your lower lip, and sulk"),
    ),
    "mouth.aside": (
        later("Whisper a secret to your own ear"),
        later("Chase a fly off your cheek, with no hands"),
    ),
    "mouth.tight": (later("Zip your mouth shut"), later("Roll your lips in over your teeth")),
    "mouth.snarl": (later("Something smells terrible!"), later("Growl like a dog, and show your top teeth")),
    "mouth.tongue": (later("Lick a giant ice cream"), later("Try to touch your chin with your tongue")),
    "mouth.puff": (later("Blow up a balloon, lips shut"), later("Fill your cheeks like a hamster")),
    "head.straight": (later("Balance a book on your head"),),
    "head.tilt": (later("Lay your ear on a pillow"), later("Listen to your shoulder")),
}


def way_to(part: str, value: str, tried_s: float) -> str:
    """The hint for a move that has been tried for `tried_s`: the plain one, then the others in turn."""
    others = _WAYS.get(f"{part}.{value}", ())
    turn = int(tried_s / WAY_S) % (len(others) + 1)
    return tr(others[turn - 1]) if turn else hint_for(part, value)
