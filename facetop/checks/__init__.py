"""Checks of this machine: `facetop doctor` and `facetop bench`."""
