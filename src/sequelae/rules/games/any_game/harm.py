"""The parts of a game file that deal and stop damage. `hits.py` resolves it."""

from collections.abc import Iterable, Mapping

from sequelae.i18n import _
from sequelae.rules.damage import DamageType
from sequelae.rules.fields import Field, RawValues, Values
from sequelae.rules.games import common
from sequelae.rules.games.any_game import fields, hits, wording
from sequelae.rules.games.any_game.fields import BlowOptions
from sequelae.rules.games.any_game.hits import Threat
from sequelae.rules.games.any_game.tables import NO_ARMOUR, FileContext, FileRules, FileWound, Tables, TypeRow
from sequelae.rules.parts.armour import Armour
from sequelae.rules.parts.harm import Blow, Harm
from sequelae.rules.parts.hazards import Exposures, Falls
from sequelae.rules.state import Character, Exposure
from sequelae.rules.wording.phrases import joined
from sequelae.value import replace


class FileArmour(Armour[FileWound, Tables]):
    """The numbers that a game file gives to a piece of armour."""

    can_wear = True

    def __init__(self, game: FileRules) -> None:
        super().__init__(game)
        self.columns = {key: words.message for key, words in self.tables.armour.numbers.items()}


class FileHarm(Harm[FileWound, Tables]):
    """A game file's weapons and damage types.

    The class holds every field that any file may have, for the command line. An instance has those of its own file.
    """

    roll_purposes = ("location", "damage", "injury", "limb")
    types: Mapping[str, DamageType] = {}
    weapon_fields: tuple[Field, ...] = fields.WEAPON
    attack_fields: tuple[Field, ...] = (fields.BONUS,)

    def __init__(self, game: FileRules) -> None:
        super().__init__(game)
        tables = self.tables
        self.types = {key: self._damage_type(row) for key, row in tables.types.items()}
        self.usual_type = next(iter(tables.types))
        self.is_by_hand = tables.wounds.when == "gm"
        self.weapon_fields = fields.weapon(tables)
        self.attack_fields = fields.BY_HAND if self.is_by_hand else (fields.BONUS,)

    def _damage_type(self, row: TypeRow) -> DamageType:
        """Return a damage type of the file, which behaves as the built-in type that it is like."""
        kind = common.DAMAGE_TYPES.get(row.like or "", DamageType(""))
        return replace(
            kind, label=row.name.message, like=row.like, lingers=kind.lingers if self.tables.exposure else None
        )

    def is_blast(self, blow: Blow) -> bool:
        return self.tables.damage.rolled_once

    def hit(self, context: FileContext, target: Character, blow: Blow) -> None:
        hits.suffer(context, Threat.of_blow(self.game, target, blow), "attack")

    def explain_hit(self, target: Character, blow: Blow) -> list[str]:
        return wording.explained(Threat.of_blow(self.game, target, blow))

    def explain_weapon(self, options: Values) -> str:
        weapon = BlowOptions.of(options)
        pierce = _("ignores {count} armour").format(count=weapon.pierce) if weapon.pierce else ""
        return joined(f"{weapon.damage or ''} {self.type_label(weapon.type or '')}".strip(), pierce)

    def applicable(self, among: Iterable[Field], weapon: RawValues, *, rolled: bool) -> list[Field]:
        types = self.tables.types
        damage_type = types.get(BlowOptions.of(weapon).type or self.usual_type or "")
        rolls_to_hit = rolled and bool(self.game.combat)
        applies = {
            "type": len(types) > 1,
            "pierce": damage_type is None or damage_type.armour != NO_ARMOUR,
            "ranged": rolls_to_hit,
            "uses": rolls_to_hit,
        }
        return [item for item in among if applies.get(item.key, True)]

    def check_weapon(self, options: Values) -> None:
        hits.damage_of(self.game, BlowOptions.of(options))


class FileFalls(Falls[FileWound, Tables]):
    """A fall, which deals the file's damage for each so many metres."""

    def resolve(self, context: FileContext, target: Character, metres: int, location: str | None) -> None:
        hits.suffer(context, Threat.of_fall(self.game, target, metres, location), "fall")


class FileExposures(Exposures[FileWound, Tables]):
    """An exposure, each strike of which is resolved as a hit."""

    def strike(self, context: FileContext, target: Character, exposure: Exposure) -> None:
        hits.suffer(context, Threat.of_strike(self.game, target, exposure), "exposure")
