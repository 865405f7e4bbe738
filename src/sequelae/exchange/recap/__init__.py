"""A recap as a document: Markdown, or one self-contained page of HTML."""

from collections.abc import Callable

from sequelae.campaign.chronicle import Recap
from sequelae.exchange.recap.html import to_html
from sequelae.exchange.recap.markdown import to_markdown

WRITERS: dict[str, Callable[[Recap], str]] = {"md": to_markdown, "html": to_html}
"""The function that writes each format, by its file extension."""
