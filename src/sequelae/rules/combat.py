"""What a game says about attacks. `attacks.py` plays them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic

from sequelae.i18n import N_
from sequelae.rules.dice import Test
from sequelae.rules.fields import MODIFIER, SKILL, Field
from sequelae.rules.state import Character
from sequelae.rules.type_variables import T, W

if TYPE_CHECKING:
    from sequelae.rules.game import Blow, Game, Terms

DEFENCES = {"dodge": N_("dodge"), "parry": N_("parry")}
Options = Mapping[str, Any]


class Combat(ABC, Generic[W, T]):
    defences: Mapping[str, str] = DEFENCES
    skills: Sequence[str] = ()
    """Every `family`: a sheet needs one of them to attack."""
    dodges: Sequence[str] = ()
    """And one of these to dodge, in a game that gives no default."""
    fields: Sequence[Field] = ()
    """What changes the chance to hit, besides the GM's modifier."""
    derived: Sequence[str] = ()
    """The keys of those of the game's attack fields that the attack's roll fills in."""

    @abstractmethod
    def family(self, weapon: Options) -> str:
        """The skill of a weapon that names none, whose effects also reach the skill that it does name."""

    @abstractmethod
    def defence_terms(self, game: "Game[W, T]", defender: Character, defence: str, blow: "Blow") -> "Terms":
        """It refuses a defence that cannot be made."""

    def defence_origins(self, game: "Game[W, T]", defender: Character, defence: str) -> dict[str, str]:
        """By name, the origin of each of the `defence_terms` that does not come from the rule of that defence."""
        return {}

    def all_fields(self, game: "Game[W, T]") -> tuple[Field, ...]:
        """Those of a hit, less what the roll gives it, and with what changes the chance to land it."""
        own = [item for item in game.weapon_fields + game.attack_fields if item.key not in (*self.derived, SKILL.key)]
        return (*own, *self.fields, SKILL, MODIFIER)

    def fields_for(self, weapon: Options) -> Sequence[Field]:
        """Those of `fields` that can apply with that weapon."""
        return self.fields

    def modifiers(self, game: "Game[W, T]", blow: "Blow") -> "Terms":
        """What `fields` add to the attacker's chance. It refuses what cannot go together."""
        return []

    def exert(self, game: "Game[W, T]", fighter: Character) -> None:
        """Apply what attacking, dodging or parrying costs the fighter. In most games it costs nothing."""

    def landed(self, blow: "Blow", terms: "Terms", attack: Test) -> "Blow":
        """The blow, with what a successful attack gives it."""
        return blow

    def past_defence(
        self, game: "Game[W, T]", blow: "Blow", defender: Character, defence: str, test: Test
    ) -> "Blow | None":
        """What is left of the blow after a successful defence."""
        return None
