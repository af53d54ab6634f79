"""What only developers run: rendering, fitting the shipped model, figures, robots and benchmarks.

`python -m facetop.lab --help` lists the commands. The wheel leaves this package out, and no other package
imports it.
"""
