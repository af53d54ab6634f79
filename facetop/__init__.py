"""A grimace trainer and party referee. The public API is listed in docs/api.md."""

__version__ = "0.3.0"
