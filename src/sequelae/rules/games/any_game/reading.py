"""Turn a game file, as a GM writes it, into complete rule tables: add the defaults and expand the short forms.

A value that has the wrong form is left as it is, so that the schema refuses it under its own key.
"""

import re
import tomllib
from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

from pydantic import JsonValue

from sequelae.i18n import _, in_every_language
from sequelae.rules.body import WHOLE
from sequelae.rules.games.any_game import amounts
from sequelae.rules.games.any_game.tables import NO_ARMOUR, Tables
from sequelae.rules.games.any_game.value_types import MOST_ROWS
from sequelae.rules.games.common import DAMAGE_TYPES
from sequelae.rules.raw_tables import Data, leaves, list_at, merged, read_tables, table_at
from sequelae.rules.tables import rule_refusal, validated, with_suggestion
from sequelae.rules.vocabulary import GRADES
from sequelae.rules.wounds import CUSTOM
from sequelae.text import is_plain

_REPLACED = re.compile(
    r"types|grades|care|armour\.numbers|catalogue\.\w+|condition_presets\.stunned|(bodies\.[^.]+\.)?locations"
)
"""The tables that a file replaces whole. Any other table of the file is merged over the defaults.

Game files that are older than the `stunned` preset may have their own, which must not gain its lost turn and defence.
"""
_OPTIONAL = ("combat", "waking", "exposure")
_SHORT: dict[str, dict[type, str]] = {
    "attributes": {int: "default"},
    "tracks": {int: "maximum", str: "maximum"},
    "types": {str: "armour"},
    "anatomy": {str: "part"},
}
"""The key that is implied when a row is written as a single value, by table name and then by the value's type."""
_AT_THE_TOP = ("title", "round_seconds", "initiative")
_PLAIN_TYPES = ("slashing", "piercing", "blunt")
_LADDER = ("light", "serious", "severe", "critical")


def shipped(name: str) -> Data:
    """Return the content of one of the TOML files in this folder."""
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def tables_of(file: Data, *, origin: str) -> Data:
    """Return the game's complete rule tables, with every default filled in.

    A campaign stores these, so later changes to the defaults do not affect it. `origin` is recorded as the origin of
    each value that the file sets.
    """
    _check_keys(file)
    file = _with_location_dice(file)
    defaults = merged(deepcopy(read_tables()), shipped("defaults"))
    _scale_penalties(defaults, file)
    if file.get("sequelae") is False:
        del table_at(defaults, "grades", "critical")["leaves"]
    data = _over_defaults(defaults, deepcopy(file))
    for expand in (_expand_sheet, _expand_damage, _expand_wounds, _expand_bodies):
        expand(data)
    _expand_afflictions(data, file)
    _expand_catalogue(data, file, origin)
    written = (_expanded_key(key, value) for key, value in leaves(_with_shared_words(file)))
    data["origins"] = table_at(defaults, "origins") | dict.fromkeys(written, origin)
    whole = _with_shared_words(validated(Tables, data, {}).model_dump(exclude_none=True))
    return {key: whole[key] for key in dict.fromkeys([*file, *whole]) if key in whole}


def _expanded_key(key: str, value: JsonValue) -> str:
    """Return the key that a value of the file has once short forms are expanded."""
    path = key.split(".")
    if len(path) == 2 and (short := _SHORT.get(path[0], {}).get(type(value))):
        return f"{key}.{short}"
    return ".".join(path[:3]) if key.startswith("catalogue.weapons.") else key


def _with_shared_words(table: Data) -> Data:
    """Return a copy in which each text that is the same in both languages is a single string."""
    copy = dict(table)
    for key, value in table.items():
        if isinstance(value, dict):
            is_shared = set(value) == {"en", "fr"} and isinstance(value["en"], str) and value["en"] == value["fr"]
            copy[key] = value["en"] if is_shared else _with_shared_words(value)
    return copy


def _check_keys(table: Data, above: str = "") -> None:
    """Refuse keys that are malformed, reserved or misplaced, and tables that are too large."""
    if len(table) > MOST_ROWS:
        raise rule_refusal(above.rstrip("."), _("it needs from {low} to {high} entries").format(low=0, high=MOST_ROWS))
    for key, value in table.items():
        if not key or "." in key or not is_plain(key) or above + key == "origins":
            raise rule_refusal(above + key, _("there is no such key"))
        if above.count(".") == 1 and key in _AT_THE_TOP and not isinstance(value, dict):
            is_attribute = above + key == "attributes.initiative" and not isinstance(value, str)
            if not is_attribute:
                raise rule_refusal(above + key, _("it goes above the first [table] of the file"))
        if key == CUSTOM and above in ("complications.", "sequelae."):
            raise rule_refusal(above + key, _("“{text}” is kept for what is in no table").format(text=CUSTOM))
        if isinstance(value, dict):
            _check_keys(value, f"{above}{key}.")


def _with_location_dice(file: Data) -> Data:
    """Return the file with `locations.dice` moved to where the usual body keeps its dice."""
    places = dict(table_at(file, "locations"))
    body = file.get("usual_body", "humanoid")
    if "dice" not in places or not isinstance(body, str):
        return file
    dice = _location_die("locations.dice", str(places.pop("dice")))
    return merged({"bodies": {body: {"dice": dice}}}, file | {"locations": places})


def _scale_penalties(defaults: Data, file: Data) -> None:
    """Multiply the default penalties, and a supply's bonus, to suit the range of the file's dice for tests."""
    with suppress(ValueError):
        die = amounts.die_or_pool(str(table_at(file, "tests").get("dice", "d20")))
        counts_dice = table_at(file, "tests").get("roll") == "pool"
        factor = 1 if counts_dice else max(1, (die.highest - die.lowest + 1) // 10)
        for row in (*table_at(defaults, "grades").values(), *table_at(defaults, "condition_presets").values()):
            if isinstance(row, dict) and isinstance(penalty := row.get("penalty", 0), int):
                row["penalty"] = penalty * factor
        afflictions = table_at(defaults, "afflictions")
        if isinstance(bonus := afflictions["supply_bonus"], int):
            afflictions["supply_bonus"] = bonus * factor


def _over_defaults(defaults: Data, file: Data, above: str = "") -> Data:
    """Return the file merged over the defaults. A table that is `false` is switched off, by removing or emptying it."""
    data = dict(defaults)
    for key, value in file.items():
        if not isinstance(defaults.get(key), dict):
            data[key] = value
        elif value is False and (above or key in _OPTIONAL):
            del data[key]
        elif value is False and key in ("complications", "sequelae", "condition_presets", "catalogue"):
            data[key] = {}
        elif isinstance(value, dict) and not _REPLACED.fullmatch(above + key):
            data[key] = _over_defaults(table_at(defaults, key), value, f"{above}{key}.")
        else:
            data[key] = value
    return data


def _default_name(key: str, labels: Mapping[str, str] | None = None) -> JsonValue:
    """Return the name of a row that gives none: its label in both languages if it has one, or else its key."""
    if labels and key in labels:
        return dict(zip(("en", "fr"), in_every_language(labels[key]), strict=True))
    return re.sub("[_-]", " ", key)


def _expand_rows(
    table: Data, short: dict[type, str], name: Callable[[str], JsonValue] = _default_name
) -> dict[str, Data]:
    """Expand a table's short rows in place and give each row a name. Return the rows that are now tables."""
    rows: dict[str, Data] = {}
    for key, row in table.items():
        if type(row) in short:
            row = {short[type(row)]: row}
        if isinstance(row, dict):
            rows[key] = {"name": name(key), **row}
    table.update(rows)
    return rows


def _range(value: JsonValue) -> JsonValue:
    """Expand a single roll into a lowest and a highest roll."""
    return [value, value] if type(value) is int else value


def _expand_sheet(data: Data) -> None:
    for name in ("attributes", "tracks"):
        _expand_rows(table_at(data, name), _SHORT[name], lambda key: _default_name(key[:1].upper() + key[1:]))
    if "initiative" in table_at(data, "attributes"):
        data.setdefault("initiative", "initiative")
    _expand_rows(table_at(data, "care"), {})
    _expand_rows(table_at(data, "places"), {})
    _expand_rows(table_at(data, "condition_presets"), {})


def _expand_damage(data: Data) -> None:
    armour = table_at(data, "armour")
    if isinstance(names := armour.get("numbers"), list) and all(isinstance(name, str) for name in names):
        armour["numbers"] = {name: _default_name(name) for name in map(str, names)}
    numbers = list(table_at(armour, "numbers"))
    kinds = {key: kind.label for key, kind in DAMAGE_TYPES.items()}
    usual = numbers[0] if numbers and table_at(data, "wounds").get("when") != "gm" else NO_ARMOUR
    for key, row in _expand_rows(
        table_at(data, "types"), _SHORT["types"], lambda key: _default_name(key, kinds)
    ).items():
        row.setdefault("armour", key if key in numbers else usual)
        if key in DAMAGE_TYPES:
            row.setdefault("like", key)


def _expand_wounds(data: Data) -> None:
    grades = _expand_rows(table_at(data, "grades"), {}, lambda key: _default_name(key, GRADES))
    for index, (key, row) in enumerate(grades.items()):
        rung = round(index * (len(_LADDER) - 1) / (len(grades) - 1)) if len(grades) > 1 else 1
        row.setdefault("like", key if key in GRADES else _LADDER[rung])
    for table in table_at(data, "injuries").values():
        for row in _expand_rows(table_at(table, "rows"), {}).values():
            if "roll" in row:
                row["roll"] = _range(row["roll"])


def _location_die(key: str, text: str) -> str:
    """Return a body's dice in their standard form, or refuse. This comes first, since the locations must cover them."""
    try:
        return str(amounts.die_of(text))
    except ValueError as error:
        raise rule_refusal(key, str(error)) from None


def _expand_bodies(data: Data) -> None:
    _expand_rows(table_at(data, "anatomy"), _SHORT["anatomy"])
    bodies = {f"bodies.{key}.": body for key, body in _expand_rows(table_at(data, "bodies"), {}).items()}
    for above, holder in ({"": data} | bodies).items():
        places = table_at(holder, "locations")
        for key in (key for key in places if key not in table_at(data, "anatomy")):
            cause = _('give its part under [anatomy], like {text} = "trunk", or use one of our locations')
            raise rule_refusal(f"{above}locations.{key}", with_suggestion(key, table_at(data, "anatomy"), cause))
        if above and isinstance(dice := holder.get("dice"), str):
            holder["dice"] = _location_die(f"{above}dice", dice)
        places.update({key: _range(rolls) for key, rolls in places.items()})


def _expand_afflictions(data: Data, file: Data) -> None:
    """Adapt the built-in complications and sequelae to the game file's damage types.

    Each one applies to the file's types whose `like` key names one of its built-in types. If there is no such type, the
    complication or sequela is dropped.
    """
    likes = {key: table_at(row).get("like") for key, row in table_at(data, "types").items()}
    for name in ("complications", "sequelae"):
        for key, row in _expand_rows(table := table_at(data, name), {}).items():
            row.setdefault("description", row["name"])
            if "types" not in row:
                row["types"] = list(likes)
            elif row["types"] and "types" not in table_at(file, name, key):
                theirs = list_at(row, "types")
                plain = any(kind in theirs for kind in _PLAIN_TYPES)
                row["types"] = [kind for kind, like in likes.items() if (like in theirs if like else plain)]
                if not row["types"]:
                    del table[key]


def _covered(data: Data, words: list[JsonValue]) -> list[JsonValue]:
    """Return the locations that a list of words covers. A word is a location, a group such as `arms`, or `all`."""
    body = table_at(data, "bodies", str(data.get("usual_body")), "locations") or table_at(data, "locations")
    groups = {place: (WHOLE, table_at(data, "anatomy", place, "group").get("en")) for place in body}
    covered: list[JsonValue] = []
    for word in words:
        members = [place for place in body if word in groups[place]]
        covered += members or [word]
    return covered


def _expand_catalogue(data: Data, file: Data, origin: str) -> None:
    count = len(table_at(data, "armour", "numbers"))
    for shelf, short in (("armour", "protection"), ("weapons", "damage"), ("prostheses", "protection")):
        rows = _expand_rows(table_at(data, "catalogue", shelf), {int: short, str: short, list: short})
        for key, row in rows.items():
            if shelf == "weapons":
                options = {name: row.pop(name) for name in list(row) if name not in ("name", "options")}
                if type(options.get("damage")) is int:
                    options["damage"] = str(options["damage"])
                if isinstance(explicit := row.setdefault("options", {}), dict):
                    row["options"] = options | explicit
            elif type(figure := row.get("protection", 0)) is int:
                row["protection"] = [figure] * count
            if shelf == "armour" and isinstance(covers := row.get("covers", WHOLE), list | str):
                row["covers"] = _covered(data, covers if isinstance(covers, list) else [covers])
            if shelf != "prostheses" and key in table_at(file, "catalogue", shelf):
                row["origin"] = origin
