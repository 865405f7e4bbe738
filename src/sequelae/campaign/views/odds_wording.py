"""Odds in words and figures, the same on every screen."""

import math

from sequelae.i18n import _, format_decimal
from sequelae.rules.clock import DAY
from sequelae.rules.danger import Mortality
from sequelae.rules.game import Game
from sequelae.rules.odds import HitOdds
from sequelae.rules.vocabulary import grade_label
from sequelae.rules.wording.phrases import joined

NO_FIGURE = "-"


def _decimal(value: float) -> str:
    return format_decimal(round(value, 1))


def percent(chance: float | None) -> str:
    """Return a chance as a percentage. What is nearly impossible or nearly certain reads `<1 %` or `>99 %`."""
    if chance is None:
        return NO_FIGURE
    if 0 < chance < 0.01:
        return "<1 %"
    return ">99 %" if 0.99 < chance < 1 else f"{math.floor(chance * 100 + 0.5 + 1e-9)} %"


def risk_text(found: Mortality) -> str:
    """Return a risk of death as a percentage. A simulated one is rounded, as in `about 35 %`."""
    if found.exact or found.death is None:
        return percent(found.death)
    if not 0.01 <= found.death <= 0.99:
        return percent(0.001 if found.death < 0.01 else 0.999)
    rounded = round(found.death * 20) / 20 if 0.1 < found.death < 0.9 else found.death
    return _("about {chance}").format(chance=percent(rounded))


def days_text(seconds: float | None) -> str:
    if seconds is None:
        return NO_FIGURE
    days = seconds / DAY
    return _("{n} d").format(n=_decimal(max(days, 0.1)) if days < 10 else round(days))


def by_day_text(seconds: int | None) -> str:
    """Return a duration in days, rounded up."""
    return NO_FIGURE if seconds is None else _("{n} d").format(n=math.ceil(seconds / DAY))


def hit_text(odds: HitOdds, game: Game, *, brief: bool = False) -> str:
    """Return the odds of a hit in words, as in `critical 7 % · death on the spot <1 %`.

    In a game that grades its wounds, the chance of each grade is listed. `brief` leaves out the chances of a knock-out
    and of a crisis.
    """
    figures = [(game.sheet.label(key).lower(), chance) for key, chance in odds.tracks.items()]
    figures = figures or [(_("critical"), odds.critical)]
    if odds.grades:
        figures = [(_("no harm"), round(1 - sum(odds.grades.values()), 9))]
        figures += [(grade_label(grade), chance) for grade, chance in odds.grades.items()]
        figures = [figure for figure in figures if figure[1]]
    figures.append((_("death") if brief else _("death on the spot"), odds.death))
    if not brief:
        extras = ((_("knocked out"), odds.knock_out), (_(game.crisis.state), odds.crisis))
        figures += [figure for figure in extras if figure[1]]
    return joined(*(f"{label} {percent(chance)}" for label, chance in figures))


def mean_loss_text(odds: HitOdds) -> str:
    return _("mean loss {points}").format(points=_decimal(odds.mean_loss))


def care_headings() -> list[str]:
    return [_("Care"), _("Heals"), _("Kills"), _("Average"), _("9 in 10 by"), _("Sequela")]


def care_caveat() -> str:
    return _("Days from now. Average and sequela: if it heals.")


def scar_notice() -> str:
    return _("It will also leave a scar.")
