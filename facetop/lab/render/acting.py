"""How people make each part value, as weights of the 3D head's expression shapes.

The ranges were set by eye, beside real photos. Each value has several manners, and what people add unasked.
"""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from facetop.deck import Recipe

Weights = dict[str, float]
# A term is "shape low high [chance]". A shape with two sides moves both; a final ! moves one side only,
# and ~ the other. Shapes that the head lacks (tongue, gaze, pout, ...) are made in head.py and puppet.py.
_MANNERS: dict[tuple[str, str], tuple[str, ...]] = {
    ("brows", "up"): (
        "browInnerUp .45 1.3, browOuterUp .45 1.3",
        "browInnerUp .4 .9, browOuterUp .4 .9, browLift .3 1",
    ),
    ("brows", "down"): (
        "browDown .6 1.4, knit .2 1, browDrop 0 .9, noseSneer 0 .3 .4, eyeSquint 0 .5 .6, mouthPress 0 .4 .4",
        "browDown .3 .9, knit .6 1.4, browDrop .2 1, eyeSquint 0 .5 .6",
    ),
    ("eyes", "wide"): ("eyeWide 1 2.3", "eyeWide .9 2, eyeSquint -.5 0, browInnerUp 0 .2, browOuterUp 0 .2"),
    ("eyes", "squint"): ("eyeSquint .6 1.1, cheekSquint .1 .7, eyeBlink 0 .2",),
    ("eyes", "shut"): (
        "eyeBlink .97 1.05, eyeSquint 0 .3",
        "eyeBlink .9 1, eyeSquint .3 .9, cheekSquint .2 1, cheekRaiser 0 .7, squeeze .2 1.1, "
        "noseSneer 0 .25 .4",
        "eyeBlink .9 1, eyeSquint .3 .9, cheekSquint .4 1, squeeze .6 1.4, knit 0 .4, mouthShrugUpper 0 .4",
        "eyeBlink .9 1, eyeSquint .6 1.1, cheekSquint .5 1.2, cheekRaiser 0 1, squeeze 1 1.8, knit .2 .9",
    ),
    ("eyes", "wink"): (
        "eyeBlink! .92 1.03, eyeSquint! .2 1, cheekSquint! .2 1, cheekRaiser! 0 .8, browDown! 0 .7, "
        "squeeze! 0 1.3, eyeSquint~ 0 .9 .8, eyeBlink~ 0 .3 .6, cheekSquint~ 0 .5 .5, "
        "mouthSmile! 0 .35 .5, noseSneer! 0 .4 .4, mouthUpperUp! 0 .3 .3",
        # Many can hardly keep the other eye open.
        "eyeBlink! .92 1.03, eyeSquint! .4 1, cheekSquint! .5 1.2, cheekRaiser! .3 1, squeeze! .6 1.4, "
        "browDown! 0 .8, "
        "eyeSquint~ .5 .9, eyeBlink~ .1 .4, squeeze~ 0 .5, cheekSquint~ 0 .5, mouthSmile! .1 .5, "
        "lipLift! 0 .8",
        # Or the cheek does the work, and leaves a slit.
        "eyeBlink! .45 .72, eyeSquint! .7 1.1, cheekSquint! .4 1.2, cheekRaiser! 0 1, squeeze! .5 1.4, "
        "browDown! 0 .7, eyeSquint~ 0 .8 .7, eyeBlink~ 0 .3 .5, squeeze~ 0 .7 .5, knit 0 .8 .4, "
        "mouthSmile! 0 .4 .5",
    ),
    ("eyes", "aside"): ("gaze .7 1.25, eyeSquint 0 .3 .3",),
    ("mouth", "rest"): (
        "seal .8 1",
        "seal 0 1",
        "seal 1 1",
        "seal 1 1",
        "seal 1 1, mouthPress 0 .4, mouthShrugLower 0 .15, mouthDimple 0 .2 .5, mouthRollLower 0 .15 .5",
        # Lips parted, as in speech.
        "jawOpen .02 .13, mouthLowerDown 0 .3, mouthUpperUp 0 .12, mouthFunnel 0 .2 .4, mouthStretch 0 .2 .3",
        "jawOpen 0 .12, mouthLowerDown 0 .45, mouthUpperUp 0 .2, mouthStretch 0 .3, mouthSmile 0 .12, "
        "tongueUp 0 1",
        "jawOpen 0 .15, mouthPucker 0 .25, mouthFunnel 0 .25, tongueUp 0 1",
        "jawOpen .08 .2, mouthLowerDown .1 .5, mouthUpperUp 0 .2, mouthFunnel 0 .25 .5, tongueUp 0 1",
        "seal 1 1, mouthSide 0 .18, jawSide 0 .2, mouthSmile! 0 .15, mouthPress 0 .3",
        "seal 1 1, jawOpen 0 .12, mouthPress 0 .5, cheekPuff 0 .15, mouthRollUpper 0 .25",
    ),
    ("mouth", "smile"): (
        "mouthSmile .42 1.1, seal 1 1, mouthDimple 0 .5 .5, mouthPress 0 .4 .5, cheekRaiser 0 .6, "
        "eyeSquint 0 .35",
    ),
    ("mouth", "grin"): (
        "mouthSmile .6 1.2, mouthUpperUp .15 .6, mouthLowerDown .15 .8, jawOpen 0 .15 .6, "
        "mouthStretch 0 .4 .4, cheekRaiser 0 .7, eyeSquint 0 .45",
    ),
    ("mouth", "open"): (
        "jawOpen .3 1.1, mouthLowerDown 0 .4 .5, mouthUpperUp 0 .3 .4, tongueUp .1 .6",
        "jawOpen .7 1.6, mouthLowerDown 0 .6, mouthUpperUp 0 .7, mouthStretch 0 .6 .6, "
        "mouthSmile 0 .45 .5, tongueUp .1 1.1",
        # The corners stay up by the upper teeth, as in a shout.
        "jawOpen .6 1.5, mouthLowerDown .2 1, mouthUpperUp 0 .3, mouthSmile .1 .55, droop -1.3 -.3, "
        "mouthStretch 0 .4 .5, tongueUp .1 .9",
    ),
    ("mouth", "oh"): (
        "jawOpen .4 .75, mouthFunnel 0 .5, mouthPucker .45 .85, round .2 .9, tongueUp 0 .5, narrow 0 1",
        "jawOpen .2 .5, mouthFunnel .1 .6, mouthPucker .7 1.15, round .3 .9, pout 0 .7, "
        "cheekPuff -.5 0 .5, narrow .5 1.6",
    ),
    ("mouth", "kiss"): (
        "seal .7 1, mouthPucker .45 1.25, mouthFunnel 0 .35 .5, mouthShrugLower 0 .35 .4, pout 0 1, "
        "narrow 0 1.1",
        "seal .4 1, mouthPucker .45 1, mouthFunnel .1 .5, mouthShrugUpper 0 .5, mouthShrugLower 0 .4, "
        "pout .3 1.2, jawOpen 0 .08",
        "seal 0 .5, mouthPucker .8 1.3, mouthFunnel .1 .6, pout .3 1.2, jawOpen 0 .16, "
        "cheekPuff -.6 0 .5, narrow 0 1",
        # Thin lips, or lips under a moustache, only narrow.
        "seal 1 1, mouthPucker .55 1.1, mouthRollUpper 0 .5, mouthRollLower 0 .4, mouthPress 0 .4, "
        "narrow 0 .9",
    ),
    ("mouth", "sad"): (
        "seal 1 1, mouthFrown .35 1.3, mouthShrugLower .15 .8, mouthPress 0 .4 .4, browInnerUp 0 .5 .6, "
        "knit 0 .5 .4",
        "seal 1 1, mouthFrown .15 .8, mouthShrugLower .35 1.1, lowerLipOut 0 1, narrow 0 .6 .5, "
        "browInnerUp 0 .5 .6, "
        "knit 0 .5 .4",
        # A clown's frown.
        "seal 1 1, mouthFrown .6 1.4, droop .3 1.1, mouthShrugLower .6 1.3, mouthShrugUpper 0 .6, "
        "lowerLipOut 0 1.2, narrow 0 .7 .6, mouthPress 0 .6 .5, mouthStretch 0 .4 .4",
        "seal 1 1, droop .3 1, mouthFrown .05 .4, mouthShrugLower .1 .6, mouthStretch 0 .3 .4, "
        "browInnerUp 0 .5 .6",
    ),
    ("mouth", "aside"): (
        "seal .7 1, mouthSide .55 1.3, hitch! 0 .7, mouthPucker 0 .6 .6, mouthDimple! 0 .6 .5, "
        "mouthPress 0 .3 .4",
        "seal .9 1, mouthSide .3 .9, hitch! .5 1.3, mouthSmile 0 .4 .5, mouthDimple! 0 .7, "
        "mouthPress 0 .5 .5, cheekSquint! 0 .5, "
        "jawSide 0 .5 .4",
        # One corner does all the work: a smirk.
        "seal 1 1, mouthSmile! .5 1.1, hitch! .5 1.2, mouthSide 0 .5, mouthDimple! 0 .8, cheekRaiser! 0 .7, "
        "mouthSmile~ -.1 .35, mouthFrown~ 0 .4 .4",
        # The jaw swings over, with the lips shut or apart.
        "seal .5 1, jawSide .6 1.4, mouthSide .3 .9, jawOpen 0 .12, mouthStretch! 0 .6 .5",
        "jawSide .9 1.7, mouthSide .5 1.2, jawOpen .15 .9, mouthLowerDown! 0 .6, mouthSmile! 0 .5 .5, "
        "mouthStretch! 0 .6 .5, "
        "tongueUp 0 .6",
    ),
    ("mouth", "tight"): (
        "seal 1 1, mouthRollLower .65 1.1, mouthRollUpper .65 1.1, mouthPress 0 .7, mouthDimple 0 .4 .5",
    ),
    ("mouth", "snarl"): (
        "noseSneer .4 1.2, mouthUpperUp .2 .9, mouthStretch 0 .7 .4, mouthSmile 0 .3 .3, "
        "mouthLowerDown 0 .5 .5, mouthFrown 0 .6 .5, cheekSquint 0 .6, eyeSquint 0 .7",
        "seal .6 1, noseSneer .35 1.2, mouthShrugUpper .1 .8, mouthShrugLower .2 .9, mouthSmile 0 .3 .3, "
        "mouthPress 0 .6 .5, mouthUpperUp 0 .4, mouthFrown 0 .7, "
        "cheekSquint 0 .7, eyeSquint 0 .8",
        "seal 1 1, lipLift .4 1.2, noseSneer .2 .7, mouthShrugLower .1 .6, mouthStretch 0 .5 .5, droop 0 .6, "
        "mouthDimple 0 .5 .4, cheekSquint 0 .6, eyeSquint .1 .8",
        # One side of the lip curls, or both lips push out over the teeth.
        "noseSneer .1 .5, noseSneer! .3 .8, mouthUpperUp! .5 1.2, mouthUpperUp~ 0 .4, lipLift! .2 1, "
        "mouthLowerDown 0 .7, jawOpen 0 .3 .6, mouthSide 0 .5, hitch! .2 1.1, cheekSquint! .2 .9, "
        "mouthStretch 0 .4 .4",
        "noseSneer .6 1.3, mouthUpperUp .3 .9, lipLift 0 .8, mouthFunnel 0 .5, mouthPucker 0 .4, "
        "mouthLowerDown 0 .6, jawOpen 0 .15 .5, cheekSquint .2 .8",
        "noseSneer .3 .8, noseSneer! .1 .5, mouthUpperUp .2 .6, mouthUpperUp! .1 .6, mouthShrugLower 0 .6, "
        "mouthStretch 0 .4 .4, eyeSquint 0 .6",
    ),
    ("mouth", "tongue"): (
        "tongue .8 2.4, jawOpen .15 .4, mouthSmile 0 .5 .3, mouthPucker 0 .3 .3",
        "tongue 1.5 3, jawOpen .3 .7, mouthSmile 0 .3 .3, mouthStretch 0 .3 .3",
        "tongue 1.2 2.8, jawOpen .35 1.1, mouthSmile 0 .6 .4, mouthUpperUp 0 .6 .6, mouthStretch 0 .5 .4",
        # A tip between closed lips; a tongue to one side; a short one that lies on the lower lip.
        "tongue .25 .9, jawOpen .12 .32, mouthSmile 0 .7 .5, mouthPress 0 .3 .4, mouthPucker 0 .3 .3",
        "tongue .3 1.3, tongueSide .3 1, jawOpen .15 .4, mouthSmile 0 .7 .6, mouthSide 0 .4, jawSide 0 .5",
        "tongue .55 1.2, jawOpen .3 .75, mouthUpperUp 0 .7, mouthSmile 0 .8 .5, noseSneer 0 .5 .3",
        # A short, thick one that fills the mouth; one to the side of a wide mouth.
        "tongue .15 .7, jawOpen .22 .5, mouthStretch 0 .3 .5, mouthSmile 0 .3 .3",
        "tongue .15 .7, jawOpen .22 .5, mouthPucker 0 .4 .5, mouthLowerDown 0 .4",
        "tongue .4 1.1, tongueSide .5 1.3, jawOpen .35 .8, mouthUpperUp 0 .4 .5, jawSide 0 .5",
        # A tip that the teeth hold.
        "tongue .1 .5, jawOpen .1 .25, mouthUpperUp .1 .5, mouthSmile 0 .4 .5",
    ),
    ("mouth", "puff"): (
        "seal 1 1, cheekPuff .7 1.4, mouthPucker 0 .4, mouthPress 0 .5, bulge 0 .6, narrow 0 1",
        "seal 1 1, cheekPuff .5 1, bulge .5 1.2, mouthPucker .1 .5, mouthRollLower 0 .3, "
        "mouthRollUpper 0 .3, narrow 0 .9, droop 0 .6 .6",
        # Air fills the lips too, which are pressed thin or pushed into a pout.
        "seal 1 1, cheekPuff .3 .9, balloon .5 1.3, jowl .2 1, mouthPress .2 .8, mouthRollLower 0 .5, "
        "mouthRollUpper 0 .5, mouthShrugLower 0 .5, mouthPucker 0 .35, droop .1 .9, narrow .3 1.4",
        "seal 1 1, cheekPuff .4 1.1, balloon .3 1, jowl .3 1.1, bulge 0 .6, mouthPucker .2 .7, "
        "mouthShrugLower 0 .5, mouthShrugUpper 0 .4, pout 0 .5, narrow 0 .9, droop 0 .6 .6",
    ),
}
# Asked for a feeling, people act with the whole face, and the part that we name may move only a little.
FEELINGS: dict[Recipe, tuple[str, ...]] = {
    Recipe(brows="down"): (
        "seal 1 1, browDown .4 1.3, knit .3 1.2, browDrop 0 1.1, eyeSquint .2 1, squeeze 0 .7, "
        "eyeBlink 0 .3, cheekSquint 0 .4, mouthPress .2 .9, mouthShrugLower 0 .6, mouthShrugUpper 0 .4, "
        "mouthFrown 0 .3, mouthRollLower 0 .4 .5, mouthRollUpper 0 .4 .5, noseSneer 0 .3 .6",
        "seal 1 1, browDown .4 1.3, knit .3 1.2, browDrop 0 1.1, eyeWide 0 .6 .4, eyeSquint 0 .6 .6, "
        "mouthPucker 0 .4, mouthShrugLower 0 .6, mouthShrugUpper 0 .5, mouthPress 0 .5, noseSneer 0 .25 .5",
        "browDown .4 1.3, knit .2 1.2, browDrop 0 1, eyeSquint 0 .9, mouthLowerDown .2 1, mouthUpperUp 0 .5, "
        "mouthStretch 0 .4, mouthFunnel 0 .35 .5, jawForward 0 .7, eyeBlink 0 .3",
    ),
    Recipe(mouth="sad"): (
        "seal 1 1, browInnerUp .3 .9, knit .2 .9, browOuterUp -.4 0, eyeBlink 0 .25, mouthFrown .15 .6, "
        "mouthShrugLower .1 .5, droop 0 .4, lowerLipOut 0 .5 .5",
        "seal 1 1, browInnerUp 0 .5, knit 0 .6, eyeSquint 0 .4, mouthFrown .2 .7, mouthShrugLower .2 .7, "
        "mouthPress 0 .5, mouthStretch 0 .3, droop 0 .5",
        "seal 1 1, browInnerUp .15 .8, knit .2 .9, eyeBlink .05 .25, mouthFrown .1 .35, droop .05 .35, "
        "mouthShrugLower 0 .3, mouthPress 0 .4 .5, mouthStretch 0 .25 .5, jawOpen 0 .08",
    ),
    Recipe(mouth="snarl"): (
        "seal 1 1, noseSneer .35 .9, lipLift .4 1.1, browDown 0 .7, knit 0 .7, eyeSquint .2 .9, "
        "cheekSquint .1 .7, mouthShrugLower .1 .7, mouthDimple 0 .6 .5, mouthStretch 0 .5 .5, "
        "mouthSmile 0 .35 .5, mouthPucker 0 .35 .4, eyeBlink 0 .25",
        "noseSneer .25 .8, mouthUpperUp .2 .7, mouthLowerDown .2 .7, mouthStretch .1 .9, mouthFrown 0 .6, "
        "browDown 0 .7, knit 0 .7, eyeSquint .1 .8, cheekSquint 0 .6",
    ),
    Recipe(eyes="shut"): (
        "seal 1 1, eyeBlink .9 1, eyeSquint .3 .9, squeeze .5 1.3, cheekSquint .3 1, cheekRaiser 0 .8, "
        "browDown 0 .5, knit 0 .6, noseSneer 0 .45, lipLift 0 .6, mouthShrugLower 0 .6, mouthPress 0 .7, "
        "mouthSmile 0 .35 .5, mouthPucker 0 .3 .4, mouthFrown 0 .4 .4",
        "seal .7 1, eyeBlink .9 1, eyeSquint .6 1.1, squeeze 1 1.8, cheekSquint .5 1.2, cheekRaiser 0 1, "
        "browDown .2 .9, knit .3 1.1, browDrop 0 .7, noseSneer 0 .6, mouthPress 0 .7, "
        "mouthRollLower 0 .4 .4, mouthSmile 0 .35 .5",
    ),
    Recipe(brows="up", mouth="open"): (
        "browInnerUp .25 .9, browOuterUp .25 .9, eyeWide .6 2, jawOpen .17 .5, mouthLowerDown 0 .3, "
        "mouthSmile 0 .3 .4, mouthPucker 0 .25 .4, droop -.6 0 .5, tongueUp 0 .5",
    ),
}
# No face is ever quite still, and no two rest alike.
_FIDGET = (
    "browInnerUp -.1 .16 .5, browOuterUp -.1 .16 .5, browDown -.1 .16 .5, eyeWide 0 .25 .3, "
    "eyeSquint 0 .25 .4, "
    "eyeBlink -.05 .15 .5, mouthSmile -.05 .14 .4, mouthFrown -.1 .14 .4, mouthPucker -.1 .14 .4, "
    "mouthShrugLower -.1 .12 .3, mouthSide 0 .15 .3, jawForward 0 .3 .2, gaze 0 .25, lookDown -.8 1 .7"
)
_HABIT = (
    "browInnerUp -.3 .25 .5, browOuterUp -.3 .3 .5, browDown -.2 .3 .5, eyeWide 0 .35 .25, "
    "eyeSquint 0 .4 .3, "
    "mouthSmile -.1 .18 .4, mouthFrown 0 .35 .3, mouthPucker -.2 .15 .4, mouthRollLower -.15 .35 .4, "
    "mouthRollUpper -.15 .4 .4, mouthShrugLower 0 .2 .2, cheekPuff -.2 .15 .3"
)
_NEUTRAL = ("seal 1 1", "seal .8 1", "seal 1 1, mouthPress 0 .2", "seal 0 1")
_ONE_SIDED = (
    ("browInnerUp", "browOuterUp", "browLift", "browDown", "browDrop", "knit"),
    (
        "cheekPuff",
        "bulge",
        "jowl",
        "mouthSmile",
        "mouthFrown",
        "droop",
        "mouthStretch",
        "mouthUpperUp",
        "lipLift",
        "noseSneer",
    ),
)
_FISH = "cheekPuff -1.3 -.6, bulge -1 -.3, mouthPucker .6 1.2, narrow .5 1.5, pout 0 1, jawOpen 0 .2"
_SIGNED = ("gaze", "mouthSide", "jawSide", "tongueSide")


@dataclass(frozen=True)
class Style:
    """How a rendered person makes grimaces: how strongly, how consistently, and whether lopsidedly.

    The default allows any effort, and a new manner each time.
    """

    effort: tuple[float, float] = (0.0, 1.0)  # where in each range the weights fall
    seed: int | None = None  # with one, each part value is always made in the same manner
    lopsided: bool = False  # brows, cheeks and corners move on one side only; a resting mouth is a fish's


ANYBODY = Style()


def _draw(
    terms: str, rng: np.random.Generator, side: str, into: Weights, effort: tuple[float, float] = (0, 1)
) -> None:
    other = "R" if side == "L" else "L"
    for term in terms.split(","):
        name, low, high, *chance = term.split()
        if chance and rng.random() > float(chance[0]):
            continue
        weight = float(low) + (float(high) - float(low)) * rng.uniform(*effort)
        if name in _SIGNED:
            into[name] += weight if side == "L" else -weight
        elif name[-1] in "!~":
            into[f"{name[:-1]}_{side if name[-1] == '!' else other}"] += weight
        else:
            lopsided = 0.0 if name in ("eyeBlink", "seal") else rng.normal(0, 0.07)
            into[f"{name}_L"] += weight * (1 + lopsided)
            into[f"{name}_R"] += weight * (1 - lopsided)


def habit(rng: np.random.Generator) -> Weights:
    """Sample the blendshape weights of one synthetic person's resting face."""
    weights: Weights = defaultdict(float)
    _draw(_HABIT, rng, "L", weights)
    return weights


def act(
    recipe: Recipe, resting: Weights, rng: np.random.Generator, style: Style = ANYBODY, neutral: bool = False
) -> Weights:
    """Sample the 3D head's blendshape weights for one attempt at the grimace `recipe`.

    A `neutral` face does not talk: it is the one that people show when asked to relax.

    Every shape comes as a left and a right weight, but for the signed ones.
    """
    weights: Weights = defaultdict(float, resting)
    fidget: Weights = defaultdict(float)
    _draw(_FIDGET, rng, rng.choice(("L", "R")), fidget)
    restless = rng.uniform(0.2, 1)
    for name, weight in fidget.items():
        weights[name] += restless * weight
    whole = FEELINGS.get(recipe) if style.seed is None and rng.random() < 0.8 else None
    whole = _NEUTRAL if neutral else whole
    if whole:
        _draw(whole[rng.integers(len(whole))], rng, "L", weights, style.effort)
    part_values = [] if whole else list(recipe.parts().items())
    for part_value in part_values:
        if manners := _MANNERS.get(part_value):
            own = (
                rng
                if style.seed is None
                else np.random.default_rng([style.seed, *"".join(part_value).encode()])
            )
            _draw(manners[own.integers(len(manners))], own, own.choice(("L", "R")), weights, style.effort)
    if style.lopsided and not neutral:
        if recipe.mouth == "rest":
            _draw(_FISH, rng, "L", weights)
        for names in _ONE_SIDED[: 1 if recipe.mouth == "rest" else 2]:
            side = rng.choice(("L", "R"))
            for name in names:
                weights[f"{name}_{side}"] *= rng.uniform(-0.15, 0.15)
    for side in "LR":
        if weights[f"eyeBlink_{side}"] > 0.75:  # a shut eye is shut, whatever else the face does
            weights[f"eyeWide_{side}"] = weights[f"lookDown_{side}"] = 0.0
            weights[f"eyeBlink_{side}"] = min(max(weights[f"eyeBlink_{side}"], 0.95), 1.05)
        elif recipe.eyes in ("wide", "aside", "wink"):
            if recipe.eyes == "wide":  # and a wide eye is wide
                for name in ("eyeBlink", "lookDown", "cheekSquint", "cheekRaiser"):
                    weights[f"{name}_{side}"] = min(weights[f"{name}_{side}"], 0.1)
            weights[f"eyeSquint_{side}"] = min(
                weights[f"eyeSquint_{side}"], 0.1 if recipe.eyes == "wide" else 0.9
            )
    return weights
