"""Recordings, rendered faces, fitting and evaluation. Use it through `facetop record | train | evaluate`."""
