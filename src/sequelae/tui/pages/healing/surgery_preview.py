"""What an operation would lead to, for the form that offers it."""

from sequelae.campaign import Views, percent, risk_tone, surgery_odds
from sequelae.campaign.actions import Amputate, Operate
from sequelae.i18n import _
from sequelae.tui.flows.aid import chance_line
from sequelae.tui.widgets.ink import Part, lines


def surgery_preview(views: Views, action: Amputate | Operate) -> Part:
    """It refuses what the operation would."""
    odds = surgery_odds(views, action)
    drawn = [chance_line(odds.chance, odds.working)]
    if after := odds.after:
        assumed = _("If it succeeds ({care}):").format(care=odds.care)
        drawn += [(assumed, "dim"), (f"  {after.fit_text}", after.tone)]
    if odds.botch:
        botch = _("{chance} risk of a botch, which leaves a wound that can kill.")
        drawn.append((botch.format(chance=percent(odds.botch)), "dim"))
    death = _("Risk of death in all, recovery included: about {risk}.") if odds.death else _("No risk of death.")
    return lines(*drawn, (death.format(risk=percent(odds.death)), risk_tone(odds.death)))
