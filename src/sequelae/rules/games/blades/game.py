"""The game, as the sum of its parts."""

from sequelae.i18n import N_
from sequelae.rules.game import Game
from sequelae.rules.parts.words import TranslatedTitle, Words

from . import actions, events, harm, healing, odds, sheet
from .tables import Injury, Tables

_PURPOSES = {"recover": N_("recovery"), "indulge": N_("vice")}
_TERMS = {"harm": N_("harm"), "ticks": N_("armour"), "resistance": N_("resistance"), "full_rows": N_("full rows")}


class BladesWords(Words[Injury, Tables]):
    summary = N_("No points: harm in three levels, stress, and healing by downtime.")
    penalty = N_("{penalty}d to actions")
    downtime = N_("between sessions")
    purposes = _PURPOSES
    terms = _TERMS


class Blades(Game[Injury, Tables]):
    id = "blades"
    title = TranslatedTitle(N_("Harm and stress"))
    address = "www.bladesinthedark.com"
    credit = N_(
        "Based on Blades in the Dark (http://www.bladesinthedark.com/), by John Harper, One Seven Design, under CC BY"
        " 3.0 (http://creativecommons.org/licenses/by/3.0/). We have adapted its rules, and its authors do not endorse"
        " Sequelae."
    )
    event_types = (events.Harmed, events.HarmEased, events.DeedDone)
    parts = (BladesWords, sheet.BladesSheet, harm.BladesHarm, healing.BladesWounds, odds.BladesOdds)
    actions = (actions.Recover, actions.Indulge, actions.Push, actions.BeginDowntime, actions.BeginScore)
