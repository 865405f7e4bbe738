"""The reader's language. Messages are written in English and translated in `locale/fr/*.po`."""

import gettext
import io
import locale
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "fr")
CATALOGUES = Path(__file__).with_name("locale")

_process_language = "en"
_borrowed_language: ContextVar[str | None] = ContextVar("language", default=None)


def locale_language() -> str:
    """The language that the environment asks for, or English."""
    names = (os.environ.get(variable) for variable in ("SEQUELAE_LANG", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    return "fr" if name.lower().startswith("fr") else "en"


def set_language(code: str) -> None:
    """Choose the language of the whole process, worker threads included."""
    global _process_language
    _process_language = code


def language() -> str:
    return _borrowed_language.get() or _process_language


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Word things in another language for a moment, in this thread only."""
    token = _borrowed_language.set(code)
    try:
        yield
    finally:
        _borrowed_language.reset(token)


@cache
def _translations(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    # Compiling here, rather than at build time, means that no catalogue is ever stale.
    from babel.messages import Catalog, mofile, pofile

    merged = Catalog(locale=code, fuzzy=False)
    for path in sorted((CATALOGUES / code).glob("*.po")):
        with path.open("rb") as file:
            for message in pofile.read_po(file):
                if message.id:
                    merged[message.id] = message
    compiled = io.BytesIO()
    mofile.write_mo(compiled, merged)
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def _(message: str) -> str:
    return _translations(language()).gettext(message) if message else ""


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations(language()).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """Translate an English word that has several French meanings."""
    return _translations(language()).pgettext(context, message)


def N_(message: str) -> str:  # noqa: N802 - gettext's usual name
    """Mark a constant for translation; pass it through `_` when it is shown."""
    return message


def in_every_language(message: str) -> list[str]:
    return [_translations(code).gettext(message) for code in LANGUAGES]
