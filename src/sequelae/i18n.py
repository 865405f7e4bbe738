"""The reader's language. Messages are written in English and translated in `locale/fr/*.po`."""

import gettext
import hashlib
import io
import locale
import os
import re
import struct
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "fr")
# Windows names a locale in full, as in French_France.
_SPELLINGS = {"en": "en", "english": "en", "fr": "fr", "french": "fr"}
CATALOGUES = Path(__file__).with_name("locale")
# Babel's own rule for French has a third form, for millions, which our catalogues leave out.
_PLURAL_FORMS = {"fr": "nplurals=2; plural=(n > 1);"}
_BEFORE_A_NAME = re.compile(r"\b(de|à|que) \{(name|by|patient|user|title|game|skill|field)\}")
_CONTRACTIONS = {("de", "le"): "du", ("de", "les"): "des", ("à", "le"): "au", ("à", "les"): "aux"}

_process_language = "en"
_borrowed_language: ContextVar[str | None] = ContextVar("language", default=None)


def asked_language(environment: Mapping[str, str]) -> str | None:
    """The one of ours that these variables ask for. C.UTF-8 is not a choice of English."""
    own, preferred = environment.get("SEQUELAE_LANG"), environment.get("LANGUAGE", "").split(":")
    locales = (environment.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG"))
    names = [own] if own else [*preferred, next(filter(None, locales), "")]
    codes = (re.split("[^a-z]", name.lower())[0] for name in names)
    return next((_SPELLINGS[code] for code in codes if code in _SPELLINGS), None)


def locale_language() -> str:
    """The language that the environment asks for, else the system's, else English."""
    system = ""
    with suppress(ValueError):  # A locale that Python has no name for.
        system = locale.getlocale()[0] or ""
    return asked_language({"LANG": system, **{name: value for name, value in os.environ.items() if value}}) or "en"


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
    # Compiling on first use, rather than at build time, means that no catalogue is ever stale.
    sources = [path.read_bytes() for path in sorted((CATALOGUES / code).glob("*.po"))]
    digest = hashlib.blake2b(b"".join([_PLURAL_FORMS[code].encode(), *sources]), digest_size=12).hexdigest()
    kept = _cache_folder() / f"{code}-{digest}.mo"
    with suppress(OSError, ValueError, LookupError, struct.error):
        return gettext.GNUTranslations(io.BytesIO(kept.read_bytes()))
    compiled = _compile(code, sources)
    with suppress(OSError):
        _keep(compiled, kept, replacing=f"{code}-*")
    return gettext.GNUTranslations(io.BytesIO(compiled))


def _cache_folder() -> Path:
    if home := os.environ.get("SEQUELAE_HOME"):
        return Path(home) / "cache"
    from platformdirs import user_cache_path

    return user_cache_path("sequelae", appauthor=False)


def _compile(code: str, sources: list[bytes]) -> bytes:
    from babel.messages import Catalog, mofile, pofile

    merged = Catalog(locale=code, fuzzy=False)
    merged.mime_headers = [("Plural-Forms", _PLURAL_FORMS[code])]
    for source in sources:
        for message in pofile.read_po(io.BytesIO(source)):
            if message.id:
                merged[message.id] = message
    compiled = io.BytesIO()
    mofile.write_mo(compiled, merged)
    return compiled.getvalue()


def _keep(compiled: bytes, path: Path, replacing: str) -> None:
    for folder in (path.parent.parent, path.parent):  # The first may be the user's own, which holds secrets.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for stale in path.parent.glob(replacing):
        stale.unlink(missing_ok=True)
    draft = path.with_suffix(f".{os.getpid()}.part")
    draft.write_bytes(compiled)
    draft.replace(path)


class Bilingual(str):
    """A message that carries its own French, since it comes from a rule table and not from the source."""

    french: str

    def __new__(cls, english: str, french: str = "") -> "Bilingual":
        message = super().__new__(cls, english)
        message.french = french or english
        return message


class _French(str):
    """A message in which “de” or “à” comes before a name, and so may have to merge with it."""

    def format(self, *args: object, **names: object) -> str:
        def merged(match: re.Match[str]) -> str:
            return _after(match[1], str(names[match[2]])).replace("{", "{{").replace("}", "}}")

        return _BEFORE_A_NAME.sub(merged, self).format(*args, **names)


def _after(word: str, name: str) -> str:
    """`d'Aliénor`, `du Balafré`, `aux Gués`. Spelling does not tell whether an H or a Y is mute, so they stay."""
    article, _space, rest = name.partition(" ")
    if rest and (contraction := _CONTRACTIONS.get((word, article.lower()))):
        return f"{contraction} {rest}"
    return (
        f"{word[:-1]}'{name}"
        if word != "à" and name.lower().startswith(tuple("aàâæeéèêëiîïoôœuùû"))
        else f"{word} {name}"
    )


@cache
def _formattable(translation: str) -> str:
    return _French(translation) if _BEFORE_A_NAME.search(translation) else translation


def _(message: str) -> str:
    if isinstance(message, Bilingual):
        return message.french if language() == "fr" else str(message)
    translation = _translations(language()).gettext(message) if message else ""
    return translation if translation is message else _formattable(translation)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _formattable(_translations(language()).ngettext(singular, plural, count))


def pgettext(context: str, message: str) -> str:
    """Translate an English word that has several French meanings."""
    return _translations(language()).pgettext(context, message)


def N_(message: str) -> str:  # noqa: N802 - gettext's usual name
    """Mark a constant for translation; pass it through `_` when it is shown."""
    return message


def labelled(label: str, value: object) -> str:
    """`Care: none`, or in French `Soins : aucun`."""
    return _("{label}: {value}").format(label=label, value=value)


def format_decimal(number: float) -> str:
    """`2.5`, or in French `2,5`."""
    figure = str(number).removesuffix(".0")
    return figure.replace(".", ",") if language() == "fr" else figure


def in_every_language(message: str) -> list[str]:
    if isinstance(message, Bilingual):
        return [str(message), message.french]
    return [_translations(code).gettext(message) for code in LANGUAGES]
