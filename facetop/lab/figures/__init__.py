"""The measurements behind docs/accuracy.md. scripts/measure_judge.py runs them."""
