"""The `Game` class of the d100 game, which lists its parts."""

from sequelae.i18n import N_
from sequelae.rules.game import Game
from sequelae.rules.parts.armour import Armour
from sequelae.rules.parts.words import TranslatedTitle, Words

from . import events, hits, treatment
from .combat import PercentileCombat, TwoTurns
from .course import LocationWounds
from .odds import PercentileOdds
from .sheet import PercentileSheet
from .tables import GRADES, MAJOR, Hurt, Tables


class PercentileWords(Words[Hurt, Tables]):
    summary = N_("Percentile skills, points for each location, and months of healing.")
    special_success = N_("critical")
    special_failure = N_("fumble")
    rule_names = {"major": GRADES[MAJOR], "scar_from": N_("a wound scars from")}  # noqa: RUF012
    purposes = {  # noqa: RUF012
        "endurance": N_("endurance"),
        "reeling": N_("turns with no attack"),
        "regained": N_("points regained"),
        "healing": N_("healing"),
    }
    terms = {  # noqa: RUF012
        "damage_modifier": N_("damage modifier"),
        "parry": N_("parry"),
        "armour": N_("armour"),
        "fatigue": N_("fatigue"),
        "reflexes": N_("average of DEX and INT"),
    }


class ArmourPoints(Armour[Hurt, Tables]):
    columns = {hits.ARMOUR: N_("armour")}  # noqa: RUF012


class HitLocations(Game[Hurt, Tables]):
    id = "d100"
    title = TranslatedTitle(N_("d100 hit locations"))
    address = ""
    credit = N_(
        "Based on Mythras Imperative, by Pete Nash and Lawrence Whitaker, The Design Mechanism, 2023, which is"
        " published under the ORC License. We have adapted it, and its authors do not endorse this program."
    )
    event_types = events.EVENT_TYPES
    parts = (
        PercentileWords,
        PercentileSheet,
        ArmourPoints,
        hits.LocationHarm,
        hits.LocationFalls,
        LocationWounds,
        treatment.PercentileFirstAid,
        treatment.Healers,
        TwoTurns,
        PercentileCombat,
        PercentileOdds,
    )
    actions = (treatment.SpendLuck, treatment.HealingTest, treatment.Maim)
