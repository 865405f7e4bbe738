"""The chronicle's prose as lines of text."""

from collections.abc import Iterator

from rich.text import Text

from sequelae.campaign.chronicle import Chapter, Passage
from sequelae.i18n import _
from sequelae.rules.wording.phrases import joined
from sequelae.tui.widgets.styled_text import TextPart, text, wrapped
from sequelae.tui.widgets.theme import StyleName

SECRET = "◆"


def passage_lines(passage: Passage, width: int, note: TextPart = "") -> list[Text]:
    """Return the lines of a passage. A fight gets a title followed by `note`, and narration gets a bar beside it."""
    if passage.kind == "narration":
        label = text((f"{SECRET} {_('GM only')} · ", "bad")) if passage.secret else ""
        bar: TextPart = ("┃ ", "bad" if passage.secret else "accent")
        writer = wrapped((passage.title, "accent"), width, bar) if passage.title else []
        return writer + wrapped(text(label, (passage.text, "strong")), width, bar)
    style_names: dict[str, StyleName] = {"grave": "grave", "bad": "bad"}
    sentences = (
        text((f"{SECRET} ", "bad") if sentence.secret else "", (sentence.text, style_names.get(sentence.tone, "plain")))
        for sentence in passage.sentences
    )
    title = wrapped(text((passage.title, "accent"), note), width) if passage.kind == "fight" else []
    days = text((f"{passage.days} · ", "dim") if passage.days else "")
    return title + wrapped(days + text(" ").join(sentences), width)


def opening_lines(chapter: Chapter, width: int) -> Iterator[Text]:
    """Yield the lines between a chapter's title and its passages: the date, the cast, the summary and the notes."""
    yield from wrapped((joined(chapter.date, chapter.days, "" if chapter.over else _("going on")), "dim"), width)
    if chapter.cast_line:
        yield from wrapped((chapter.cast_line, "dim"), width)
    if chapter.summary:
        yield from (Text(), *wrapped((chapter.summary, "strong"), width, ("┃ ", "accent")))
    if chapter.notes:
        yield from (Text(), *wrapped(text((f"{SECRET} {_('GM only')} · ", "bad"), chapter.notes), width, ("┃ ", "bad")))
