"""What only developers run: rendering, fitting the shipped model, figures, robots and benchmarks.

The wheel leaves this package out, and no other package imports it.
"""
