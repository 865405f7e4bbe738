"""Readable names for rule values, made from the parts of their keys. An unknown part shows as it is."""

from typing import Any

from sequelae.i18n import N_, _
from sequelae.rules.game import AnyGame
from sequelae.rules.vocabulary import DAMAGE_TYPES, GRADES, LOCATIONS
from sequelae.text import capitalised

SEPARATOR = " › "

# By part; by `table.part` where a part means something else in that table.
_PARTS = {
    "round_seconds": N_("seconds in a round"),
    "calendar": N_("calendar"),
    "calendar.start": N_("date of the first day"),
    "locations": N_("location roll"),
    "arm": N_("arm"),
    "leg": N_("leg"),
    "armour": N_("armour"),
    "only_best_counts": N_("only the best piece counts"),
    "waking": N_("waking"),
    "dice": N_("dice"),
    "waking.minutes": N_("minutes for each point rolled"),
    "exposure": N_("exposure"),
    "cold_seconds": N_("seconds between strikes of cold"),
    "duration_dice": N_("strikes of acid or unfed fire"),
    "most_strikes": N_("most strikes"),
    "heart": N_("heart"),
    "seconds_to_death": N_("seconds from stopping to death"),
    "retry_seconds": N_("seconds between two revivals"),
    "modifiers": N_("modifier"),
    "per_endurance": N_("chance per point of Endurance"),
    "per_modifier": N_("chance per point of modifier"),
    "afflictions": N_("after-effects"),
    "slowdown": N_("slowdown from a complication"),
    "scar_from": N_("a burn scars from"),
    "tests": N_("test rolls"),
    "minimum_chance": N_("lowest chance"),
    "always_succeeds": N_("always succeeds up to"),
    "attacks": N_("attack"),
    "type": N_("damage type"),
    "stunning": N_("stunning"),
    "hit": N_("hits"),
    "default_chance": N_("chance if none is given"),
    "burst": N_("damage added by a burst"),
    "stun_percent": N_("% to stun, per gravity"),
    "gravity_at_least_one": N_("gravity is at least 1"),
    "gravity_modifiers": N_("gravity modifier"),
    "gravity": N_("gravity"),
    "penalty": N_("penalty"),
    "delay": N_("delay, times a d6"),
    "unconscious": N_("unconscious %"),
    "worsen": N_("worsen %"),
    "risk": N_("risk %"),
    "death": N_("death %"),
    "grades": N_("grade"),
    "checks": N_("checks"),
    "always_roll_delay": N_("always roll the delay"),
    "aid": N_("first aid"),
    "minutes_per_gravity": N_("minutes per gravity"),
    "medikit_step": N_("skill per level of medikit"),
    "special_risk": N_("risk after a special success"),
    "conditions": N_("conditions"),
    "hygiene": N_("hygiene"),
    "equipment": N_("equipment"),
    "healing": N_("healing"),
    "days": N_("days"),
    "endurance_above": N_("faster above Endurance"),
    "percent_per_endurance": N_("% faster per point of Endurance"),
    "most_percent": N_("% faster at most"),
    "untreated_per_endurance": N_("untreated chance per Endurance"),
    "period_times_gravity": N_("period times gravity"),
    "untreated_never_worsens": N_("never worse without care"),
    "recovery": N_("points a night"),
    "fall": N_("fall"),
    "damage_per_metre": N_("damage per metre"),
    "dice_per_metre": N_("dice per metre"),
    "surgery": N_("surgery"),
    "per_gravity": N_("modifier per gravity"),
    "alone": N_("with no assistants"),
    "sheet": N_("sheet"),
    "sheet.default": N_("characteristic if none is given"),
    "vigour": N_("vigour"),
    "points": N_("points"),
    "grades.points": N_("points lost at once"),
    "power": N_("power"),
    "blows": N_("blows"),
    "power_percent": N_("% of power"),
    "protection_against_hands": N_("protection against bare hands, times"),
    "thresholds": N_("thresholds"),
    "knocks_out_from": N_("knocks out from"),
    "frozen_breaks_as": N_("a frozen part breaks as"),
    "crushing_kills_from": N_("crushing kills from"),
    "effort_spares_percent": N_("% left that effort spares"),
    "enabled": N_("in use"),
    "up_to": N_("up to, in % of vigour"),
    "loss": N_("regular loss"),
    "loss_seconds": N_("seconds between losses"),
    "stabilising": N_("stabilising"),
    "grades.days": N_("days to heal"),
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
    "covers": N_("covers"),
    "protection": N_("protection"),
    "against": N_("against"),
    "options": N_("figures"),
    "origin": N_("origin"),
}

# By key, or by its last part.
_ABOUT = {
    "only_best_counts": N_("Yes: only the best piece worn on a location protects it. No: the pieces add up."),
    "gravity_at_least_one": N_("Yes: any loss beyond the points left is a critical, even on a limb."),
    "always_roll_delay": N_("Yes: a new delay is rolled after each check. No: only when the gravity changes."),
    "period_times_gravity": N_("Yes: the time between two healing rolls is multiplied by the gravity."),
    "untreated_never_worsens": N_("Yes: without care, a special failure to heal no longer raises the gravity."),
    "stunning": N_("Yes: this attack always does stunning damage."),
    "enabled": N_("Yes: wounds can have this sixth grade, between light and serious."),
    "cosmetic": N_("Yes: this sequela is meant to have no effect on the sheet."),
    "minimum_chance": N_("No chance is lower than this. At 0, there is no lowest chance."),
    "calendar.start": N_("A date, as YYYY-MM-DD. If it is empty, days are simply numbered."),
    "types": N_("A wound of one of these types can draw it. With none, it is out of use."),
    "grades.severe": N_("The gravity from which a wound has this grade."),
    "grades.critical": N_("The gravity from which a wound has this grade."),
}


def about(key: str) -> str:
    """A line on what a value does, if its name is not enough."""
    return _(_ABOUT.get(key) or _ABOUT.get(key.rpartition(".")[2], ""))


def value_text(value: Any) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if value in (None, "", []):
        return "-"
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)


class RuleNames:
    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._paths: dict[str, tuple[str, ...]] = {}
        fields = (*game.weapon_fields, *game.attack_fields, *game.aid_fields, *game.care_fields)
        self._choices = {item.key: item.choices for item in fields}
        self._labels = {item.key: item.label for item in game.weapon_fields}
        any_choice = {key: label for item in fields for key, label in item.choices.items()}
        shared = LOCATIONS | DAMAGE_TYPES | GRADES
        self._words = any_choice | game.care_levels | shared
        self._blows = any_choice
        tables = game.tables
        self._entries = {
            "complications": tables.complications,
            "sequelae": tables.sequelae,
            "effects": tables.sequelae,
            "catalogue.armour": tables.catalogue.armour,
            "catalogue.weapons": tables.catalogue.weapons,
        }

    def _part(self, before: list[str], part: str) -> str:
        table, parent = (before[0], before[-1]) if before else ("", "")
        if entry := self._entries.get(".".join(before), {}).get(part):
            return str(entry.name)
        if table == "effects":
            return self._game.value_label(part)
        known = (
            self._choices.get(parent, {}).get(part)
            or (self._labels.get(part) if parent == "options" else None)
            or (self._blows.get(part) if table == "blows" else None)
            or _PARTS.get(f"{table}.{part}")
            or _PARTS.get(part)
            or self._words.get(part)
        )
        return _(known) if known else part

    def path(self, key: str) -> tuple[str, ...]:
        """A name for each part of a key."""
        if key not in self._paths:
            *before, last = key.split(".")
            name = self._part(before, last)
            above = self.path(".".join(before)) if before else ()
            self._paths[key] = (*above, capitalised(name) if not before and last in _PARTS else name)
        return self._paths[key]
