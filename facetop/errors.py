"""The one error that users see."""


class FacetopError(Exception):
    """An error to show to the user: bad input or a missing resource.

    The message names the cause and the way out.
    """
