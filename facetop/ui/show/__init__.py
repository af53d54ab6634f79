"""One layer for motion, sound and speech, shared by the party and by practice.

`AppContext.show` is the `Show`: sounds, the voice and its captions, and the user's choices about them.
A `Canvas` paints a moving picture with an `AnimationPainter`; `Effects` lays motion over ordinary widgets.
A `Script` times the lines and sounds that go with them.
`costume.draw_costume` is imported apart, because it loads the card art.
"""

from facetop.ui.show.animation_painter import AnimationPainter
from facetop.ui.show.canvas import Canvas
from facetop.ui.show.captions import Captions
from facetop.ui.show.effects import Effects
from facetop.ui.show.script import Script
from facetop.ui.show.show import Show

__all__ = ["AnimationPainter", "Canvas", "Captions", "Effects", "Script", "Show"]
