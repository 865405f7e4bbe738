"""The one error that users are meant to see."""


class Refused(Exception):
    """Bad input, or an action that cannot be done. Nothing has changed.

    The message is in the reader's language. `field` is the key of the input at fault, if there is one.
    """

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field
