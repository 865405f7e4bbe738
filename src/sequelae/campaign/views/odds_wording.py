"""Odds in words and figures, the same on every screen."""

import math

from sequelae.i18n import _, format_decimal
from sequelae.rules.clock import DAY
from sequelae.rules.danger import Mortality
from sequelae.rules.odds import HitOdds
from sequelae.rules.vocabulary import grade_label
from sequelae.rules.wording.phrases import joined

NO_FIGURE = "-"


def _decimal(value: float) -> str:
    return format_decimal(round(value, 1))


def percent(chance: float | None) -> str:
    """0 % is impossible and 100 % is certain: what is only close to them reads `<1 %` or `>99 %`."""
    if chance is None:
        return NO_FIGURE
    if 0 < chance < 0.01:
        return "<1 %"
    return ">99 %" if 0.99 < chance < 1 else f"{math.floor(chance * 100 + 0.5 + 1e-9)} %"


def risk_text(found: Mortality) -> str:
    """A figure that comes of play claims no more than it knows: `about 35 %`."""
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
    """The whole days within which something has happened."""
    return NO_FIGURE if seconds is None else _("{n} d").format(n=math.ceil(seconds / DAY))


def hit_text(odds: HitOdds, *, brief: bool = False) -> str:
    """`critical 7 % · death on the spot <1 %`, or each grade. Unless `brief`, also the knock-out and the heart."""
    figures = [(_("critical"), odds.critical)]
    if odds.grades:
        figures = [(_("no harm"), round(1 - sum(odds.grades.values()), 9))]
        figures += [(grade_label(grade), chance) for grade, chance in odds.grades.items()]
        figures = [figure for figure in figures if figure[1]]
    figures.append((_("death") if brief else _("death on the spot"), odds.death))
    if not brief:
        extras = ((_("knocked out"), odds.knock_out), (_("heart stopped"), odds.heart_stops))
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
