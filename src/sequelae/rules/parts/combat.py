"""Rolls to hit and defences. `attacks.py` plays them."""

from collections.abc import Mapping, Sequence

from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.dice import Test, TestRule
from sequelae.rules.fields import MODIFIER, SKILL, Field, OptionValue, Values
from sequelae.rules.parts import Part
from sequelae.rules.parts.harm import Blow, Harm
from sequelae.rules.state import Character
from sequelae.rules.terms import Terms, total
from sequelae.rules.type_variables import T, W
from sequelae.value import Value

DEFENCES = {"dodge": N_("dodge"), "parry": N_("parry")}


class Aim(Value):
    """Something that aiming can buy, as a value for one of the attack's fields."""

    label: str
    """Its name, in the reader's language."""
    key: str
    value: OptionValue


class Combat(Part[W, T]):
    """A game's rules for rolls to hit and for defences."""

    refusal = N_("{game} has no rule for attacks: resolve a hit that has landed.")
    defences: Mapping[str, str] = {}
    """The label of each defence. If there is none, no defence is shown or asked for."""
    usual_defence: str = ""
    """The usual defence that the form for a new character proposes."""
    depends_on_target: bool = False
    """Whether the number to reach is the target's own. Each target then gets a roll, and players never see the number.

    Such a game lists `attack` in `Sheet.own_rolls`.
    """
    skills: Sequence[str] = ()
    """Every skill that `family` can return. A sheet needs one of them to attack."""
    dodges: Sequence[str] = ()
    """The skills used to dodge. A character needs one of them, unless the game gives a default and this is empty."""
    fields: Sequence[Field] = ()
    """The inputs that change the chance to hit, besides the GM's modifier."""
    derived: Sequence[str] = ()
    """The keys of a hit's fields that an attack does not ask for, because its roll gives or replaces them."""
    roll_adds: str = ""
    """The name of what a roll to hit can add to the damage, such as its margin. It is a message to translate."""

    def family(self, weapon: Values) -> str:
        """Return the broad skill, such as melee, that covers a weapon.

        It is used if the weapon names no skill. Effects on it also apply to the skill that the weapon does name.
        """
        return "archery" if weapon.get("ranged") else "melee"

    def weapon_terms(self, attacker: Character, weapon: Values) -> Terms | None:
        """Return the terms of the chance with a weapon that has its own, or None if it comes from a skill."""
        return None

    def attack_rule(self, terms: Terms, target: Character, blow: Blow) -> TestRule:
        """Return the die and the number with which an attack that has these terms is rolled against a target."""
        return self.game.sheet.test_rule(total(terms))

    def against(self, blow: Blow, target: Character) -> Blow:
        """Return an attack that has hit, with what the state of its target adds to it."""
        return blow

    def dodge_terms(self, defender: Character) -> Terms:
        """Return the terms of the defender's chance to dodge, or refuse a defender who cannot."""
        raise self.missing()

    def check_parry(self, blow: Blow) -> None:
        """Refuse to parry a blow that cannot be parried."""
        if blow.options.get("ranged"):
            raise Refused(_("What is shot or thrown cannot be parried."), field="defend")

    def close_weapons(self, defender: Character) -> list[Values]:
        """Return the options of each weapon with which the defender could parry."""
        return [weapon.options for weapon in defender.weapons if not weapon.options.get("ranged")]

    def parrying_weapon(self, defender: Character) -> Values:
        """Return the options of the weapon with which the defender parries. A bare hand has none by default."""
        return next(iter(self.close_weapons(defender)), {})

    def defence_origins(self, defender: Character, defence: str) -> dict[str, str]:
        """Return the rule origin (printed, ruling or house) of the terms of a defence, by the term's key.

        Only terms that come from a rule other than the defence's own rule are included.
        """
        return {}

    @classmethod
    def all_fields(cls, harm: Harm | type[Harm]) -> tuple[Field, ...]:
        """Return every input of an attack. These are a hit's fields except `derived`, plus the roll's fields."""
        if cls is Combat:
            return ()
        own = [item for item in harm.weapon_fields + harm.attack_fields if item.key not in (*cls.derived, SKILL.key)]
        return (*own, *cls.fields, SKILL, MODIFIER)

    def aims(self) -> Sequence[Aim]:
        """Return what an attacker can aim for, besides a location."""
        return ()

    def modifiers(self, blow: Blow) -> Terms:
        """Return what `fields` add to the attacker's chance, or refuse values that cannot go together."""
        return []

    def exert(self, fighter: Character) -> None:
        """Apply what attacking, dodging or parrying costs the fighter. In most games it costs nothing."""

    def ammunition_used(self, blow: Blow) -> int:
        """Return how much ammunition an attack uses, however many targets it has."""
        return 1

    def landed(self, blow: Blow, terms: Terms, attack: Test) -> Blow:
        """Return the blow with what a successful roll to hit adds to it, such as its margin."""
        return blow

    def past_defence(self, blow: Blow, defender: Character, defence: str, test: Test) -> Blow | None:
        """Return what is left of the blow after a successful defence, or None if it is stopped."""
        return None
