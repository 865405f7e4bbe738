"""Checking the places of care that a game file or a house rule declares."""

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.game import Game
from sequelae.rules.tables import rule_refusal


def check_places(game: Game) -> None:
    """Refuse a place whose level of care, or one of whose options, the game does not have."""
    fields = {field.key: field for field in game.care.fields}
    one_of = _("it must be one of: {choices}")
    for key, place in game.tables.places.items():
        if place.level not in game.care.levels:
            raise rule_refusal(f"places.{key}.level", one_of.format(choices=", ".join(game.care.levels)))
        for name, value in place.options.items():
            rule = f"places.{key}.options.{name}"
            if name not in fields:
                raise rule_refusal(rule, _("there is no such key"))
            try:
                parsed = fields[name].parse(value)
            except Refused as refusal:
                raise rule_refusal(rule, str(refusal).rstrip(".")) from None
            if parsed != value:
                choices = ", ".join(fields[name].choices)
                raise rule_refusal(rule, one_of.format(choices=choices) if choices else _("it has the wrong form"))
