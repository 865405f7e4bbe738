"""The full-screen app. It shows and asks; every rule is in the layers below."""

from sequelae.tui import workarounds  # This comes first: it sets variables that Textual reads on import.
from sequelae.tui.launch import run

__all__ = ["run", "workarounds"]
