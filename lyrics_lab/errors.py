"""The one error that users are meant to see."""


class InputError(ValueError):
    """Something the user gave cannot be used; the message names the cause."""
