"""What an operation would lead to, for the form that offers it."""

from sequelae.campaign import Views, percent, risk_text, risk_tone, surgery_odds
from sequelae.campaign.actions import Amputate, Operate
from sequelae.i18n import _
from sequelae.rules.danger import Mortality
from sequelae.tui.flows.aid import chance_line
from sequelae.tui.widgets.styled_text import TextPart, lines


def surgery_preview(views: Views, action: Amputate | Operate) -> TextPart:
    """It refuses what the operation would."""
    odds = surgery_odds(views, action)
    drawn = [chance_line(odds.chance, odds.working)]
    if after := odds.after:
        assumed = _("If it succeeds, and care follows ({care}):").format(care=odds.care)
        drawn += [(assumed, "dim"), (f"  {after.fit_text}", after.tone)]
    if odds.botch:
        botch = _("{chance} risk of a botch, which leaves a wound that can kill.")
        drawn.append((botch.format(chance=percent(odds.botch)), "dim"))
    death = _("Risk of death in all, recovery included: {risk}.") if odds.death else _("No risk of death.")
    risk = risk_text(Mortality(death=odds.death, exact=False))
    return lines(*drawn, (death.format(risk=risk), risk_tone(odds.death)))
