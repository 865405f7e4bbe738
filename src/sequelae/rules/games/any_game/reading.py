"""From a game file as a GM writes it to whole rule tables: our defaults under it, and its short forms written out.

Whatever has the wrong form is left as it is, for the shape of the tables to refuse under its key.
"""

import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any

from sequelae.i18n import _, in_every_language
from sequelae.rules.body import WHOLE
from sequelae.rules.games.any_game import amounts
from sequelae.rules.games.any_game.tables import MOST_ROWS, NO_ARMOUR, Tables
from sequelae.rules.games.common import DAMAGE_TYPES
from sequelae.rules.tables import Data, faulty, leaves, merged, read_tables, unknown, validated
from sequelae.rules.vocabulary import GRADES
from sequelae.rules.wounds import CUSTOM
from sequelae.text import is_plain

_REPLACED = re.compile(r"types|grades|care|armour\.numbers|catalogue\.\w+|(bodies\.[^.]+\.)?locations")
"""A file's own list of these takes the place of ours. Any other table adds to ours."""
_OPTIONAL = ("combat", "waking", "exposure")
_SHORT: dict[str, dict[type, str]] = {
    "attributes": {int: "default"},
    "types": {str: "armour"},
    "anatomy": {str: "part"},
}
"""What a row that is one bare value stands for."""
_AT_THE_TOP = ("title", "round_seconds", "initiative")
_PLAIN_TYPES = ("slashing", "piercing", "blunt")
_LADDER = ("light", "serious", "severe", "critical")


def shipped(name: str) -> Data:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def tables_of(file: Data, *, origin: str) -> Data:
    """Every value of the game, so that a campaign never depends on our defaults again."""
    _check_keys(file)
    file, ours = _with_location_dice(file), merged(deepcopy(read_tables()), shipped("defaults"))
    _scale_penalties(ours, file)
    if file.get("sequelae") is False:
        del ours["grades"]["critical"]["leaves"]
    data = _over(ours, deepcopy(file))
    for write_out in (_sheet, _damage, _wounds, _bodies):
        write_out(data)
    _afflictions(data, file)
    _catalogue(data, file, origin)
    written = (_written_out(key, value) for key, value in leaves(_dumped(file)))
    data["origins"] = ours["origins"] | dict.fromkeys(written, origin)
    whole: Data = _dumped(validated(Tables, data, {}).model_dump(exclude_none=True))
    return {key: whole[key] for key in dict.fromkeys([*file, *whole]) if key in whole}


def _written_out(key: str, value: Any) -> str:
    """Where a value of the file ends up. The others of its row are our defaults."""
    path = key.split(".")
    if len(path) == 2 and (short := _SHORT.get(path[0], {}).get(type(value))):
        return f"{key}.{short}"
    return ".".join(path[:3]) if key.startswith("catalogue.weapons.") else key


def _dumped(value: Any) -> Any:
    """With words that are the same in both languages as one text."""
    if not isinstance(value, dict):
        return value
    if set(value) == {"en", "fr"} and isinstance(value["en"], str) and value["en"] == value["fr"]:
        return value["en"]
    return {key: _dumped(item) for key, item in value.items()}


def _check_keys(table: Data, above: str = "") -> None:
    if len(table) > MOST_ROWS:
        raise faulty(above.rstrip("."), _("it needs from {low} to {high} entries").format(low=0, high=MOST_ROWS))
    for key, value in table.items():
        if not key or "." in key or not is_plain(key) or above + key == "origins":
            raise faulty(above + key, _("there is no such key"))
        if above.count(".") == 1 and key in _AT_THE_TOP and not isinstance(value, dict):
            is_attribute = above + key == "attributes.initiative" and not isinstance(value, str)
            if not is_attribute:
                raise faulty(above + key, _("it goes above the first [table] of the file"))
        if key == CUSTOM and above in ("complications.", "sequelae."):
            raise faulty(above + key, _("“{text}” is kept for what is in no table").format(text=CUSTOM))
        if isinstance(value, dict):
            _check_keys(value, f"{above}{key}.")


def _table(data: Any, *path: str) -> Data:
    for key in path:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}


def _with_location_dice(file: Data) -> Data:
    """`locations.dice` is that of the usual body."""
    places, body = dict(_table(file, "locations")), file.get("usual_body", "humanoid")
    if "dice" not in places or not isinstance(body, str):
        return file
    dice = _location_die("locations.dice", str(places.pop("dice")))
    return merged({"bodies": {body: {"dice": dice}}}, file | {"locations": places})


def _scale_penalties(ours: Data, file: Data) -> None:
    with suppress(ValueError):
        die = amounts.die_of(str(_table(file, "tests").get("dice", "d20")))
        for row in (*ours["grades"].values(), *ours["condition_presets"].values()):
            row["penalty"] = row.get("penalty", 0) * max(1, (die.highest - die.count + 1) // 10)


def _over(ours: Data, file: Data, above: str = "") -> Data:
    """`false` in place of a table switches it off: an entry goes, and a list is left empty."""
    data = dict(ours)
    for key, value in file.items():
        if not isinstance(ours.get(key), dict):
            data[key] = value
        elif value is False and (above or key in _OPTIONAL):
            del data[key]
        elif value is False and key in ("complications", "sequelae", "condition_presets", "catalogue"):
            data[key] = {}
        elif isinstance(value, dict) and not _REPLACED.fullmatch(above + key):
            data[key] = _over(ours[key], value, f"{above}{key}.")
        else:
            data[key] = value
    return data


def _name(key: str, ours: dict[str, str] | None = None) -> Any:
    if ours and key in ours:
        return dict(zip(("en", "fr"), in_every_language(ours[key]), strict=True))
    return re.sub("[_-]", " ", key)


def _rows(table: Data, short: dict[type, str], name: Callable[[str], Any] = _name) -> dict[str, Data]:
    """The rows that are tables, each with a name."""
    for key, row in table.items():
        row = {short[type(row)]: row} if type(row) in short else row
        table[key] = {"name": name(key)} | row if isinstance(row, dict) else row
    return {key: row for key, row in table.items() if isinstance(row, dict)}


def _range(value: Any) -> Any:
    return [value, value] if type(value) is int else value


def _sheet(data: Data) -> None:
    _rows(_table(data, "attributes"), _SHORT["attributes"], lambda key: _name(key[:1].upper() + key[1:]))
    if "initiative" in _table(data, "attributes"):
        data.setdefault("initiative", "initiative")
    _rows(_table(data, "care"), {})
    _rows(_table(data, "condition_presets"), {})


def _damage(data: Data) -> None:
    armour = _table(data, "armour")
    if isinstance(names := armour.get("numbers"), list) and all(isinstance(name, str) for name in names):
        armour["numbers"] = {name: _name(name) for name in names}
    numbers, kinds = list(_table(armour, "numbers")), {key: kind.label for key, kind in DAMAGE_TYPES.items()}
    usual = numbers[0] if numbers and _table(data, "wounds").get("when") != "gm" else NO_ARMOUR
    for key, row in _rows(_table(data, "types"), _SHORT["types"], lambda key: _name(key, kinds)).items():
        row.setdefault("armour", key if key in numbers else usual)
        if key in DAMAGE_TYPES:
            row.setdefault("like", key)


def _wounds(data: Data) -> None:
    grades = _rows(_table(data, "grades"), {}, lambda key: _name(key, GRADES))
    for index, (key, row) in enumerate(grades.items()):
        rung = round(index * (len(_LADDER) - 1) / (len(grades) - 1)) if len(grades) > 1 else 1
        row.setdefault("like", key if key in GRADES else _LADDER[rung])
    for table in _table(data, "injuries").values():
        for row in _rows(_table(table, "rows"), {}).values():
            if "roll" in row:
                row["roll"] = _range(row["roll"])


def _location_die(key: str, text: str) -> str:
    """Checked before the locations are, which must cover it."""
    try:
        return str(amounts.die_of(text))
    except ValueError as error:
        raise faulty(key, str(error)) from None


def _bodies(data: Data) -> None:
    _rows(_table(data, "anatomy"), _SHORT["anatomy"])
    bodies = {f"bodies.{key}.": body for key, body in _rows(_table(data, "bodies"), {}).items()}
    for above, holder in ({"": data} | bodies).items():
        places = _table(holder, "locations")
        for key in (key for key in places if key not in _table(data, "anatomy")):
            cause = _('give its part under [anatomy], like {text} = "trunk", or use one of our locations')
            raise faulty(f"{above}locations.{key}", unknown(key, _table(data, "anatomy"), cause))
        if above and isinstance(holder.get("dice"), str):
            holder["dice"] = _location_die(f"{above}dice", holder["dice"])
        places.update({key: _range(rolls) for key, rolls in places.items()})


def _afflictions(data: Data, file: Data) -> None:
    """Each of ours goes to the types that are like its own, and is dropped if there is none."""
    likes = {key: _table(row).get("like") for key, row in _table(data, "types").items()}
    for name in ("complications", "sequelae"):
        for key, row in _rows(table := _table(data, name), {}).items():
            row.setdefault("description", row["name"])
            if "types" not in row:
                row["types"] = list(likes)
            elif row["types"] and "types" not in _table(file, name, key):
                theirs = row["types"]
                plain = any(kind in theirs for kind in _PLAIN_TYPES)
                row["types"] = [kind for kind, like in likes.items() if (like in theirs if like else plain)]
                if not row["types"]:
                    del table[key]


def _covered(data: Data, words: list[Any]) -> list[Any]:
    """A word may be a location, a group such as `arms`, or `all`."""
    body = _table(data, "bodies", str(data.get("usual_body")), "locations") or _table(data, "locations")
    groups = {place: (WHOLE, _table(data, "anatomy", place, "group").get("en")) for place in body}
    return [place for word in words for place in [key for key in body if word in groups[key]] or [word]]


def _catalogue(data: Data, file: Data, origin: str) -> None:
    count = len(_table(data, "armour", "numbers"))
    for shelf, short in (("armour", "protection"), ("weapons", "damage"), ("prostheses", "protection")):
        rows = _rows(_table(data, "catalogue", shelf), {int: short, str: short, list: short})
        for key, row in rows.items():
            if shelf == "weapons":
                options = {name: row.pop(name) for name in list(row) if name not in ("name", "options")}
                if type(options.get("damage")) is int:
                    options["damage"] = str(options["damage"])
                row.setdefault("options", {})
                row["options"] = options | row["options"] if isinstance(row["options"], dict) else row["options"]
            elif type(figure := row.get("protection", 0)) is int:
                row["protection"] = [figure] * count
            if shelf == "armour" and isinstance(covers := row.get("covers", WHOLE), list | str):
                row["covers"] = _covered(data, covers if isinstance(covers, list) else [covers])
            if shelf != "prostheses" and key in _table(file, "catalogue", shelf):
                row["origin"] = origin
