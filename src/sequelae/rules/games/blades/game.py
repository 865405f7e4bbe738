"""The game, as the sum of its parts."""

from pathlib import Path

from sequelae.i18n import N_
from sequelae.rules.game import Game
from sequelae.rules.games.blades.actions import BeginDowntime, BeginScore, Indulge, Push, Recover
from sequelae.rules.games.blades.events import HarmEased, Harmed, TracksMoved
from sequelae.rules.games.blades.harm import BladesHarm
from sequelae.rules.games.blades.healing import BladesWounds
from sequelae.rules.games.blades.odds import BladesOdds
from sequelae.rules.games.blades.sheet import BladesSheet
from sequelae.rules.games.blades.tables import Injury, Tables
from sequelae.rules.parts.words import TranslatedTitle, Words

_PURPOSES = {"recover": N_("recovery"), "indulge": N_("vice")}
_TERMS = {"harm": N_("harm"), "ticks": N_("armour"), "resistance": N_("resistance"), "full_rows": N_("full rows")}
_RULE_NAMES = {
    "harm": N_("harm"),
    "slots": N_("slots at levels 1, 2 and 3"),
    "stress": N_("stress"),
    "boxes": N_("boxes"),
    "pushing": N_("cost of pushing oneself"),
    "traumas": N_("traumas that retire a character"),
    "healing": N_("healing"),
    "segments": N_("segments of the clock"),
    "by_die": N_("segments filled by each die, from 1 to 6"),
    "by_critical": N_("segments filled by a critical"),
    "stress_alone": N_("stress of recovering with no healer"),
    "downtime": N_("downtime"),
    "activities": N_("free activities"),
}


class BladesWords(Words[Injury, Tables]):
    summary = N_("No points: harm in three levels, stress, and healing by downtime.")
    penalty = N_("{penalty}d to actions")
    purposes = _PURPOSES
    terms = _TERMS
    rule_names = _RULE_NAMES


class Blades(Game[Injury, Tables]):
    id = "blades"
    title = TranslatedTitle(N_("Harm and stress"))
    address = "www.bladesinthedark.com"
    credit = N_(
        "Based on Blades in the Dark (http://www.bladesinthedark.com/), by John Harper, One Seven Design, under CC BY"
        " 3.0 (http://creativecommons.org/licenses/by/3.0/). We have adapted its rules, and its authors do not endorse"
        " Sequelae."
    )
    folder = Path(__file__).parent
    tables_type = Tables
    wound_type = Injury
    event_types = (Harmed, HarmEased, TracksMoved)
    parts = (BladesWords, BladesSheet, BladesHarm, BladesWounds, BladesOdds)
    actions = (Recover, Indulge, Push, BeginScore, BeginDowntime)
