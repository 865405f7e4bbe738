"""The reader's language. Messages are written in English and translated in `locale/fr/*.po`."""

import datetime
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
from importlib import import_module
from pathlib import Path
from typing import SupportsIndex

from platformdirs import user_cache_path

LANGUAGES = ("en", "fr")
# Windows names a locale in full, as in French_France.
_SPELLINGS = {"en": "en", "english": "en", "fr": "fr", "french": "fr"}
CATALOGUES = Path(__file__).with_name("locale")
# Babel's own rule for French has a third form, for millions, which our catalogues leave out.
_PLURAL_FORMS = {"fr": "nplurals=2; plural=(n > 1);"}
_WORD_AND_PLACEHOLDER = re.compile(r"(\w+) \{(\w+)\}")
_PEOPLE = frozenset({"name", "names", "by", "patient", "other", "party", "foes", "target", "killer", "recipient"})
"""The placeholders that hold people, whose article loses its capital inside a French sentence."""
_LITERALS = frozenset({"address", "choices", "columns", "file", "key", "keys", "path", "table", "text"})
"""The placeholders that hold what a user typed or must type. Nothing is ever merged with them."""
_ELIDED_WORDS = frozenset({"de", "que", "lorsque", "puisque"})
_VOWEL_SOUND = re.compile(r"[aàâæeéèêëiîïoôœuùû]|y[^\Waàâeéèêiîoôu]", re.IGNORECASE)
_ARTICLE = re.compile(r"(?:^|(?<=, )|(?<= et ))(?:Le |La |Les |L['\u2019])(?=\w)")
_ONE_OF_A_UNIT = {"jour": "un", "heure": "une", "minute": "une", "seconde": "une"}
_CONTRACTIONS = {("de", "le"): "du", ("de", "les"): "des", ("à", "le"): "au", ("à", "les"): "aux"}

_process_language = "en"
_temporary_language: ContextVar[str | None] = ContextVar("language", default=None)


def asked_language(environment: Mapping[str, str]) -> str | None:
    """Return the supported language that the environment variables select, or None.

    The C.UTF-8 locale selects no language.
    """
    own = environment.get("SEQUELAE_LANG")
    preferred = environment.get("LANGUAGE", "").split(":")
    locales = (environment.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG"))
    names = [own] if own else [*preferred, next(filter(None, locales), "")]
    codes = (re.split("[^a-z]", name.lower())[0] for name in names)
    return next((_SPELLINGS[code] for code in codes if code in _SPELLINGS), None)


def locale_language() -> str:
    """Return the language that the environment asks for, or else the system's, or else English."""
    system = ""
    with suppress(ValueError):  # A locale that Python has no name for.
        system = locale.getlocale()[0] or ""
    return asked_language({"LANG": system, **{name: value for name, value in os.environ.items() if value}}) or "en"


def set_language(code: str) -> None:
    """Choose the language of the whole process, worker threads included."""
    global _process_language
    _process_language = code


def language() -> str:
    """Return the code of the reader's language."""
    return _temporary_language.get() or _process_language


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Use another language inside a `with` block, in this thread only."""
    token = _temporary_language.set(code)
    try:
        yield
    finally:
        _temporary_language.reset(token)


@cache
def _translations(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    # Compiling on first use, rather than at build time, means that no catalogue is ever stale.
    paths = sorted((CATALOGUES / code).glob("*.po"))
    digest = hashlib.blake2b(_PLURAL_FORMS[code].encode(), digest_size=12)
    for path in paths:
        digest.update(path.read_bytes())
    cached = cache_folder() / f"{code}-{digest.hexdigest()}.mo"
    with suppress(OSError, ValueError, LookupError, struct.error):
        return gettext.GNUTranslations(io.BytesIO(cached.read_bytes()))
    compiled = _compile(code, [path.read_bytes() for path in paths])
    with suppress(OSError):
        _save_compiled(compiled, cached, replacing=f"{code}-*")
    return gettext.GNUTranslations(io.BytesIO(compiled))


def cache_folder() -> Path:
    """Return the folder for files that only save time, and that may be deleted at any moment."""
    if home := os.environ.get("SEQUELAE_HOME"):
        return Path(home) / "cache"
    return user_cache_path("sequelae", appauthor=False)


def _compile(code: str, sources: list[bytes]) -> bytes:
    """Merge the .po files of a language into one compiled catalogue."""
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


def _save_compiled(compiled: bytes, path: Path, replacing: str) -> None:
    """Cache a compiled catalogue, and delete the older ones that match a pattern."""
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
    """A French message in which a word comes before a placeholder, and so may have to merge with its value."""

    def format(self, *args: object, **names: object) -> str:
        def merged(match: re.Match[str]) -> str:
            placeholder = match[2]
            if placeholder in _LITERALS or placeholder not in names:
                return match[0]
            value = str(names[placeholder])
            if placeholder in _PEOPLE:
                value = _ARTICLE.sub(lambda article: article[0].lower(), value)
            return _joined_in_french(match[1], value).replace("{", "{{").replace("}", "}}")

        return _WORD_AND_PLACEHOLDER.sub(merged, self).format(*args, **names)

    def replace(self, old: str, new: str, count: SupportsIndex = -1, /) -> str:
        """Return the edited message as a French one, so that its words still merge."""
        return _French(super().replace(old, new, count))


def _joined_in_french(word: str, name: str) -> str:
    """Join a word to the name that follows it, as in `d'Ysolde`, `du Balafré` or `aux Gués`.

    Nothing is elided before an H, because spelling does not tell whether it is mute.
    """
    article, _space, rest = name.partition(" ")
    if rest and (contraction := _CONTRACTIONS.get((word.lower(), article.lower()))):
        return f"{contraction.capitalize() if word[0].isupper() else contraction} {rest}"
    if rest and (word, article) == ("de", "des"):
        return _joined_in_french(word, rest)
    if (word, article) == ("de", "1") and rest in _ONE_OF_A_UNIT:
        return f"d'{_ONE_OF_A_UNIT[rest]} {rest}"
    if word.lower() in _ELIDED_WORDS and _VOWEL_SOUND.match(name):
        return f"{word[:-1]}'{name}"
    return f"{word} {name}"


@cache
def _formattable(translation: str, code: str) -> str:
    return _French(translation) if code == "fr" and _WORD_AND_PLACEHOLDER.search(translation) else translation


def _(message: str) -> str:
    """Translate a message into the reader's language."""
    if isinstance(message, Bilingual):
        return message.french if language() == "fr" else str(message)
    translation = _translations(language()).gettext(message) if message else ""
    return translation if translation is message else _formattable(translation, language())


def ngettext(singular: str, plural: str, count: int) -> str:
    """Translate the singular or the plural of a message, as the count requires."""
    return _formattable(_translations(language()).ngettext(singular, plural, count), language())


def pgettext(context: str, message: str) -> str:
    """Translate an English word that has several French meanings."""
    return _formattable(_translations(language()).pgettext(context, message), language())


def N_(message: str) -> str:  # noqa: N802 - gettext's usual name
    """Mark a constant for translation; pass it through `_` when it is shown."""
    return message


def labelled(label: str, value: object) -> str:
    """Join a label to its value with the reader's punctuation: `Care: none`, or `Soins : aucun`."""
    return _("{label}: {value}").format(label=label, value=value)


def format_number(number: int) -> str:
    """Write a whole number with its thousands set apart, as the reader's language does."""
    return f"{number:,}".replace(",", "\u00a0") if language() == "fr" else f"{number:,}"


def format_decimal(number: float) -> str:
    """Write a number with the reader's decimal mark: `2.5`, or `2,5` in French."""
    figure = str(number).removesuffix(".0")
    return figure.replace(".", ",") if language() == "fr" else figure


def format_date(day: datetime.date | str) -> str:
    """Write a real date for a person to read: `2 January 2027`, or `2 janvier 2027`.

    The date may be given as ISO text. Text that is no date, such as an empty one, is returned as it is.
    """
    if isinstance(day, str):
        try:
            day = datetime.date.fromisoformat(day)
        except ValueError:
            return str(day)
    dates = import_module("babel.dates")  # It is slow to import, and most runs write no real date.
    written: str = dates.format_date(day, "d MMMM y", locale=language())
    return f"1er{written[1:]}" if language() == "fr" and day.day == 1 else written


def format_date_and_time(moment: datetime.datetime) -> str:
    """Write a real date and its time of day for a person to read: `2 January 2027, 20:30`."""
    return f"{format_date(moment.date())}, {moment:%H:%M}"


def in_every_language(message: str) -> list[str]:
    """Return a message in each of the supported languages."""
    if isinstance(message, Bilingual):
        return [str(message), message.french]
    return [_translations(code).gettext(message) for code in LANGUAGES]
