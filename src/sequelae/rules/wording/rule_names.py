"""Labels and help texts for the keys of the rule tables that every game has. Each game adds its own."""

from collections.abc import Iterator
from typing import get_args

from sequelae.i18n import N_
from sequelae.rules.game import Game
from sequelae.rules.tables import RuleTable

NAMES = {
    "round_seconds": N_("seconds in a round"),
    "calendar": N_("calendar"),
    "calendar.start": N_("date of the first day"),
    "calendar.months": N_("months of the world"),
    "locations": N_("location roll"),
    "armour": N_("armour"),
    "only_best_counts": N_("only the best piece counts"),
    "wears": N_("armour wears when a hit takes points"),
    "possessions": N_("possessions"),
    "currency": N_("name of the currency"),
    "waking": N_("waking"),
    "dice": N_("dice"),
    "waking.minutes": N_("minutes for each point rolled"),
    "fall": N_("fall"),
    "grades": N_("grade"),
    "risk": N_("risk %"),
    "enabled": N_("in use"),
    "exposure": N_("exposure"),
    "cold_seconds": N_("seconds between strikes of cold"),
    "duration_dice": N_("strikes of acid or unfed fire"),
    "most_strikes": N_("most strikes"),
    "modifiers": N_("modifier"),
    "afflictions": N_("after-effects"),
    "slowdown": N_("slowdown from a complication"),
    "scar_from": N_("a burn scars from"),
    "penalty": N_("penalty"),
    "grave_slowdown": N_("slowdown from a grave complication"),
    "grave_risk": N_("risk added by a grave complication"),
    "grave_after_days": N_("days of neglect before a complication is grave"),
    "retry_days": N_("days between two tries of a remedy"),
    "supply_bonus": N_("bonus of a supply"),
    "remedy": N_("remedy"),
    "remedy_name": N_("name of the remedy"),
    "places": N_("places of care"),
    "places.level": N_("level of care"),
    "places.options": N_("what it offers"),
    "cost": N_("cost of a day"),
    "onset": N_("incubation"),
    "complications": N_("complications"),
    "sequelae": N_("sequelae"),
    "effects": N_("effects of sequelae"),
    "catalogue": N_("starter set"),
    "weapons": N_("weapons"),
    "name": N_("name"),
    "description": N_("description"),
    "en": N_("in English"),
    "fr": N_("in French"),
    "types": N_("damage types"),
    "parts": N_("parts of the body"),
    "min_grade": N_("lowest grade"),
    "max_grade": N_("highest grade"),
    "cosmetic": N_("cosmetic"),
    "role": N_("role"),
    "amputates": N_("amputates"),
    "prostheses": N_("prostheses"),
    "catalogue.effects": N_("effects"),
    "covers": N_("covers"),
    "protection": N_("protection"),
    "against": N_("against"),
    "options": N_("figures"),
    "origin": N_("origin"),
    "usual_body": N_("usual body"),
    "bodies": N_("bodies"),
    "anatomy": N_("locations"),
    "part": N_("part of the body"),
    "group": N_("named together as"),
    "condition_presets": N_("preset conditions"),
    "condition_presets.effects": N_("effects"),
    "lasts": N_("duration"),
    "loses": N_("points lost"),
    "every": N_("time between losses"),
    "resist": N_("resisted with"),
    "virulence": N_("virulence"),
    "no_recovery": N_("regains no points"),
    "no_turn": N_("loses their turn"),
    "no_defence": N_("cannot defend"),
}
NOTES = {
    "only_best_counts": N_("Yes: only the best piece worn on a location protects it. No: the pieces add up."),
    "wears": N_("Yes: a hit that takes points adds 1 to the wear of the piece that protected most against it."),
    "cosmetic": N_("Yes: this sequela is meant to have no effect on the sheet."),
    "calendar.start": N_(
        "Year, month and day in figures, like 1203-1-12. With no date and no months, days are simply numbered."
    ),
    "calendar.months": N_("Each name, then its days: Frostmonth 30, Thaw 28. If it is empty, they are Earth's."),
    "amputates": N_("1 for fingers or toes, 2 for a hand or a foot. What is gone cannot be lost again."),
    "types": N_("A wound of one of these types can draw it. With none, it is out of use."),
}


def names_in(game: Game) -> dict[str, str]:
    """Return the name of each part of a game's rule keys. A `title` in the schema of its tables is such a name."""
    return {**NAMES, **dict(_titles(game.tables_type)), **game.words.rule_names}


def _titles(annotation: object) -> Iterator[tuple[str, str]]:
    """Yield the key and the title of each value that has one, in a type of rule table and in those inside it."""
    for inner in get_args(annotation):
        yield from _titles(inner)
    if isinstance(annotation, type) and issubclass(annotation, RuleTable):
        for key, field in annotation.model_fields.items():
            if field.title:
                yield key, field.title
            yield from _titles(field.annotation)
