"""The full-screen app. It only displays the campaign and asks for input: the rules are in the layers below."""

from sequelae.tui import workarounds  # This comes first: it sets variables that Textual reads on import.
from sequelae.tui.launch import run

__all__ = ["run", "workarounds"]
