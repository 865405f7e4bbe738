"""The full-screen app. It shows and asks; every rule is in the layers below."""

from sequelae.tui import patches  # First, since it sets what Textual reads as it is imported.
from sequelae.tui.launch import run

__all__ = ["patches", "run"]
