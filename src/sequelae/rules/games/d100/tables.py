"""The schema of the d100 game's rule tables, and its type of wound."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from sequelae.i18n import N_, Bilingual
from sequelae.rules.context import RulesContext
from sequelae.rules.game import Game
from sequelae.rules.state import Wound
from sequelae.rules.tables import CoreTables, DiceText, Location, Modifier, Percent, Positive, RuleTable, every_key

MAJOR = "critical"
"""The core's key for the grade that this game calls major."""
GRADES = {"minor": N_("minor"), "serious": N_("serious"), MAJOR: Bilingual("major", "majeure")}
DaysByGrade = Annotated[dict[str, Positive], every_key(("minor", "serious", "major"))]


@dataclass(kw_only=True)
class Hurt(Wound):
    """The one open wound of a location. A further hit there deepens it."""

    lost: int = 0
    """The points that the location lacks. It follows the location's track."""
    site: str = ""
    """The location whose track the wound follows. A correction cannot move the wound away from it."""
    grace: int | None = None
    """The seconds from `due_at` until an untreated major wound kills, or None if the wound has no deadline."""
    bleeding: bool = False
    withstood: bool = True
    """Whether Endurance won against the wound's last blow."""
    useless: bool = False
    """Whether the limb cannot be used until its points are above 0."""
    out_until: int = 0
    """When the faint that a serious wound has caused ends."""
    aided: bool = False
    """Whether the wound has had its one First Aid."""
    aid_failed: bool = False
    """Whether First Aid has failed on an unstable wound, and must wait for the wound's timer."""
    waiting_since: int | None = None
    """The time since which a major wound has waited for a Healing test, or None if it needs none."""
    healing_test_from: int = 0
    maimed: bool = False
    """Whether the GM has yet to lower the location's maximum."""


class SheetRules(RuleTable):
    default: Positive = Field(title=N_("characteristic if none is given"))
    location_points: dict[Location, Modifier] = Field(title=N_("points added to (CON + SIZ) / 5"))


class DeadlineRules(RuleTable):
    limb_minutes: Positive = Field(title=N_("on a limb, minutes times the Healing Rate"))
    body_rounds: Positive = Field(title=N_("elsewhere, rounds times the Healing Rate"))


class HealingRules(RuleTable):
    aid_dice: DiceText = Field(title=N_("points from First Aid"))
    days: DaysByGrade = Field(title=N_("days to regain the Healing Rate"))
    risk: Percent = Field(title=N_("risk % of a major wound"))


class FallRules(RuleTable):
    dice: DiceText
    metres: Positive = Field(title=N_("metres for each die and location"))


class Tables(CoreTables):
    sheet: SheetRules = Field(title=N_("sheet"))
    deadlines: DeadlineRules = Field(title=N_("time to treat a major wound"))
    healing: HealingRules = Field(title=N_("healing"))
    fall: FallRules


Rules = Game[Hurt, Tables]
Context = RulesContext[Hurt, Tables]
