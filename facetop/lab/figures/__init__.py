"""The measurements behind docs/accuracy.md. The `measure-judge` command runs them."""
