"""Readable names for rule values, made from the parts of their keys. An unknown part shows as it is."""

from collections.abc import Mapping

from sequelae.i18n import _
from sequelae.rules.body import PARTS
from sequelae.rules.game import Game
from sequelae.rules.tables import NamedRow
from sequelae.rules.vocabulary import GRADES
from sequelae.rules.wording.rule_names import NOTES, names_in
from sequelae.text import capitalised

SEPARATOR = " › "


def value_text(value: object) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if value in (None, "", []):
        return "-"
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)


class RuleNames:
    """Names the rule values of one game in the reader's language."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._names = names_in(game)
        self._notes = {**NOTES, **game.words.rule_notes}
        self._paths: dict[str, tuple[str, ...]] = {}
        fields = (*game.harm.weapon_fields, *game.harm.attack_fields, *game.aid.fields, *game.care.fields)
        fields += tuple(game.combat.fields)
        self._choices = {item.key: item.choices for item in fields}
        self._labels = {item.key: item.label for item in (*game.care.fields, *game.harm.weapon_fields)}
        any_choice = {key: label for item in fields for key, label in item.choices.items()}
        places = {key: location.label for key, location in game.anatomy.locations.items()}
        types = {key: kind.label for key, kind in game.harm.types.items()}
        self._words = {**any_choice, **game.care.levels, **PARTS, **places, **types, **GRADES}
        tables = game.tables
        self._entries: dict[str, Mapping[str, NamedRow]] = {
            "complications": tables.complications,
            "sequelae": tables.sequelae,
            "effects": tables.sequelae,
            "places": tables.places,
            "bodies": tables.bodies,
            "anatomy": tables.anatomy,
            "condition_presets": tables.condition_presets,
            "catalogue.armour": tables.catalogue.armour,
            "catalogue.prostheses": tables.catalogue.prostheses,
            "catalogue.weapons": tables.catalogue.weapons,
        }

    def _part(self, before: list[str], part: str) -> str:
        table = before[0] if before else ""
        parent = before[-1] if before else ""
        if entry := self._entries.get(".".join(before), {}).get(part):
            return str(entry.name)
        if table == "effects" or parent == "effects":
            return self._game.sheet.label(part)
        known = (
            self._choices.get(parent, {}).get(part)
            or (self._labels.get(part) if parent == "options" else None)
            or self._names.get(f"{table}.{part}")
            or self._names.get(part)
            or self._words.get(part)
        )
        return _(known) if known else part

    def about(self, key: str) -> str:
        """Return a line on what a rule value does, or nothing if its name is enough."""
        return _(self._notes.get(key) or self._notes.get(key.rpartition(".")[2], ""))

    def path(self, key: str) -> tuple[str, ...]:
        """Return a name for each part of a key."""
        if key not in self._paths:
            *before, last = key.split(".")
            name = self._part(before, last)
            above = self.path(".".join(before)) if before else ()
            self._paths[key] = (*above, capitalised(name) if not before and last in self._names else name)
        return self._paths[key]
