"""What complications, sequelae, prostheses and conditions are called, and what they do."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Protocol

from sequelae.i18n import _, format_number, labelled
from sequelae.rules.body import LIMBS, Body
from sequelae.rules.clock import format_duration, format_every
from sequelae.rules.fields import Field, OptionValue
from sequelae.rules.game import Game
from sequelae.rules.raw_tables import shipped, table_at
from sequelae.rules.state import Prosthesis, Sequela
from sequelae.rules.tables import Affliction, Words
from sequelae.rules.wording.phrases import counted_points, covers_text, joined

_OTHER_LIMBS = Path(__file__).with_name("other_limbs.toml")


def complication_name(game: Game, key: str, own_words: str = "") -> str:
    """Return the GM's own words for a complication, or else its name in the rule table."""
    entry = game.tables.complications.get(key)
    return own_words or (str(entry.name) if entry else _("a complication"))


def remedy_name(game: Game, key: str, own_words: str = "") -> str:
    """Return what a doctor does about a complication, as in `drain the abscess`."""
    entry = game.tables.complications.get(key)
    if entry and entry.remedy_name and not own_words:
        return str(entry.remedy_name)
    return _("treat the complication ({complication})").format(complication=complication_name(game, key, own_words))


def place_name(game: Game, key: str) -> str:
    """Return the name of a place of care, or its key if a house rule has since removed it."""
    place = game.tables.places.get(key)
    return str(place.name) if place else key


def is_other_limb(game: Game, location: str | None) -> bool:
    """Say whether a location is a limb that a human does not have, such as a foreleg or a wing."""
    human = ("arm", "arms", "right-arm", "left-arm", "leg", "legs", "right-leg", "left-leg")
    return game.anatomy.part_of(location or "") in LIMBS and location not in human


def sequela_entry(game: Game, key: str, location: str | None) -> Affliction | None:
    """Return a sequela's row of the rule table, reworded if the location is a limb that humans lack.

    Words that the campaign's house rules have changed are never replaced.
    """
    entry: Affliction | None = game.tables.sequelae.get(key)
    if entry is None or not is_other_limb(game, location):
        return entry
    alternatives = table_at(shipped(_OTHER_LIMBS), key).items()
    reworded = {
        name: Words.model_validate(words)
        for name, words in alternatives
        if game.origin(f"sequelae.{key}.{name}") == "house"
    }
    return entry.model_copy(update=reworded)


def sequelae_at(game: Game, location: str) -> dict[str, Affliction]:
    """Return the rows of the sequelae that a location can have, by key."""
    entries = ((key, sequela_entry(game, key, location)) for key in game.tables.sequelae)
    return {key: entry for key, entry in entries if entry and game.anatomy.part_of(location) in entry.parts}


def sequela_name(game: Game, key: str, own_words: str, location: str) -> str:
    """Return the GM's own words for a sequela, or else its name in the rule table."""
    entry = sequela_entry(game, key, location)
    return own_words or (str(entry.name) if entry else _("a lasting mark"))


def sequela_description(game: Game, sequela: Sequela) -> str:
    """Return the GM's own description of a sequela, or else that of the rule table."""
    if (entry := sequela_entry(game, sequela.key, sequela.location)) is None:
        return sequela.description
    is_from_a_burn = entry.role == "scar" and "slashing" not in entry.types  # In some games, any wound can scar.
    burn = " " + _("A burn's scar is heavy, and hard to heal.") if is_from_a_burn else ""
    return f"{sequela.description or entry.description}{burn}"


def prosthesis_text(game: Game, prosthesis: Prosthesis) -> str:
    """Say what a prosthesis gives: its protection and its effects."""
    numbers = "/".join(map(str, prosthesis.protection))
    protection = _("protection {numbers}").format(numbers=numbers) if any(prosthesis.protection) else ""
    return ", ".join(filter(None, [protection, effects_text(game, prosthesis.effects)]))


def condition_name(game: Game, key: str, own_words: str = "") -> str:
    """Return the GM's own words for a condition, or else the name of its preset."""
    preset = game.tables.condition_presets.get(key)
    return own_words or (str(preset.name) if preset else key)


class ConditionFigures(Protocol):
    """The values that say what a condition does. Both a condition and the event that begins it provide them."""

    @property
    def penalty(self) -> int: ...
    @property
    def effects(self) -> Mapping[str, int]: ...
    @property
    def loses(self) -> int: ...
    @property
    def every(self) -> int: ...
    @property
    def resist(self) -> str: ...
    @property
    def no_recovery(self) -> bool: ...
    @property
    def no_turn(self) -> bool: ...
    @property
    def no_defence(self) -> bool: ...


def condition_text(game: Game, figures: ConditionFigures) -> str:
    """Say what a condition does."""
    loss = _("loses {points} {every}")
    words = [
        _(game.words.penalty).format(penalty=f"{figures.penalty:+}") if figures.penalty else "",
        effects_text(game, figures.effects),
        loss.format(points=counted_points(figures.loses, game), every=format_every(figures.every))
        if figures.loses
        else "",
        _("until a test of {skill} succeeds").format(skill=game.sheet.label(figures.resist)) if figures.resist else "",
        _("regains no points") if figures.no_recovery else "",
        _("loses their turn") if figures.no_turn else "",
        _("cannot defend") if figures.no_defence else "",
    ]
    return ", ".join(filter(None, words))


def effects_text(game: Game, effects: Mapping[str, int]) -> str:
    """List changes to attributes and skills, as in `Dodge -10, Pistols +5`."""
    return ", ".join(f"{game.sheet.label(key)} {value:+}" for key, value in effects.items())


def options_text(fields: Iterable[Field], options: Mapping[str, object]) -> str:
    """List the options that were given, as in `Skill 65, Equipment: hospital`."""

    def worded(item: Field) -> str:
        label = _(item.label)
        value = item.show(options[item.key])
        if item.kind in ("choice", "choices"):
            return labelled(label, value)
        return label if item.kind == "flag" else f"{label} {value}"

    return ", ".join(worded(item) for item in fields if options.get(item.key, False) is not False)


class PieceFigures(Protocol):
    """The values that say what a piece of armour does. The piece, its view and the events about it all provide them."""

    @property
    def covers(self) -> Sequence[str]: ...
    @property
    def protection(self) -> Sequence[int]: ...
    @property
    def against(self) -> Mapping[str, int]: ...


def piece_text(game: Game, piece: PieceFigures, body: Body | None = None) -> str:
    """Sum a piece of armour up, as in `2/5/1, fire 2 · trunk, arms`, or in the game's own terms, as in `AC 16`."""
    if not game.armour.protects_locations:
        return game.armour.explain(piece.protection)
    extras = [f"{game.harm.type_label(key)} {number}" for key, number in piece.against.items()]
    numbers = ", ".join(["/".join(map(str, piece.protection)), *extras])
    return joined(numbers, covers_text(game, piece.covers, body))


def members_text(members: Iterable[tuple[str, int]]) -> str:
    """List the members of an encounter, each preceded by its number of copies."""
    return ", ".join(f"{number} × {name}" for name, number in members)


Changes = dict[str, list[int | float | str | bool | None]]
"""The old value and the new value of each thing that was changed, by key."""


def changes_text(changes: Changes, fields: Iterable[Field], game: Game) -> str:
    """List changes, as in `Points 7 → 9, Notes`. A key that is none of the fields is that of a skill."""
    by_key = {field.key: field for field in fields}

    def shown(key: str, value: OptionValue | None) -> str:
        if value is None or value == "":
            return "-"
        if key == "next_in" and isinstance(value, int):
            return format_duration(value)
        return by_key[key].show(value) if key in by_key else str(value)

    words = []
    for key, (old, new) in changes.items():
        field = by_key.get(key)
        label = _(field.label) if field else game.sheet.label(key)
        words.append(label if field and field.multiline else f"{label} {shown(key, old)} → {shown(key, new)}")
    return ", ".join(words)


def money_text(game: Game, amount: int) -> str:
    """Write an amount of money with the campaign's currency, as in `1,450 credits`."""
    return f"{format_number(amount)} {game.tables.possessions.currency}"


def purse_text(game: Game, name: str, money: int) -> str:
    """Say how much money a character has or, if the amount is negative, how much they owe."""
    form = _("{name} owes {money}") if money < 0 else _("{name} has {money}")
    return form.format(name=name, money=money_text(game, abs(money)))


def xp_text(amount: int) -> str:
    return _("{amount} XP").format(amount=format_number(amount))


def item_text(name: str, count: int) -> str:
    """Write an item's name, with its count unless that is 1."""
    return name if count == 1 else f"{name} × {format_number(count)}"
