"""Measuring and filming the coach."""
