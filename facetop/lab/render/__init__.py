"""Rendered faces: a photo of a resting person, wrapped on a 3D head that can pull any grimace."""
