"""Pieces of sentences that the wording of every game shares."""

from collections.abc import Iterable, Mapping

from sequelae.i18n import N_, _, labelled, ngettext
from sequelae.rules.armour import Protection
from sequelae.rules.body import WHOLE, Body
from sequelae.rules.clock import format_every
from sequelae.rules.dice import Roll
from sequelae.rules.events import Attempt, Event, PointsChange
from sequelae.rules.game import Game, Terms
from sequelae.rules.state import Character
from sequelae.rules.vocabulary import ORIGINS

_TERMS = {
    "skill": N_("skill"),
    "helper": N_("helper's penalty"),
    "penalty": N_("penalty"),
    "sequelae": N_("sequelae"),
    "prostheses": N_("prostheses"),
    "conditions": N_("conditions"),
    "virulence": N_("virulence"),
    "wound": N_("wound"),
    "modifier": N_("modifier"),
    "heart": N_("heart modifier"),
}
# French needs each one's article. Any other place goes in brackets.
_PLACES = {
    "head": N_("in the head"),
    "trunk": N_("in the trunk"),
    "left-arm": N_("in the left arm"),
    "right-arm": N_("in the right arm"),
    "left-leg": N_("in the left leg"),
    "right-leg": N_("in the right leg"),
    "left-wing": N_("in the left wing"),
    "right-wing": N_("in the right wing"),
    "left-foreleg": N_("in the left foreleg"),
    "right-foreleg": N_("in the right foreleg"),
    "left-hind-leg": N_("in the left hind leg"),
    "right-hind-leg": N_("in the right hind leg"),
    "tail": N_("in the tail"),
}


def place(game: Game, location: str) -> str:
    """`in the head`. A location that the table has renamed keeps its new name."""
    label = game.location_label(location)
    words = _(_PLACES.get(location, ""))
    return words if words.endswith(label) else f"({label})"


def wound_name(event: Event, game: Game) -> str:
    return _("wound {where}").format(where=place(game, event.location))


def counted_points(count: int, game: Game) -> str:
    """`2 points`, in the game's own word."""
    return f"{count} {_(game.points_unit[count != 1])}"


def damage_rate(damage: int, seconds: int, game: Game) -> str:
    form = ngettext("{count} point of {damage} {every}", "{count} {damage} {every}", damage)
    return form.format(count=damage, damage=_(game.damage_label), every=format_every(seconds))


def marked(words: str, origin: str | None) -> str:
    """One term of a result's arithmetic, followed by its origin if it has one of its own."""
    return f"{words} ({_(ORIGINS[origin])})" if words and origin else words


def roll_text(roll: Roll, game: Game) -> str:
    """`death 41 > 40`, or `delay: 3 on d6`."""
    purpose = _(game.purpose_label(roll.purpose))
    if roll.target is None:
        return _("{purpose}: {value} on {dice}").format(purpose=purpose, value=roll.value, dice=roll.dice)
    sign = ("<≥" if roll.over else ">≤")[roll.passes]
    return f"{purpose} {roll.value} {sign} {roll.target}"


def rolls_text(rolls: Iterable[Roll], game: Game) -> str:
    return " · ".join(roll_text(roll, game) for roll in rolls)


def marked_rolls(rolls: Iterable[Roll], event: Event, game: Game) -> str:
    """Rolls of that event, each with its origin if it has one of its own."""
    return joined(*(marked(roll_text(roll, game), event.origin_of(roll.purpose)) for roll in rolls))


def sum_text(terms: Terms, game: Game, origins: Mapping[str, str] | None = None) -> str:
    """`skill 70 - wound 35 = 35`."""
    labels = {**_TERMS, **game.term_labels}
    words: list[str] = []
    shown = [*terms[:1], *(term for term in terms[1:] if term[1])]
    for key, value in shown:
        sign = ("- " if value < 0 else "+ ") if words else ("-" if value < 0 else "")
        label = _(labels[key]) if key in labels else game.value_label(key)
        words.append(marked(f"{sign}{label} {abs(value)}", (origins or {}).get(key)))
    return " ".join(words) + (f" = {sum(value for _key, value in terms)}" if len(shown) > 1 else "")


def test_text(terms: Terms | None, event: Event, game: Game) -> str:
    """Write the sum of a test's chance, if the reader is given it, and then its roll."""
    return joined(sum_text(terms or [], game, event.term_origins), rolls_text(event.rolls, game))


def special_result(event: Attempt) -> str:
    if not event.special:
        return ""
    return _("special success") if event.success else _("special failure")


def with_asides(words: str, *asides: str) -> str:
    return f"{words} ({told})" if (told := ", ".join(filter(None, asides))) else words


def with_result(attempt: str, event: Attempt) -> str:
    form = _("{attempt}, and it works") if event.success else _("{attempt}, in vain")
    return with_asides(form.format(attempt=attempt), special_result(event))


def column_label(column: str, game: Game) -> str:
    return _(game.armour_columns[column]) if column in game.armour_columns else game.type_label(column)


def protection_text(protection: Protection, game: Game, origins: Mapping[str, str]) -> str:
    """The armour that a hit met: `ballistic 6 [vest 5 + coat 1 (house rule)]`."""
    total = f"{column_label(protection.column, game)} {protection.total}"
    layers = protection.layers
    if len(layers) == 1:
        return f"{total} [{layers[0][0]}]"
    pieces = marked(" + ".join(f"{name} {value}" for name, value in layers), origins.get("layers"))
    return f"{total} [{pieces}]" if layers else total


def covers_text(game: Game, locations: Iterable[str], body: Body | None = None) -> str:
    """`trunk, arms`. With no body, it is worded for the first that has all of them."""
    keys = list(locations)
    body = body or next((one for one in game.bodies.values() if set(keys) <= set(one.locations)), game.body())
    words = {key: game.location_label(key) for key in keys}
    for group, members in reversed(body.groups.items()):
        if set(members) <= set(words) and (len(members) > 1 or group == WHOLE):
            words = {key: word for key, word in words.items() if key not in members[1:]} | {members[0]: _(group)}
    return ", ".join(words.values())


def by_location(game: Game, target: Character, formulas: Mapping[str, str]) -> list[str]:
    """A line for each different formula, behind the locations that share it."""
    sharing: dict[str, list[str]] = {}
    body, missing = game.body(target), game.missing_limbs(target)
    for location, formula in formulas.items():
        if location in missing:
            formula = _("missing, so the blow lands on the {location}")
            formula = formula.format(location=game.location_label(body.landing(location, missing)))
        elif game.is_artificial(target, location):
            formula = joined(formula, _("prosthesis: no wound, but it can break"))
        sharing.setdefault(formula, []).append(location)
    return [labelled(covers_text(game, locations, body), formula) for formula, locations in sharing.items()]


def unusual_type(event: Event, game: Game) -> str:
    """The type that a blow has when nobody gives one goes without saying."""
    return "" if event.type == game.usual_type else game.type_label(event.type)


def rolls_for(purpose: str, event: Event, game: Game) -> str:
    return marked_rolls((roll for roll in event.rolls if roll.purpose == purpose), event, game)


def points_text(points: PointsChange, event: Event, game: Game) -> str:
    change = f"{_(game.points_unit[1])} {points.before} → {points.after}"
    return marked(change, event.origin_of("points"))


def costs_text(costs: list[int], game: Game) -> str:
    """Write a series of losses, as in `points lost: 1 + 1 + 2 = 4`. The middle of a long series is left out."""
    if not any(costs):
        return ""
    terms = [str(cost) for cost in costs]
    series = " + ".join(terms if len(terms) <= 12 else [*terms[:8], "…", *terms[-2:]])
    total = f"{series} = {sum(costs)}" if len(costs) > 1 else series
    return _("{unit} lost: {sum}").format(unit=_(game.points_unit[1]), sum=total)


def joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))
