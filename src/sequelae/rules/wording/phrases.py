"""Pieces of sentences that the wording of every game shares."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sequelae.i18n import N_, _
from sequelae.rules.dice import Roll
from sequelae.rules.events import Event
from sequelae.rules.game import AnyGame
from sequelae.rules.vocabulary import DAMAGE_TYPES, LOCATION_GROUPS, LOCATIONS, PURPOSES, location_label

_TERMS = {
    "skill": N_("skill"),
    "helper": N_("helper's penalty"),
    "penalty": N_("penalty"),
    "sequelae": N_("sequelae"),
    "wound": N_("wound"),
    "modifier": N_("modifier"),
    "heart": N_("heart modifier"),
}


def wound_name(event: Event) -> str:
    return _("wound #{number} ({location})").format(number=event.wound, location=location_label(event["location"]))


def roll_text(roll: Roll) -> str:
    """`death 41 > 40`, or `delay d6 3`."""
    purpose = _(PURPOSES[roll.purpose])
    if roll.target is None:
        return f"{purpose} {roll.dice} {roll.value}"
    return f"{purpose} {roll.value} {'≤' if roll.value <= roll.target else '>'} {roll.target}"


def rolls_text(rolls: Iterable[Roll]) -> str:
    return " · ".join(map(roll_text, rolls))


def sum_text(terms: Sequence[Sequence[Any]], game: AnyGame) -> str:
    """`skill 70 - wound 35 = 35`."""
    labels = _TERMS | game.term_labels
    words: list[str] = []
    shown = [*terms[:1], *(term for term in terms[1:] if term[1])]
    for key, value in shown:
        sign = ("- " if value < 0 else "+ ") if words else ("-" if value < 0 else "")
        words.append(f"{sign}{_(labels[key]) if key in labels else game.value_label(key)} {abs(value)}")
    return " ".join(words) + (f" = {sum(value for _key, value in terms)}" if len(shown) > 1 else "")


def test_text(event: Event, game: AnyGame) -> str:
    return joined(sum_text(event["terms"], game), rolls_text(event.rolls))


def result_text(event: Event) -> str:
    if event.data.get("special"):
        return _("special success") if event["success"] else _("special failure")
    return _("success") if event["success"] else _("failure")


def column_label(column: str, game: AnyGame) -> str:
    return _((DAMAGE_TYPES | game.armour_columns)[column])


def protection_text(protection: Mapping[str, Any], game: AnyGame) -> str:
    """`ballistic 6 [vest 5 + coat 1]`."""
    total = f"{column_label(protection['column'], game)} {protection['total']}"
    layers = protection["layers"]
    if len(layers) == 1:
        return f"{total} [{layers[0][0]}]"
    return f"{total} [{' + '.join(f'{name} {value}' for name, value in layers)}]" if layers else total


def covers_text(locations: Iterable[str]) -> str:
    """`trunk, arms`."""
    keys = list(locations)
    for group, members in reversed(LOCATION_GROUPS.items()):
        if set(members) <= set(keys):
            keys[keys.index(members[0])] = group
            keys = [key for key in keys if key not in members]
    return ", ".join(_(LOCATIONS.get(key, key)) for key in keys)


def by_location(formulas: Mapping[str, str]) -> list[str]:
    """A line for each different formula, behind the locations that share it."""
    sharing: dict[str, list[str]] = {}
    for location, formula in formulas.items():
        sharing.setdefault(formula, []).append(location)
    form = _("{label}: {value}")
    return [form.format(label=covers_text(locations), value=formula) for formula, locations in sharing.items()]


def hit_headline(event: Event) -> str:
    """Who hit whom, where and with what."""
    where = location_label(event["location"])
    where += "".join(f" ({roll.value})" for roll in event.rolls if roll.purpose == "location")
    names = {"by": event.data.get("by"), "name": event.name, "where": where}
    forms = {
        "fall": _("{name} lands: {where}"),
        "exposure": _("{name} suffers: {where}"),
        "attack": _("{by} hits {name}: {where}") if names["by"] else _("{name} takes a hit: {where}"),
    }
    means = event.data.get("weapon") or _(DAMAGE_TYPES[event["type"]])
    return f"{forms[event['cause']].format(**names)}, {means}"


def points_text(event: Event) -> str:
    return _("points {before} → {after}").format(before=event["before"], after=event["after"])


def joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))
