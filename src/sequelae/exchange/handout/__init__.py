"""A character's sheet as a document to hand out: one printable page of HTML, or Markdown."""

from collections.abc import Callable

from sequelae.exchange.handout.document import Handout, make_handout
from sequelae.exchange.handout.html import to_html
from sequelae.exchange.handout.markdown import to_markdown

__all__ = ["WRITERS", "Handout", "make_handout"]

WRITERS: dict[str, Callable[[Handout], str]] = {"html": to_html, "md": to_markdown}
"""The function that writes each format, by its file extension."""
