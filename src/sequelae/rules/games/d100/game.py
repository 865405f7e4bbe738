"""The `Game` class of the d100 game, which lists its parts."""

from pathlib import Path

from sequelae.i18n import N_
from sequelae.rules.game import Game
from sequelae.rules.games.d100 import events, hits, treatment
from sequelae.rules.games.d100.combat import PercentileCombat, TwoTurns
from sequelae.rules.games.d100.course import LocationWounds
from sequelae.rules.games.d100.odds import PercentileOdds
from sequelae.rules.games.d100.sheet import PercentileSheet
from sequelae.rules.games.d100.tables import RULE_NAMES, Hurt, Tables
from sequelae.rules.parts.armour import Armour
from sequelae.rules.parts.words import TranslatedTitle, Words


class PercentileWords(Words[Hurt, Tables]):
    summary = N_("Percentile skills, points for each location, and months of healing.")
    special_success = N_("critical")
    special_failure = N_("fumble")
    rule_names = RULE_NAMES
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
    folder = Path(__file__).parent
    tables_type = Tables
    wound_type = Hurt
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
