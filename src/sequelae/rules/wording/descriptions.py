"""What complications, sequelae, prostheses and conditions are called, and what they do."""

from collections.abc import Mapping
from typing import Any

from sequelae.i18n import _
from sequelae.rules.clock import format_every
from sequelae.rules.game import AnyGame
from sequelae.rules.state import Sequela
from sequelae.rules.wording.phrases import counted_points


def complication_name(game: AnyGame, key: str, own_words: str = "") -> str:
    entry = game.tables.complications.get(key)
    return own_words or (str(entry.name) if entry else _("a complication"))


def _is_no_arm_or_leg(game: AnyGame, key: str, location: str | None) -> bool:
    """The table words a lost limb for the usual body, which has no wing or tail."""
    return game.takes_limb(key) and location is not None and location not in game.tables.locations


def sequela_name(game: AnyGame, key: str, own_words: str = "", location: str | None = None) -> str:
    if not own_words and _is_no_arm_or_leg(game, key, location):
        return _("lost limb")
    entry = game.tables.sequelae.get(key)
    return own_words or (str(entry.name) if entry else _("a lasting mark"))


def sequela_description(game: AnyGame, sequela: Sequela) -> str:
    if (entry := game.tables.sequelae.get(sequela.key)) is None:
        return sequela.description
    usual = _("Only a stump is left.") if _is_no_arm_or_leg(game, sequela.key, sequela.location) else entry.description
    burn = " " + _("A burn's scar is heavy, and hard to heal.") if entry.role == "scar" else ""
    return f"{sequela.description or usual}{burn}"


def prosthesis_text(game: AnyGame, prosthesis: Mapping[str, Any]) -> str:
    """What it gives, from the fields of a `Prosthesis`."""
    numbers = "/".join(map(str, prosthesis["protection"]))
    protection = _("protection {numbers}").format(numbers=numbers) if any(prosthesis["protection"]) else ""
    return ", ".join(filter(None, [protection, effects_text(game, prosthesis["effects"])]))


def condition_name(game: AnyGame, key: str, own_words: str = "") -> str:
    preset = game.tables.condition_presets.get(key)
    return own_words or (str(preset.name) if preset else key)


def condition_text(game: AnyGame, figures: Mapping[str, Any]) -> str:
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


def effects_text(game: AnyGame, effects: Mapping[str, int]) -> str:
    return ", ".join(f"{game.value_label(key)} {value:+}" for key, value in effects.items())
