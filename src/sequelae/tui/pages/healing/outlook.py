"""A wound's odds: of dying of it, or of healing under each level of care."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from sequelae.campaign import (
    CareOdds,
    Peril,
    WoundPrognosis,
    care_caveat,
    care_headings,
    percent,
    peril_caveat,
    scar_notice,
)
from sequelae.i18n import _
from sequelae.rules.clock import DAY
from sequelae.rules.odds import NINE_IN_TEN
from sequelae.rules.wording.phrases import joined
from sequelae.tui.patches import running_app
from sequelae.tui.widgets.dialogs import tell
from sequelae.tui.widgets.ink import Ink, Part, lines, text

_CHART_WIDTH = 73
_MOST_CHART_LINES = 20
_DIALOG_LINES = 4
_CHART_SHOWS = 0.97
"""The share of each level's recoveries that the chart has room for."""
_STROKES: tuple[tuple[str, Ink], ...] = (("×", "bad"), ("○", "accent"), ("●", "good"), ("+", "plain"))


def peril_ink(chance: float | None) -> Ink:
    return "dim" if not chance else "grave" if chance >= 0.25 else "bad"


def _peril(peril: Peril) -> Iterator[Part]:
    def figure(chance: float, words: str) -> Text:
        return text((percent(chance), peril_ink(chance)), f" {words}")

    death = text((_("{label}: {value}").format(label=_("Death"), value=""), "dim"))
    hour = text((_("{label}: {value}").format(label=_("Within an hour"), value=""), "dim"))
    aided = text(peril.aid_label) if peril.aided is None else figure(peril.aided, peril.aid_label)
    yield text(death, figure(peril.next_check, _("at the next check")))
    yield text(hour, figure(peril.unaided, _("unaided")), (" · ", "dim"), aided)
    if peril.aided is not None and peril.aided > peril.unaided:
        yield _("Failed aid brings the check forward, but with no aid the checks go on."), "aside"
    yield peril_caveat(), "aside"


def _care_table(wound: WoundPrognosis, marks: Sequence[Part]) -> Iterator[Part]:
    rows = [care_headings(), *(care.cells for care in wound.cares)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]

    def line(cells: list[str]) -> str:
        figures = (cell.rjust(width) for cell, width in zip(cells[1:], widths[1:], strict=True))
        return "  ".join([cells[0].ljust(widths[0]), *figures])

    yield f"  {line(rows[0])}", "dim"
    for care, mark in zip(wound.cares, marks, strict=True):
        yield text(mark, " ", (line(care.cells), "strong" if care.present else "plain"))
    yield from ((assumed, "aside") for assumed in wound.assumptions)


def outlook_lines(wound: WoundPrognosis | None) -> Iterator[Part]:
    if wound and wound.peril:
        yield from _peril(wound.peril)
    elif wound and wound.cares:
        yield from _care_table(wound, [("▸" if care.present else " ", "accent") for care in wound.cares])
        if wound.scars:
            yield scar_notice(), "aside"


def _day_step(cares: Sequence[CareOdds]) -> int:
    """A round number of days, of which five span the chart. Care that heals less often does not stretch it."""
    best = max(care.recovery.heals for care in cares)
    likely = [care.recovery for care in cares if care.recovery.heals >= best * NINE_IN_TEN]
    days = max(recovery.time_to(recovery.heals * _CHART_SHOWS) or 0 for recovery in likely) / DAY
    steps = (unit * 10**power // 10 for power in range(12) for unit in (10, 15, 20, 30, 40, 50, 60, 80))
    return int(next(step for step in steps if 5 * step > days))


def _chart(cares: Sequence[CareOdds], strokes: Sequence[tuple[str, Ink]], height: int) -> Text:
    import plotext  # type: ignore[import-untyped]

    step = _day_step(cares)
    days = [5 * step * column / (2 * _CHART_WIDTH) for column in range(2 * _CHART_WIDTH + 1)]
    plotext.clear_figure()
    plotext.limit_size(False, False)
    plotext.plot_size(_CHART_WIDTH, height)
    # Where curves meet, the present care is on top.
    for care, (sign, _ink) in sorted(zip(cares, strokes, strict=True), key=lambda pair: pair[0].present):
        plotext.plot(days, [100 * care.recovery.healed_by(day * DAY) for day in days], marker=sign)
    plotext.ylim(0, 100)
    plotext.yticks([0, 50, 100], [percent(chance) for chance in (0, 0.5, 1)])
    ticks = range(0, 6 * step, step)
    plotext.xticks(list(ticks), [_("{n} d").format(n=day) for day in ticks])
    inks = dict(strokes)
    drawn = plotext.uncolorize(plotext.build()).rstrip()
    return text(*((letter, inks.get(letter, "dim")) for letter in drawn))


async def show_recovery(title: str, wound: WoundPrognosis) -> None:
    strokes = [_STROKES[index % len(_STROKES)] for index in range(len(wound.cares))]
    table = [*_care_table(wound, strokes), (care_caveat(), "aside")]
    room = running_app().size.height - _DIALOG_LINES - sum(-(-text(line).cell_len // _CHART_WIDTH) for line in table)
    # The plot has an odd number of lines, so that 50 % is on one.
    chart = _chart(wound.cares, strokes, max(8, min(room, _MOST_CHART_LINES)) // 2 * 2)
    await tell(joined(_("Chance of having healed"), title), lines(chart, *table))
