"""What the pane shows of a chapter, a life, a note, the memorial and the records."""

from collections.abc import Callable, Container, Iterator, Sequence, Set

from rich.text import Text

from sequelae.campaign.chronicle import Chapter, Epitaph, Life, Passage, Record
from sequelae.i18n import _, ngettext
from sequelae.rules.events.campaign import TimePassed
from sequelae.rules.game import Game
from sequelae.rules.notes import due_text
from sequelae.rules.wording.phrases import joined
from sequelae.rules.world import KeptNote
from sequelae.tui.pages.archive.lifeline import lifeline_paragraphs
from sequelae.tui.pages.archive.prose import Paragraph
from sequelae.tui.shell import WIDE
from sequelae.tui.widgets import entries
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.dates import format_day
from sequelae.tui.widgets.passages import SECRET, opening_lines, passage_lines
from sequelae.tui.widgets.styled_text import TextPart, text, wrapped

_MOST_CHAPTERS = 40
"""The most chapters that are shown of one life."""
_TALL = 36
_GAP = Paragraph(lines=[Text()])


def plain_paragraph(words: TextPart, width: int) -> Paragraph:
    """Return a paragraph of wrapped text, which the cursor skips."""
    return Paragraph(lines=wrapped(words, width))


def _title(words: str, width: int) -> Paragraph:
    *rest, last = wrapped(text(("── ", "dim"), (words, "strong")), width)
    return Paragraph(lines=[Text(), *rest, text(last, (" " + "─" * (width - last.cell_len - 1), "dim"))])


def first_entry_id(passage: Passage) -> int | None:
    return passage.entries[0].id if passage.entries else None


def _passage(passage: Passage, width: int, opened: Container[int | None]) -> Paragraph:
    """Return a passage's paragraph. The individual blows are listed if the passage's first entry id is in `opened`."""
    if passage.kind == "narration":
        return Paragraph(lines=passage_lines(passage, width), passage=passage)
    is_open = first_entry_id(passage) in opened
    note = f"  {'▾' if is_open else '▹'} {_('Blow by blow').lower()}" if passage.entries else ""
    drawn = passage_lines(passage, width, (note, "dim"))
    for entry in passage.entries if is_open else ():
        if isinstance(entry.event, TimePassed):
            drawn += wrapped((entry.text, "dim"), width, "  ")
            continue
        secret = f"{SECRET} " if entry.event.audience == "gm" else ""
        first, *rest = wrapped((secret + entries.text_with_cost(entry), entry.tone), width - 4)
        drawn += [
            text("  ", (f"{entries.SIGNS[entry.tone]} ", entry.tone), first),
            *(text("    ", line) for line in rest),
        ]
    return Paragraph(lines=drawn, passage=passage)


def _is_short(told: Sequence[Chapter], width: int) -> bool:
    """Return whether these chapters, with their passages folded, would leave most of a large screen empty."""
    screen = current_app().size
    if screen.width < WIDE or screen.height < _TALL or sum(len(chapter.passages) for chapter in told) > screen.height:
        return False
    return sum(len(paragraph.lines) for paragraph in _chapters(told, "", (), width)) < screen.height // 2


def chapters(
    told: Sequence[Chapter],
    previous: Callable[[], Sequence[Chapter]],
    edit_key: str,
    toggled: Set[int | None],
    width: int,
) -> Iterator[Paragraph]:
    """Yield the paragraphs of a game session and of its downtime.

    If they are short, their fights start unfolded, and the chapters that `previous` returns follow them. `toggled`
    has the id of the first entry of each passage that the user has switched from how it started.
    """
    if not _is_short(told, width):
        yield from _chapters(told, edit_key, toggled, width)
        return
    fights = {first_entry_id(passage) for chapter in told for passage in chapter.passages if passage.kind == "fight"}
    yield from _chapters(told, edit_key, fights.symmetric_difference(toggled), width)
    for chapter in previous():
        yield _title(joined(_("Earlier"), chapter.title), width)
        yield Paragraph(lines=list(opening_lines(chapter, width)))
        for passage in chapter.passages:
            yield from (_GAP, _passage(passage, width, toggled))


def _chapters(told: Sequence[Chapter], edit_key: str, opened: Container[int | None], width: int) -> Iterator[Paragraph]:
    """Yield the paragraphs of a game session, then of its downtime.

    The first chapter's title is omitted, because the pane's frame shows it.
    """
    for index, chapter in enumerate(told):
        if index:
            yield _title(chapter.title, width)
        yield Paragraph(lines=list(opening_lines(chapter, width)))
        if chapter.over and not chapter.downtime and not chapter.summary and current_app().may("gm"):
            yield plain_paragraph(
                (_("Press {key} to write a summary for the players.").format(key=edit_key), "aside"), width
            )
        for passage in chapter.passages:
            yield from (_GAP, _passage(passage, width, opened))
    if not any(chapter.passages or chapter.summary for chapter in told):
        yield from (_GAP, plain_paragraph((_("Nothing of note happened."), "dim"), width))


def life(game: Game, told: Life, opened: Container[int | None], width: int) -> Iterator[Paragraph]:
    """Yield the paragraphs of a character's life: their state, deeds, lifeline and latest chapters."""
    if told.sheet:
        role = _("NPC") if told.actor.npc else _("PC")
        yield plain_paragraph(text((f"{role} · ", "dim"), (told.sheet.state, told.sheet.tone)), width)
    introduction = (told.sheet.introduction, told.formerly, told.sheet.notes) if told.sheet else (told.formerly,)
    yield from (plain_paragraph(words, width) for words in introduction if words)
    yield from (plain_paragraph(f"{deed}.", width) for deed in told.deeds)
    if told.lifeline.threads:
        yield _title(_("Lifeline"), width)
        yield from lifeline_paragraphs(told.lifeline, told.actor.id, width, game.wounds.open_states())
    elif told.sheet and told.sheet.known != "words":
        yield plain_paragraph((_("No wound and no sequela."), "dim"), width)
    if (earlier := len(told.chapters) - _MOST_CHAPTERS) > 0:
        form = ngettext(
            "Their recap has {count} earlier chapter.", "Their recap has {count} earlier chapters.", earlier
        )
        yield from (_GAP, plain_paragraph((form.format(count=earlier), "aside"), width))
    for chapter in told.chapters[-_MOST_CHAPTERS:]:
        yield _title(chapter.title, width)
        yield from (_passage(passage, width, opened) for passage in chapter.passages)


def memorial(dead: Sequence[Epitaph], width: int) -> Iterator[Paragraph]:
    """Yield a paragraph for each of the dead."""
    for epitaph in dead:
        actor = epitaph.actor
        name = text(("† ", "dim"), actor.name) if actor.npc else text((f"† {actor.name}", "grave"))
        name += text((f"  {SECRET} {_('GM only')}", "bad") if epitaph.secret else "")
        words = [*wrapped(epitaph.text, width, "  "), *wrapped((epitaph.when, "dim"), width, "  ")]
        yield from (Paragraph(lines=[*wrapped(name, width), *words], character=actor.id), _GAP)
    if not dead:
        yield plain_paragraph((_("No name is written here yet."), "dim"), width)


def records(all_records: Sequence[Record], width: int) -> Iterator[Paragraph]:
    """Yield the campaign's records, grouped under their titles."""
    for index, record in enumerate(all_records):
        if not index or record.title != all_records[index - 1].title:
            gap = [Text()] if index else []
            yield Paragraph(lines=[*gap, text((record.title, "accent"))])
        yield Paragraph(lines=wrapped(record.text, width), character=record.character, wound=record.wound)
    if not all_records:
        yield plain_paragraph((_("There is no record yet: they come with wounds."), "dim"), width)


def note(kept: KeptNote, width: int) -> Iterator[Paragraph]:
    """Yield a note's dates and secrecy, and then its text."""
    written = _("Written on {day}").format(day=format_day(kept.written_at))
    facts = joined(written, due_text(kept, current_app().calendar), _("GM only") if kept.secret else "")
    yield plain_paragraph((facts, "dim"), width)
    yield _GAP
    for line in kept.text.splitlines():
        yield plain_paragraph(line, width) if line else _GAP
