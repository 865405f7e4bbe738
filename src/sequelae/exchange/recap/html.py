"""A recap as one page of HTML, with no script and nothing to fetch."""

from typing import TYPE_CHECKING

from sequelae.campaign.chronicle import Recap
from sequelae.exchange.recap import figure
from sequelae.exchange.recap.document import document_of, fixed_words
from sequelae.i18n import language

if TYPE_CHECKING:
    from jinja2 import Environment


class _CompiledTemplates:
    """The templates that this process has compiled, behind the two methods that Jinja asks of a cache's client.

    Compiling a template takes longer than rendering it. Only code is shared, so each environment has its own globals.
    """

    def __init__(self) -> None:
        self._code: dict[str, bytes] = {}

    def get(self, key: str) -> bytes:
        return self._code.get(key, b"")

    def set(self, key: str, value: bytes, timeout: int | None = None) -> None:
        self._code[key] = value


_COMPILED = _CompiledTemplates()


def templates(*packages: str) -> "Environment":
    """Return a Jinja environment with the recap's templates and those of these packages, in the reader's language."""
    from jinja2 import ChoiceLoader, Environment, MemcachedBytecodeCache, PackageLoader, StrictUndefined

    environment = Environment(
        loader=ChoiceLoader([PackageLoader(name) for name in (*packages, "sequelae.exchange.recap")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        bytecode_cache=MemcachedBytecodeCache(_COMPILED),
    )
    environment.globals.update(figure=figure, lang=language(), words=fixed_words())
    return environment


def in_ascii(page: str) -> str:
    """Return a page of HTML in plain ASCII, which survives any console and any redirection."""
    return page.encode("ascii", "xmlcharrefreplace").decode()


def to_html(recap: Recap) -> str:
    return in_ascii(templates().get_template("recap.html").render(document=document_of(recap)))
