"""The measurements behind docs/judge.md. scripts/measure_judge.py runs them."""
