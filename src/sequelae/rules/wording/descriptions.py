"""What complications, sequelae, prostheses and conditions are called, and what they do."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sequelae.i18n import _
from sequelae.rules.body import LIMBS
from sequelae.rules.clock import format_every
from sequelae.rules.game import Game
from sequelae.rules.state import Sequela
from sequelae.rules.tables import Affliction, Words, shipped
from sequelae.rules.wording.phrases import counted_points

_OTHER_LIMBS = Path(__file__).with_name("other_limbs.toml")


def complication_name(game: Game, key: str, own_words: str = "") -> str:
    entry = game.tables.complications.get(key)
    return own_words or (str(entry.name) if entry else _("a complication"))


def is_other_limb(game: Game, location: str | None) -> bool:
    """Whether a location is a limb that a human does not have, such as a foreleg or a wing."""
    human = ("arm", "arms", "right-arm", "left-arm", "leg", "legs", "right-leg", "left-leg")
    return game.part_of(location or "") in LIMBS and location not in human


def sequela_entry(game: Game, key: str, location: str | None) -> Affliction | None:
    """Its row of the table, in words that are true of that location. Those that a table has changed are kept."""
    entry: Affliction | None = game.tables.sequelae.get(key)
    if entry is None or not is_other_limb(game, location):
        return entry
    others = shipped(_OTHER_LIMBS).get(key, {}).items()
    ours = {name: Words(**words) for name, words in others if game.origin(f"sequelae.{key}.{name}") == "house"}
    return entry.model_copy(update=ours)


def sequelae_at(game: Game, location: str) -> dict[str, Affliction]:
    """Those that it can have."""
    entries = ((key, sequela_entry(game, key, location)) for key in game.tables.sequelae)
    return {key: entry for key, entry in entries if entry and game.part_of(location) in entry.parts}


def sequela_name(game: Game, key: str, own_words: str, location: str) -> str:
    entry = sequela_entry(game, key, location)
    return own_words or (str(entry.name) if entry else _("a lasting mark"))


def sequela_description(game: Game, sequela: Sequela) -> str:
    if (entry := sequela_entry(game, sequela.key, sequela.location)) is None:
        return sequela.description
    burn = " " + _("A burn's scar is heavy, and hard to heal.") if entry.role == "scar" else ""
    return f"{sequela.description or entry.description}{burn}"


def prosthesis_text(game: Game, prosthesis: Mapping[str, Any]) -> str:
    """What it gives, from the fields of a `Prosthesis`."""
    numbers = "/".join(map(str, prosthesis["protection"]))
    protection = _("protection {numbers}").format(numbers=numbers) if any(prosthesis["protection"]) else ""
    return ", ".join(filter(None, [protection, effects_text(game, prosthesis["effects"])]))


def condition_name(game: Game, key: str, own_words: str = "") -> str:
    preset = game.tables.condition_presets.get(key)
    return own_words or (str(preset.name) if preset else key)


def condition_text(game: Game, figures: Mapping[str, Any]) -> str:
    """What a condition does, from the fields of a `Condition`."""
    loss = _("loses {points} {every}")
    words = [
        _("{penalty} to all tests").format(penalty=f"{figures['penalty']:+}") if figures["penalty"] else "",
        effects_text(game, figures["effects"]),
        loss.format(points=counted_points(figures["loses"], game), every=format_every(figures["every"]))
        if figures["loses"]
        else "",
        _("until a test of {skill} succeeds").format(skill=game.value_label(figures["resist"]))
        if figures["resist"]
        else "",
        _("regains no points") if figures["no_recovery"] else "",
    ]
    return ", ".join(filter(None, words))


def effects_text(game: Game, effects: Mapping[str, int]) -> str:
    return ", ".join(f"{game.value_label(key)} {value:+}" for key, value in effects.items())
