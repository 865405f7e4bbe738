"""The full-screen app. It only shows and asks: the rules are all in the layers below."""

from sequelae.tui import workarounds  # This comes first: it sets variables that Textual reads on import.
from sequelae.tui.launch import run

__all__ = ["run", "workarounds"]
