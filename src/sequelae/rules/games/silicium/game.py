"""The `Game` class of Silicium, which connects its rules to the core."""

from sequelae.i18n import N_, Bilingual
from sequelae.rules.game import Game
from sequelae.rules.games import heart
from sequelae.rules.games.silicium import events, fields, rule_names
from sequelae.rules.games.silicium.combat import SiliciumCombat
from sequelae.rules.games.silicium.course import SiliciumWounds
from sequelae.rules.games.silicium.hits import SiliciumExposures, SiliciumFalls, SiliciumHarm
from sequelae.rules.games.silicium.odds import SiliciumOdds
from sequelae.rules.games.silicium.sheet import SiliciumArmour, SiliciumSheet, SiliciumTurnOrder
from sequelae.rules.games.silicium.surgery import SiliciumSurgery
from sequelae.rules.games.silicium.tables import Critical, Tables
from sequelae.rules.games.silicium.treatment import SiliciumFirstAid, SiliciumNursing
from sequelae.rules.parts.words import Words


class SiliciumWords(Words[Critical, Tables]):
    """Silicium's names for its points, its rolls and its rules."""

    summary = N_("Cyberpunk: percentile skills, and critical wounds that kill in minutes.")
    purposes = heart.PURPOSES | fields.PURPOSES
    rule_notes = rule_names.NOTES
    rule_names = heart.RULE_NAMES | rule_names.NAMES
    points = N_("Wound points")
    points_unit = (Bilingual("point", "PB"), Bilingual("points", "PB"))
    damage = Bilingual("damage", "dommages")
    terms = heart.TERMS | fields.TERMS
    experience_advice = N_("The game gives 150 to 500 experience for a game session.")


class Silicium(Game[Critical, Tables]):
    """L'Age du Silicium, as the list of its parts."""

    id = "silicium"
    title = "L'Age du Silicium"
    address = "agarwaen.net/silicium"
    event_types = (*events.EVENT_TYPES, *heart.EVENT_TYPES)
    parts = (
        SiliciumWords,
        SiliciumSheet,
        SiliciumArmour,
        SiliciumHarm,
        SiliciumFalls,
        SiliciumExposures,
        SiliciumWounds,
        SiliciumFirstAid,
        SiliciumNursing,
        SiliciumSurgery,
        SiliciumTurnOrder,
        heart.StoppedHeart,
        SiliciumCombat,
        SiliciumOdds,
    )
