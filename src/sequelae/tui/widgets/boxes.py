"""A container that only places its children."""

from textual.containers import Vertical


class Box(Vertical):
    """A container that can have a background, but no border and no title.

    It stacks its children, unless a style gives it another layout.
    """

    BLANK = True
    """Textual would otherwise draw each of the container's lines, even those that its children cover."""
