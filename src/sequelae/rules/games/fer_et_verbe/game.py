"""The `Game` class of Fer et Verbe, which connects its rules to the core."""

from sequelae.i18n import N_, Bilingual
from sequelae.rules.game import Game
from sequelae.rules.games import heart
from sequelae.rules.games.fer_et_verbe import events, fields, rule_names
from sequelae.rules.games.fer_et_verbe.bleeding import FerEtVerbeEffort, FerEtVerbeFirstAid
from sequelae.rules.games.fer_et_verbe.combat import FerEtVerbeCombat
from sequelae.rules.games.fer_et_verbe.course import FerEtVerbeNursing, FerEtVerbeWounds
from sequelae.rules.games.fer_et_verbe.hits import FerEtVerbeExposures, FerEtVerbeFalls, FerEtVerbeHarm
from sequelae.rules.games.fer_et_verbe.odds import FerEtVerbeOdds
from sequelae.rules.games.fer_et_verbe.sheet import FerEtVerbeArmour, FerEtVerbeSheet, FerEtVerbeTurnOrder
from sequelae.rules.games.fer_et_verbe.tables import Injury, Tables
from sequelae.rules.parts.words import Words


class FerEtVerbeWords(Words[Injury, Tables]):
    """Fer et Verbe's names for its points, its rolls and its rules."""

    summary = N_("Fantasy: every blow is a graded wound, which takes weeks to heal.")
    purposes = heart.PURPOSES | fields.PURPOSES
    rule_notes = rule_names.NOTES
    rule_names = heart.RULE_NAMES | rule_names.NAMES
    points = N_("Vitality points")
    points_unit = (Bilingual("point", "PV"), Bilingual("points", "PV"))
    terms = heart.TERMS | fields.TERMS


class FerEtVerbe(Game[Injury, Tables]):
    """Par le Fer et par le Verbe, as the list of its parts."""

    id = "fer-et-verbe"
    title = "Par le Fer et par le Verbe"
    address = "parleferetparleverbe.free.fr/Rules"
    event_types = (*events.EVENT_TYPES, *heart.EVENT_TYPES)
    parts = (
        FerEtVerbeWords,
        FerEtVerbeSheet,
        FerEtVerbeArmour,
        FerEtVerbeHarm,
        FerEtVerbeFalls,
        FerEtVerbeExposures,
        FerEtVerbeWounds,
        FerEtVerbeFirstAid,
        FerEtVerbeNursing,
        FerEtVerbeEffort,
        heart.StoppedHeart,
        FerEtVerbeTurnOrder,
        FerEtVerbeCombat,
        FerEtVerbeOdds,
    )
