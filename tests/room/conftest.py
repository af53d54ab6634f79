from tests.kit import cli

__all__ = ["cli"]
