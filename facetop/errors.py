"""The one error that users see."""


class FacetopError(Exception):
    """Bad input or a missing resource. The message names the cause and the way out."""
