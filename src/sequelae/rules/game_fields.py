"""Inputs whose choices are a game's own: locations, damage types, armour."""

from collections.abc import Collection, Iterable

from sequelae.i18n import N_
from sequelae.rules.body import Body
from sequelae.rules.fields import SKILL, ChoiceField, NumberField, NumbersField
from sequelae.rules.game import Game
from sequelae.value import replace


def location_field(
    game: Game, body: Body | None, *, required: bool = False, without: Collection[str] = ()
) -> ChoiceField:
    """Return the field for a location on a body, or on any of the game's bodies if `body` is None."""
    locations = body.locations if body else game.anatomy.locations
    choices = {key: location.label for key, location in locations.items() if key not in without}
    if not game.anatomy:
        only = game.anatomy.body().trunk if required else None
        return ChoiceField("location", N_("Location"), only, choices=choices, implied=True)
    hint = "" if required else N_("rolled")
    return ChoiceField("location", N_("Location"), required=required, choices=choices, hint=hint)


def body_field(game: Game) -> ChoiceField:
    choices = {key: body.label for key, body in game.anatomy.bodies.items()}
    return ChoiceField(
        "body",
        N_("Body"),
        default=game.tables.usual_body,
        choices=choices,
        implied=not game.anatomy and len(choices) == 1,
    )


def damage_type_field(game: Game, among: Iterable[str] | None = None, *, required: bool = False) -> ChoiceField:
    choices = {key: game.harm.types[key].label for key in (game.harm.types if among is None else among)}
    implied = among is None and not game.harm.has_types
    usual = None
    if required and among is None:
        usual = next(iter(choices)) if implied else game.harm.usual_type
    return ChoiceField("type", N_("Type"), usual, required=required and not usual, choices=choices, implied=implied)


def source_field(game: Game) -> ChoiceField:
    return ChoiceField("source", N_("Source"), choices=game.harm.sources, hint=N_("a weapon"))


def protection_field(game: Game) -> NumbersField:
    return NumbersField("protection", N_("Protection"), required=True, count=len(game.armour.columns))


def covers_field(game: Game, body: Body | None) -> ChoiceField:
    """Return the field for one location or group that armour covers. With no body, the groups are the usual body's."""
    groups = {str(group): group for group in (body or game.anatomy.body()).groups}
    return ChoiceField("covers", N_("Covers"), required=True, choices={**location_field(game, body).choices, **groups})


def parse_covers(game: Game, body: Body | None, raw: object) -> list[str]:
    """Parse a list such as `trunk, arms` into locations, in the order of the body.

    In a game whose armour does not protect locations, an empty list means the whole body.
    """
    field = covers_field(game, body)
    groups = (body or game.anatomy.body()).groups
    words = [word for word in (raw if isinstance(raw, list | tuple) else str(raw or "").split(",")) if word.strip()]
    if not words and not game.armour.protects_locations:
        return list((body or game.anatomy.body()).locations)
    covered = {location for key in map(field.require, words or [""]) for location in groups.get(key, [key])}
    return [location for location in field.choices if location in covered]


def skill_field(game: Game) -> NumberField:
    """Return the field for the value of a skill on a sheet."""
    return replace(SKILL, minimum=game.sheet.lowest_skill)
