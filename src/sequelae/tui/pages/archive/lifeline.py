"""Draws a character's lifeline: a chart with one bar for each wound, on an axis of game sessions."""

from collections.abc import Iterator, Mapping

from rich.cells import cell_len
from rich.text import Text

from sequelae.campaign import SCAR
from sequelae.campaign.chronicle import Lifeline, Thread
from sequelae.i18n import _
from sequelae.tui.pages.archive.prose import Paragraph
from sequelae.tui.widgets.styled_text import TextPart, fitted, text, wrapped
from sequelae.tui.widgets.theme import StyleName

_LOOKS: dict[str, tuple[str, StyleName]] = {"unstable": ("█", "grave"), "stable": ("▒", "bad"), "scar": ("·", "accent")}
_LONGEST_LABEL = 14


def _column(lifeline: Lifeline, position: float, width: int) -> int:
    return round(lifeline.share(position) * (width - 1))


def _axis(lifeline: Lifeline, width: int) -> str:
    """Return the chart's axis, which shows each game session's number at its start wherever the number fits."""
    line = ""
    for number in lifeline.sessions:
        column = _column(lifeline, number, width)
        if (not line or column > len(line) + 1) and column + len(str(number)) <= width:
            line = line.ljust(column) + str(number)
    return line


def bar(lifeline: Lifeline, thread: Thread, width: int) -> Text:
    """Return one wound's bar, in which each state gets at least one cell, however short it was.

    A sequela that came with the wound is drawn from where the wound heals.
    """
    cells: list[TextPart] = [" "] * width
    free = 0
    for index, span in enumerate(thread.spans):
        start = min(max(free, _column(lifeline, span.start, width)), max(0, width - len(thread.spans) + index))
        end = min(width, max(start + 1, _column(lifeline, span.end, width) + 1))
        cells[start:end] = [_LOOKS[span.state]] * (end - start)
        if span.state == "scar":
            cells[start] = (SCAR, "accent")
        free = start + 1 if span.state == "scar" else max(start + 1, end - 1)
    return text(*cells, ("†", "grave") if lifeline.dead else "")


def lifeline_paragraphs(
    lifeline: Lifeline, character: int, width: int, states: Mapping[str, str]
) -> Iterator[Paragraph]:
    """Yield the axis, a paragraph for each wound, and the legend."""
    heading = _("session")
    label_width = min(
        _LONGEST_LABEL, max(cell_len(label) for label in (heading, *(thread.label for thread in lifeline.threads)))
    )
    room = max(10, width - label_width - 2)
    yield Paragraph(lines=[text(fitted((heading, "dim"), label_width + 1), (_axis(lifeline, room), "dim"))])
    for thread in lifeline.threads:
        lasting = next((sequela for sequela in thread.sequelae if sequela.removed_at is None), None)
        outcome: TextPart = (f"{SCAR} {thread.outcome}", "accent") if lasting else thread.outcome
        place = f"{thread.label} · " if cell_len(thread.label) > label_width else ""
        words = text(place, outcome, (f" · {thread.brief}" if thread.brief else "", "dim"))
        if not lasting and thread.wound and thread.wound.healed_at is not None:  # The brief says that it healed.
            words = text(place, (thread.brief, "dim"))
        yield Paragraph(
            lines=[
                text(fitted(thread.label, label_width), " ", bar(lifeline, thread, room)),
                *wrapped(words, width, "  "),
            ],
            character=character,
            wound=thread.wound.number if thread.wound else None,
            sequela=thread.sequelae[-1].number if thread.sequelae else None,
        )
    legend = [text(_LOOKS[state], (f" {name}", "dim")) for state, name in states.items()]
    yield Paragraph(
        lines=wrapped(text("  ").join([*legend, text((SCAR, "accent"), (f" {_('sequela')}", "dim"))]), width)
    )
