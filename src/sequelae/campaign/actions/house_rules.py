"""House rules: a campaign's changes to the rule tables, and the checks that keep those changes safe."""

import json
from collections.abc import Iterable

from sequelae.campaign.actions.base import NothingChanged
from sequelae.campaign.actions.edits import Edit
from sequelae.campaign.actions.gear_values import weapon_options
from sequelae.campaign.actions.inputs import refuse_unknown_keys
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.house_rules.rule_names import SEPARATOR, RuleNames, value_text
from sequelae.errors import Refused
from sequelae.i18n import N_, _, labelled
from sequelae.rules import tracks, wounds
from sequelae.rules.events import Event, Public, Wording
from sequelae.rules.fields import RawValues, TextField, parse_values
from sequelae.rules.game import Game
from sequelae.rules.places import check_places
from sequelae.rules.raw_tables import Data, leaves, nested, table_at
from sequelae.rules.rule_uses import is_used
from sequelae.rules.state import Care
from sequelae.rules.tables import rule_refusal
from sequelae.rules.turns import round_number
from sequelae.rules.wording.phrases import joined
from sequelae.store import loading, mapping
from sequelae.text import fold_key, shortened

AFFLICTION_TABLES = ("complications", "sequelae")
MOST_CHANGES = 5_000
_MOST_RULES_TOLD = 8
_RULE_KEY = TextField("rule", N_("Rule key"), required=True, maximum=200)


def _same(first: object, second: object) -> bool:
    """Return whether two values are the same. This is stricter than `==`, for which True equals 1."""
    return repr(first) == repr(second)


def _check_value(key: str, value: object, original: object) -> None:
    """Refuse a bad key or value that the tables' own validation would let through, or would not explain."""
    _RULE_KEY.parse(key)
    table, *rest = parts = key.split(".")
    if table == "origins" or not all(parts) or "\n" in key:
        raise rule_refusal(key, _("there is no such key"))
    if table in AFFLICTION_TABLES and rest[:1] == [wounds.CUSTOM]:
        raise rule_refusal(key, _("“{text}” is kept for what is in no table").format(text=wounds.CUSTOM))
    if value is None:
        return
    numbers = original if isinstance(original, list) and original and isinstance(original[0], int) else []
    wrong_length = numbers and isinstance(value, list) and len(value) != len(numbers)
    if original == "" and not isinstance(value, str):
        raise rule_refusal(key, _("it must be one text, in quotes"))
    if wrong_length or (isinstance(original, list | str) and type(value) is not type(original)):
        example = shortened(json.dumps(original, ensure_ascii=False), 70)
        raise rule_refusal(key, _("it must be written like {example}").format(example=example))


def _check_used(game: Game, keys: Iterable[str]) -> None:
    """Refuse to set a rule that the game can never read.

    In a game file the tables decide which parts the game has, so a later change may bring any value into use.
    """
    for key in keys:
        if game.is_published and not is_used(game, key):
            raise rule_refusal(key, _("this game does not use it"))


def _check_tables(context: CampaignContext) -> None:
    """Refuse rule tables whose values are each valid, but do not fit together."""
    game = context.game
    for body in game.anatomy.bodies.values():
        for location, rolls in body.rolls.items():
            if not (rolls and body.die.gives(rolls[0]) and body.die.gives(rolls[-1])):
                cause = _("it must be a lowest and a highest roll, from {low} to {high}")
                key = f"{game.tables.ranges(body.key)[0]}.{location}"
                raise rule_refusal(key, cause.format(low=body.die.count, high=body.die.highest))
    vital = {fold_key(key) for key in (*game.sheet.vital_keys, "points")}
    for sequela, effects in game.tables.effects.items():
        if sequela not in game.tables.sequelae:
            raise rule_refusal(f"effects.{sequela}", _("there is no such sequela"))
        for key in effects:
            if fold_key(key) in vital:
                raise rule_refusal(f"effects.{sequela}.{key}", _("wounds depend on it, so no sequela may change it"))
    for key, prosthesis in game.tables.catalogue.prostheses.items():
        if touched := next((name for name in prosthesis.effects if fold_key(name) in vital), None):
            cause = _("wounds depend on it, so no prosthesis may change it")
            raise rule_refusal(f"catalogue.prostheses.{key}.effects.{touched}", cause)
    for key, weapon in game.tables.catalogue.weapons.items():
        _check_starter(context, f"catalogue.weapons.{key}.options", weapon.options)
    _check_places(context)


def _check_places(context: CampaignContext) -> None:
    """Refuse a place of care that no patient could ever be given."""
    check_places(context.game)
    for key, place in context.game.tables.places.items():
        try:
            context.game.care.check(context, Care(level=place.level, options=dict(place.options)))
        except Refused as refusal:
            raise rule_refusal(f"places.{key}", str(refusal).rstrip(".")) from None


def _check_starter(context: CampaignContext, key: str, options: RawValues) -> None:
    """Refuse a starter weapon whose options are not already in their checked form. The tables do not parse them."""
    try:
        read = weapon_options(context, options)
    except Refused as refusal:
        raise rule_refusal(key, str(refusal).rstrip(".")) from None
    for name, value in options.items():
        if value is not False and (read.get(name) != value or isinstance(read[name], bool) != isinstance(value, bool)):
            raise rule_refusal(f"{key}.{name}", _("it has the wrong form"))


def _entries(values: RawValues) -> set[tuple[str, str]]:
    """Return the table and the key of each complication and sequela that these dotted keys mention."""
    paths = (key.split(".") for key in values)
    return {(path[0], path[1]) for path in paths if path[0] in AFFLICTION_TABLES and len(path) > 2}


def _removed_but_named(context: CampaignContext, old: Data, new: Data) -> Data:
    """Return the rule values to keep for removed complications and sequelae that a sheet or the journal still uses.

    A kept entry can still be displayed. Its list of damage types is emptied, so it is never rolled again.
    """
    removed = {
        (table, key) for table, key in _entries(old) - _entries(new) if key not in table_at(context.game.base, table)
    }
    used = loading.keys_in_use(context.loader.connection) if removed else {}
    prefixes = [f"{table}.{key}." for table, key in sorted(removed) if key in used[table]]
    kept = {key: value for key, value in old.items() if key.startswith(tuple(prefixes))}
    return kept | {f"{prefix}types": [] for prefix in prefixes}


def _without_orphan_effects(game: Game, old: Data, new: Data) -> Data:
    """Return the new values without the effects of the sequelae that have been removed."""
    removed = _entries(old) - _entries(new)
    gone = tuple(
        f"effects.{key}." for table, key in removed if table == "sequelae" and key not in table_at(game.base, table)
    )
    return {key: value for key, value in new.items() if not key.startswith(gone)}


def _check_limbs(context: CampaignContext, old_game: Game) -> None:
    """Refuse to add or remove the "severed" role of a sequela that is in use.

    That role marks a lost limb, so changing it would make a character lose or regain the limb.
    """
    before = old_game.tables.sequelae
    after = context.game.tables.sequelae
    recast = [
        key for key in before if key in after and (before[key].role == "severed") != (after[key].role == "severed")
    ]
    for key in recast:
        if key in loading.keys_in_use(context.loader.connection)["sequelae"]:
            cause = _("someone has had this sequela, and would lose or regain a limb; to end its use, empty its types")
            raise rule_refusal(f"sequelae.{key}.role", cause)


def _check_bodies(context: CampaignContext, old_game: Game) -> None:
    """Refuse to remove a location from a body type that is in use, since armour and wounds refer to locations."""
    kept = {key: set(body.locations) for key, body in context.game.anatomy.bodies.items()}
    if shrunk := {key for key, body in old_game.anatomy.bodies.items() if set(body.locations) - kept.get(key, set())}:
        for row in loading.read_rows(context.loader.connection, "characters").values():
            if row["body"] in shrunk:
                raise rule_refusal(f"bodies.{row['body']}", _("{name} has this body").format(name=row["name"]))


def _check_dependencies(context: CampaignContext, old_game: Game) -> None:
    """Refuse to change a grade, a damage type or an attribute of a game file while a sheet depends on it."""
    if old_game.is_published:
        return
    tables = (loading.read_rows(context.loader.connection, name) for name in ("characters", "wounds", "weapons"))
    rows = {key: row for table in tables for key, row in table.items()}
    for character in mapping.characters_of(rows, old_game.wound_type).values():
        if key := old_game.sheet.broken_dependency(character, context.game):
            raise rule_refusal(key, _("the sheet or a wound of {name} rests on it").format(name=character.name))


def _weapon_fault(game: Game, options: RawValues) -> str | None:
    """Say why the game could not use a weapon that has these options, if it could not."""
    try:
        refuse_unknown_keys(options, game.harm.weapon_fields)
        game.harm.check_weapon(parse_values(game.harm.weapon_fields, options))
    except Refused as refusal:
        return str(refusal)
    return None


def _check_gear(context: CampaignContext, old_game: Game) -> None:
    """Refuse a change after which a weapon or a piece of armour, on a sheet or in the catalogue, would be invalid."""
    game = context.game
    message = _("After this change, “{name}” would no longer be valid. {reason}")
    # What makes a weapon valid is in the code of a published game, and in the tables of a game file.
    weapons = {} if game.is_published else loading.read_rows(context.loader.connection, "weapons")
    for weapon in mapping.weapons_of(weapons):
        reason = _weapon_fault(game, weapon.options)
        if reason and not _weapon_fault(old_game, weapon.options):
            raise Refused(message.format(name=weapon.name, reason=reason))
    removed = old_game.anatomy.locations.keys() - game.anatomy.locations.keys()
    for piece in context.world.armour:
        for location in removed.intersection(piece.covers):
            reason = _("It covers a location that would be gone: {location}.")
            reason = reason.format(location=old_game.anatomy.label(location))
            raise Refused(message.format(name=piece.name, reason=reason))


def _keep_round(context: CampaignContext, old_game: Game) -> None:
    """Keep the number of the present round when the length of a round changes."""
    length = context.game.tables.round_seconds
    if length != old_game.tables.round_seconds and (number := round_number(old_game, context.world)):
        context.world.fight_started_at = context.now - (number - 1) * length


def _load_resized(context: CampaignContext, old_game: Game) -> None:
    """Load the retired characters and templates whose maximum points change, so that their points are adjusted too."""
    absent = [*context.loader.absent("retired"), *context.loader.absent("template")]
    if all(listed.id in context.world.characters for listed in absent):
        return
    rows = loading.read_rows(context.loader.connection, "characters")
    for character in mapping.characters_of(rows, old_game.wound_type).values():
        if old_game.sheet.max_points(character) != context.game.sheet.max_points(character):
            context.loader.character(character.id)


class RulesChanged(Event):
    kind = "rules-changed"
    shown = "of the party"
    told = "never"

    changes: Public[dict[str, list[object]]]
    """The old value and the new value of each rule, by dotted key."""

    def describe(self, game: Game) -> Wording:
        names = RuleNames(game)
        changes = list(self.changes.items())
        shown = [
            labelled(SEPARATOR.join(names.path(key)), f"{value_text(old)} → {value_text(new)}")
            for key, (old, new) in changes[:_MOST_RULES_TOLD]
        ]
        return Wording(_("This table changes its rules"), joined(*shown, "…" if changes[_MOST_RULES_TOLD:] else ""))


class ChangeRules(Edit):
    """Change the house rules. The change holds from now on, and never rewrites the past."""

    kind = "rules"
    values: RawValues
    """The new values, by dotted key. None brings back the campaign's original value."""
    whole: bool = False
    """Whether `values` holds all of the house rules, so that every other rule returns to its original value."""

    def apply(self, context: CampaignContext) -> None:
        old_game = context.game
        base = dict(leaves(context.game.base))
        old = dict(leaves(context.world.overrides))
        before = base | old
        new = self._overrides(context, base, old)
        after = base | new
        changes: dict[str, list[object]] = {
            key: [before.get(key), after.get(key)] for key in old | new if not _same(old.get(key), new.get(key))
        }
        if not changes:
            raise NothingChanged()
        _check_used(old_game, (key for key in changes if key in new))
        context.world.overrides = nested(new)
        context.game = type(old_game)(old_game.base, context.world.overrides)
        if lost := new.keys() - dict(leaves(context.world.overrides)).keys():
            raise rule_refusal(min(lost), _("it cannot be both a value and a table"))
        _check_tables(context)
        _check_limbs(context, old_game)
        _check_bodies(context, old_game)
        _check_dependencies(context, old_game)
        _check_gear(context, old_game)
        _keep_round(context, old_game)
        context.record(RulesChanged(changes))
        _load_resized(context, old_game)
        for character in context.world.characters.values():
            tracks.keep_lost_points(context.game, character, old_game.sheet.max_points(character))
            if character.active:
                wounds.retime(context, character)

    def _overrides(self, context: CampaignContext, base: Data, old: Data) -> Data:
        """Return all the house rules as they will be after this action, by dotted key."""
        for key, shown in self.expected.items():
            if not _same(present := old.get(key, base.get(key)), shown):
                message = _("{field} was changed to “{value}” while you were editing. Nothing was saved.")
                raise Refused(message.format(field=key, value=shortened(str(present))), field=key)
        cleaned = self.as_stored()["values"]  # The rules must hold the same text as the stored action.
        assert isinstance(cleaned, dict)
        asked = dict(leaves(cleaned))
        for key, value in asked.items():
            if type(value) is int and isinstance(base.get(key), str) and base[key]:
                asked[key] = str(value)  # A sum such as “grit + 4” may become a plain number.
            _check_value(key, asked[key], base.get(key))
        wanted = asked if self.whole else old | asked
        new: Data = {
            key: value for key, value in wanted.items() if value is not None and not _same(value, base.get(key))
        }
        if len(new) > MOST_CHANGES:
            raise Refused(_("A table can change at most {limit} rule values.").format(limit=MOST_CHANGES))
        return _without_orphan_effects(context.game, old, new) | _removed_but_named(context, old, new)
