"""QR codes that are drawn with characters, for a terminal."""

import io
from importlib import import_module

COLOURS = "color(231) on color(16)"
"""Pure white on pure black, as a Rich style. Unlike the first 16 colours, a terminal's theme does not change them."""
_MARGIN = 2


def drawing(link: str) -> str:
    """Return the QR code of a link, two rows of the code to a line. Blocks are its light parts, and spaces its dark."""
    segno = import_module("segno")  # It is slow to import, and few runs draw a code.
    drawn = io.StringIO()
    segno.make_qr(link, error="L").terminal(drawn, compact=True, border=_MARGIN)
    return drawn.getvalue().removesuffix("\n")
