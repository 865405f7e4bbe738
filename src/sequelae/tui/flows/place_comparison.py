"""The planner's comparison of the places of care for one patient."""

from collections.abc import Sequence

from rich.cells import cell_len

from sequelae.campaign import CareForecast, CharacterView, percent, recovery_risk_tone
from sequelae.i18n import _, format_number
from sequelae.rules.game import Game
from sequelae.rules.wording.descriptions import purse_text
from sequelae.tui.widgets.styled_text import TextPart, fitted, text
from sequelae.tui.widgets.theme import StyleName

_GAP = 2
_NARROWEST_NAME = 10
_Cell = tuple[str, StyleName]


def _cells(forecast: CareForecast, spare_money: int, *, by_sequela: bool) -> list[_Cell]:
    kills = forecast.ahead.kills
    risk: _Cell = (percent(kills), recovery_risk_tone(kills))
    if by_sequela:
        risk = (forecast.sequela_text, "plain")
    bill = forecast.ahead.bill
    debt = ""
    if bill and bill > spare_money:
        debt = format_number(bill - spare_money)
    return [
        (f"• {forecast.label}", "accent") if forecast.present else (f"  {forecast.label}", "plain"),
        (forecast.day_text, "plain"),
        risk,
        (forecast.bill_text if bill is None else format_number(bill), "bad" if debt else "plain"),
        (debt, "bad"),
    ]


def place_comparison(
    game: Game, forecasts: Sequence[CareForecast], payer: CharacterView, other_bills: int, width: int
) -> list[TextPart]:
    """Return a heading and one line for each place. `other_bills` is what the payer pays for other patients."""
    purse = purse_text(game, payer.name, payer.money)
    by_sequela = CareForecast.risk_only_a_sequela(forecasts)
    headings = (purse, _("Likely fit"), _("Sequela") if by_sequela else _("Death"), _("Likely bill"), _("Debt"))
    rows: list[list[_Cell]] = [[(heading, "dim") for heading in headings]]
    rows += [_cells(forecast, payer.money - other_bills, by_sequela=by_sequela) for forecast in forecasts]
    widths = [max(cell_len(words) for words, _style in column) for column in zip(*rows, strict=True)]
    room_for_names = width - sum(widths[1:]) - _GAP * len(widths)
    widths[0] = min(widths[0], max(_NARROWEST_NAME, room_for_names))
    return [
        text(*(text(fitted(cell, size), " " * _GAP) for cell, size in zip(row, widths, strict=True))) for row in rows
    ]
