"""The campaign's rule values, named for the reader: to list, to edit and to write to a file."""

import re
from collections.abc import Mapping

from pydantic import JsonValue

from sequelae.campaign.actions.house_rules import RulesChanged
from sequelae.campaign.campaign import Outcome
from sequelae.campaign.house_rules.rule_names import SEPARATOR, RuleNames, value_text
from sequelae.campaign.views.reading import Views
from sequelae.i18n import _
from sequelae.rules.body import PARTS
from sequelae.rules.game import Game
from sequelae.rules.game_fields import body_field, damage_type_field, location_field
from sequelae.rules.raw_tables import leaves
from sequelae.rules.rule_uses import is_used
from sequelae.rules.vocabulary import GRADES, find_key
from sequelae.text import clean
from sequelae.value import Value

LONG_TABLES = ("complications", "sequelae", "effects", "catalogue", "bodies", "anatomy", "condition_presets")
"""The rule tables that are so long that lists of rules show their entries only on request."""
_NUMBER = re.compile(r"[+-]?[0-9]{1,20}([.,][0-9]{1,6})?")
_WORDS = ("en", "fr", "name")


class Rule(Value, kw_only=True):
    """One rule value of the campaign, with its name and its origin."""

    key: str
    path: tuple[str, ...]
    """A name for each part of the key."""
    value: JsonValue
    original: object
    """The game's own value, or None if the campaign added this rule."""
    origin: str
    about: str
    choices: Mapping[str, str]
    """The untranslated label of each allowed value, if the value or its items come from a closed list."""

    @property
    def name(self) -> str:
        return SEPARATOR.join(self.path)

    @property
    def is_switch(self) -> bool:
        return isinstance(self.value, bool)

    @property
    def in_long_table(self) -> bool:
        return self.key.partition(".")[0] in LONG_TABLES

    def is_under(self, key: str) -> bool:
        return f"{self.key}.".startswith(f"{key}.")

    def show(self, value: object) -> str:
        """Return a value of this rule in words."""
        if isinstance(value, list) and value:
            return ", ".join(map(self.show, value))
        return _(self.choices[value]) if isinstance(value, str) and value in self.choices else value_text(value)

    def read(self, typed: str) -> object:
        """Return typed text as a value of this rule's kind. `ChangeRules` refuses it later if it is wrong."""
        typed = clean(typed)
        if isinstance(self.value, list) and self.choices:
            words = filter(None, map(str.strip, typed.split(",")))
            return [find_key(word, dict(self.choices)) or word for word in words]
        if isinstance(self.value, list):
            # A dash between two numbers is a range, as in 1-10.
            return [_number(word) for word in re.split(r"[\s,;/\[\]\"]+|(?<=[0-9])-", typed) if word]
        is_bonus = self.key.endswith(".penalty") and typed.startswith("+")
        return typed if is_bonus or isinstance(self.value, str) else _number(typed)


def _number(text: str) -> int | float | str:
    if found := _NUMBER.fullmatch(text):
        return float(text.replace(",", ".")) if found[1] else int(text)
    return text


def _choices(game: Game, types: Mapping[str, str], key: str, value: object) -> Mapping[str, str]:
    """Return the labels of the values that a rule allows, or nothing if it takes any value."""
    last = key.rpartition(".")[2]
    if isinstance(value, list):
        return (
            location_field(game, None).choices if last == "covers" else {"types": types, "parts": PARTS}.get(last, {})
        )
    if key.startswith("places."):
        options = {field.key: field.choices for field in game.care.fields}
        return game.care.levels if last == "level" else options.get(last, {})
    if key == "usual_body":
        return body_field(game).choices
    if not isinstance(value, str) or last in _WORDS:
        return {}
    lists = (game.armour.columns,) if key.endswith(".armour") else (PARTS,) if last == "part" else (GRADES, types)
    return next((labels for labels in lists if value in labels), {})


def rule_book(views: Views, *, with_unused: bool = False) -> list[Rule]:
    """Return the rule values in force, in the game's order, with the long tables last.

    A value for a part that the game lacks is left out, unless the campaign has changed it or `with_unused` is true.
    """
    with views.now() as context:
        game = context.game
    names = RuleNames(game)
    base = dict(leaves(game.base))
    changed = dict(leaves(game.overrides))
    types = damage_type_field(game).choices
    tables = list(dict.fromkeys(key.partition(".")[0] for key in base | changed))
    rules = [
        Rule(
            key=key,
            path=names.path(key),
            value=value,
            original=base.get(key),
            origin="table" if key in changed else game.origin(key),
            about=names.about(key),
            choices=_choices(game, types, key, value),
        )
        for key, value in (base | changed).items()
        if not key.startswith("origins.")
        if with_unused or key in changed or is_used(game, key)
    ]
    return sorted(
        rules,
        key=lambda rule: (
            rule.in_long_table,
            tables.index(rule.key.partition(".")[0]),
        ),
    )


def changes_of(outcome: Outcome) -> list[tuple[str, str, str]]:
    """Return the key, the old value and the new value of each rule that an action changes."""
    changes = (event.changes for event in outcome.events if isinstance(event, RulesChanged))
    return [(key, value_text(old), value_text(new)) for change in changes for key, (old, new) in change.items()]
