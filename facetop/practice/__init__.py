"""Solo play: the warm-up, the journey, the games and the drills. Frames drive it, and it knows no widget.

Import from the modules. `journey` and `routine` load no judge, so that the home screen can use them.
"""
