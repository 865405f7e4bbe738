"""The full-screen app. It shows and asks; every rule is in the layers below."""

import os

# Dead keys (é, ê, ï) are lost in some terminals under the Kitty protocol. Textual reads this as it is imported.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
# Each paint waits for the next frame. No frame is drawn while nothing changes, so short ones cost nothing.
os.environ.setdefault("TEXTUAL_FPS", "240")

from sequelae.tui.launch import run

__all__ = ["run"]
