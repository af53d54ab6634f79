"""Scripted phones, a troupe of rendered players, and the films and benchmarks of the party."""
