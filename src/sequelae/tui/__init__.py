"""The full-screen app. It shows and asks; every rule is in the layers below."""

import os

# Dead keys (é, ê, ï) are lost in some terminals under the Kitty protocol. Textual reads this as it is imported.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")

from sequelae.tui.launch import run

__all__ = ["run"]
