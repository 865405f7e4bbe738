"""What wounds, complications, sequelae and exposures are called, and how they look."""

from collections.abc import Mapping
from typing import Any

from sequelae.i18n import N_, _, ngettext
from sequelae.rules.body import LIMBS
from sequelae.rules.clock import format_duration
from sequelae.rules.game import AnyGame
from sequelae.rules.vocabulary import at_least

# By type: up to light, serious, severe, critical.
_LOOKS = {
    "slashing": (
        N_("a shallow cut"),
        N_("a deep cut that bleeds freely"),
        N_("a gash that reaches something vital"),
        N_("a gaping wound"),
    ),
    "piercing": (
        N_("a narrow wound, deeper than it looks"),
        N_("a deep puncture, with bleeding inside"),
        N_("a puncture that reaches an organ, with bleeding inside"),
        N_("run through, with heavy bleeding inside"),
    ),
    "blunt": (
        N_("a painful bruise"),
        N_("a sprain"),
        N_("a cracked or broken bone"),
        N_("an open fracture that bleeds"),
    ),
    "burn": (
        N_("the outer skin is burnt"),
        N_("burnt to the middle layer of the skin"),
        N_("burnt to the innermost layer of the skin"),
        N_("burnt through, and perhaps charred"),
    ),
    "cold": (
        N_("numb with cold"),
        N_("chapped, split skin"),
        N_("frostbite: without good care the tissue will die"),
        N_("frozen solid, and easily broken"),
    ),
}
_SPECIAL_LOOKS = {
    ("slashing", "arm", 3): N_("a cut deep enough to sever the limb"),
    ("slashing", "leg", 3): N_("a cut deep enough to sever the limb"),
    ("blunt", "trunk", 1): N_("heavy bruising; cracked ribs if crushed"),
    ("blunt", "head", 1): N_("heavy bruising and a wrenched neck"),
}
_SOURCE_NOTES = {
    "claws": N_("from claws, shallower than a blade's"),
    "bite": N_("from a bite, which seldom reaches organs"),
    "horns": N_("from horns, which seldom reach organs"),
    "tail": N_("from a lashing tail"),
}
_BLUNT_SOURCE_NOTES = {"bite": N_("from a crushing bite"), "horns": N_("from a head-butt")}


def wound_look(game: AnyGame, location: str, damage_type: str, grade: str, source: str | None = None) -> str:
    step = sum(at_least(grade, floor) for floor in ("serious", "severe", "critical"))
    if (looks := _LOOKS.get("burn" if game.damage_types[damage_type].scars else damage_type)) is None:
        return game.type_label(damage_type)
    look, part = looks[step], game.part_of(location)
    look = _SPECIAL_LOOKS.get((damage_type, part, step), look)
    if damage_type == "piercing" and part in LIMBS and step == 2:
        look = _LOOKS["piercing"][1]  # A limb has no organs.
    if source is None:
        return _(look)
    notes = _SOURCE_NOTES | (_BLUNT_SOURCE_NOTES if damage_type == "blunt" else {})
    return f"{_(look)} ({_(notes.get(source) or game.sources[source])})"


def complication_name(game: AnyGame, key: str, own_words: str = "") -> str:
    entry = game.tables.complications.get(key)
    return own_words or (str(entry.name) if entry else _("a complication"))


def sequela_name(game: AnyGame, key: str, own_words: str = "") -> str:
    entry = game.tables.sequelae.get(key)
    return own_words or (str(entry.name) if entry else _("a lasting mark"))


def condition_name(game: AnyGame, key: str, own_words: str = "") -> str:
    preset = game.tables.condition_presets.get(key)
    return own_words or (str(preset.name) if preset else key)


def condition_text(game: AnyGame, figures: Mapping[str, Any]) -> str:
    """What a condition does, from the fields of a `Condition`."""
    loss = ngettext("loses {loss} point every {time}", "loses {loss} points every {time}", figures["loses"])
    words = [
        _("{penalty} to all tests").format(penalty=f"{figures['penalty']:+}") if figures["penalty"] else "",
        effects_text(game, figures["effects"]),
        loss.format(loss=figures["loses"], time=format_duration(figures["every"])) if figures["loses"] else "",
        _("until a test of {skill} succeeds").format(skill=game.value_label(figures["resist"]))
        if figures["resist"]
        else "",
        _("regains no points") if figures["no_recovery"] else "",
    ]
    return ", ".join(filter(None, words))


def effects_text(game: AnyGame, effects: Mapping[str, int]) -> str:
    return ", ".join(f"{game.value_label(key)} {value:+}" for key, value in effects.items())
