"""Protection by location, as a table."""

from collections.abc import Collection, Mapping

from rich.text import Text

from sequelae.rules.game import Game
from sequelae.rules.wording.phrases import column_label
from sequelae.tui.widgets.drawing import abridged
from sequelae.tui.widgets.styled_text import fitted, lines, text

Totals = Mapping[str, Mapping[str, int]]
"""Protection by location, then by armour column."""
_GAP = 2
_SHORTEST_LABEL = 13


def _cell(old: int, new: int) -> Text:
    if old != new:
        return text((f"{old}→", "dim"), (str(new), "good" if new > old else "bad"))
    return text((str(new), "strong" if new else "dim"))


def _heading(label: str, width: int) -> Text:
    return text((label if len(label) <= width else f"{label[: width - 1]}.", "dim"))


def totals_table(
    game: Game,
    totals: Totals,
    width: int,
    *,
    before: Totals | None = None,
    lit: Collection[str] = (),
) -> Text:
    """Return the table, with the locations in `lit` marked. A total that differs from `before` shows both values."""
    old = before or totals
    extras = [key for key in game.armour.extras if any(old[place][key] or totals[place][key] for place in totals)]
    cells = {
        key: [_cell(old[place][key], totals[place][key]) for place in totals] for key in (*game.armour.columns, *extras)
    }
    least = {key: max(3, *(cell.cell_len for cell in column)) for key, column in cells.items()}
    widths = {key: max(least[key], len(column_label(key, game))) for key in cells}
    margin = 2 + max(len(game.anatomy.label(place)) for place in totals)
    gap = _GAP if margin + sum(least.values()) + _GAP * len(least) <= width else 1
    margin = min(margin, max(_SHORTEST_LABEL, width - sum(least.values()) - gap * len(least)))
    while width < margin + sum(widths.values()) + gap * len(widths) and widths != least:
        widths[max((key for key in widths if widths[key] > least[key]), key=widths.__getitem__)] -= 1

    drawn = [Text(" " * margin)]
    for place in totals:
        label = abridged(game.anatomy.label(place), margin - 2)
        drawn.append(fitted((f"▸ {label}", "accent") if place in lit else f"  {label}", margin))
    for key, column in cells.items():
        for line, cell in zip(drawn, [_heading(column_label(key, game), widths[key]), *column], strict=True):
            line.append_text(text(" " * (gap + widths[key] - cell.cell_len), cell))
    return lines(*drawn)
