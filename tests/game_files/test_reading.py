"""A game file is refused with the key and the cause, or else it can be played."""

import random
import tomllib
from contextlib import suppress
from copy import deepcopy

import pytest

from sequelae.campaign import Campaign, actions, hit_odds, prognosis
from sequelae.errors import Refused
from sequelae.exchange.rule_files import read_game
from sequelae.i18n import speaking
from sequelae.rules.registry import game_of
from tests.game_files.conftest import SALT, SHIFT, game_in
from tests.support import play

FAULTS = {
    "grades.a = { treshold = 3 }": "grades.a.treshold: there is no such key (the nearest is “threshold”)",
    "catalogue.armour.cap = { steel = 1 }": "cap.steel: there is no such key (there are: name, covers, protection, ",
    "attributes = { grit = 2, wits = 2 }\ncombat.melee = 'brawn'": "there is no attribute “brawn” (there are: grit",
    "grade.a = { threshold = 3 }": "grade: there is no such key (the nearest is “grades”)",
    "attributes.grit = 2\ndamage.less = 'girt'": "damage.less: there is no attribute “girt” (the nearest is “grit”)",
    "damage.less = 'd6'": "damage.less: no dice are rolled for it",
    "fall.damage = \"__import__('os')\"": "fall.damage: there is no function “__import__”",
    "fall.damage = '21d6'": "fall.damage: a roll has at most 20 dice, of at most 100 sides",
    "tests.dice = 'd66'": "tests.dice: d66 is only for a table of injuries",
    "tests.roll = 'over'": "tests.target: a roll over needs the number to reach",
    "grades.a = { threshold = 3, heals = '2d6h' }": "grades.a.heals: “2d6h” could be dice or days",
    "grades.a = { threshold = 3, heals = 10 }": "grades.a.heals: “10” is not a time",
    "grades = { a = { threshold = 3 }, b = { threshold = 3 } }": "grades.b.threshold: it must be above",
    "condition_presets.dazed.lasts = '1d6 rounds'": "condition_presets.dazed.lasts: it must be a fixed time",
    "types.cut.armour = 'steel'": "types.cut.armour: “steel” is not one of armour, none",
    "locations = { dice = 'd6', head = [1, 5] }": "locations: a roll of 6 must give exactly one location",
    "injuries.t.rows.a.roll = [11, 65]": "injuries.t: no row has a roll of 66",
    "injuries.t.rows = { a.roll = [11, 35], b.roll = [35, 66] }": "injuries.t: a roll of 35 is in several rows: a, b",
    "tests.dice = 'd1000'": "tests.dice: a roll has at most 20 dice, of at most 100 sides",
    "locations = { dice = 'd66', head = [11, 66] }": "locations.dice: d66 is only for a table of injuries",
    "locations.torso = [1, 100]": "locations.torso: give its part under [anatomy]",
    "grades.a = { threshold = 3, heals = '2-4 days' }": "grades.a.heals: “2-4” is a range",
    "grades.a.threshold = '3–5'": "grades.a.threshold: “3-5” is a range",
    "[attributes]\nwits = 3\ninitiative = 'wits'": "attributes.initiative: it goes above the first [table]",
    "[attributes]\nround_seconds = 10": "attributes.round_seconds: it goes above the first [table]",
    "attributes.wits = '10'": "attributes.wits: it must be a table",
    "injuries.t.rows.a.roll = '11-66'": "injuries.t.rows.a.roll: it must be a list between square brackets",
    "injuries.t.rows.a.roll = [1, 2, 3]": "injuries.t.rows.a.roll: it must be a list of 2 numbers",
    "grades.a = { threshold = 1, leaves = 'scra' }": "grades.a.leaves: there is no “scra” (the nearest is “scar”)",
    "points = 12": "points: it must be a table, whose keys may be name, maximum, at_zero",
    "types = ['cut']": "types: it must be a table, like [name]",
    "tests.roll = 'above'": "tests.roll: it must be one of 'under', 'over'",
    "points.maximum = 0": "points.maximum: it must be at least 1",
    "injuries.t.rows.a.roll = [11, 67]": "injuries.t: the roll of a must be a lowest and a highest result of d66",
    "attributes.body = 3": "attributes.body: a sheet already uses that key",
    "catalogue.weapons.axe = { damage = 3, peirce = 1 }": "axe.peirce: there is no such key (the nearest is “pierce”)",
}
ROUNDS = 12
JUNK = [0, -1, 1, 7, 99_999, 1.5, True, False, "", "x", "d6", "20d100", "3 days", "none", "head", "leg", "fire", "gm"]
JUNK += ["no-points", "dead", [], [1, 1], ["head"], [[]], {}, {"name": "x"}, {"en": "x"}, {"x": {}}, "[b]{x}\x1b[2J"]


@pytest.mark.parametrize("text", FAULTS)
def test_a_fault_is_named(text):
    with pytest.raises(Refused) as refusal:
        game_in(text)
    assert FAULTS[text] in str(refusal.value)


def test_a_fault_is_named_in_french_with_its_file(tmp_path):
    (path := tmp_path / "jeu.toml").write_text("[tests]\ndise = 'd6'")
    with speaking("fr"), pytest.raises(Refused, match=r"jeu.toml : Règle tests.dise : .* proche : « dice »"):
        read_game(path)


def test_a_file_from_notepad_is_the_same_game_and_a_huge_one_is_refused(tmp_path):
    text, path = SALT.read_text(encoding="utf-8").replace("Cutlass", "Épée"), tmp_path / "mine.toml"
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    assert read_game(path).base == game_in(text).base
    path.write_text(text + "#" * 1_000_000)
    with pytest.raises(Refused, match="the limit is 1 MB"):
        read_game(path)


def test_typeset_signs_are_read_as_plain_ones_outside_strings(tmp_path):
    (path := tmp_path / "mine.toml").write_text(
        'title\xa0= « L’Écume » # A “comment\n[grades.a]\nname = "a “cut” – deep"\n'
        "threshold = 3\npenalty = −2\nheals = “2d6 days”",
        encoding="utf-8",
    )
    tables = read_game(path).tables
    row = tables.grades["a"]
    assert (tables.title, str(row.name), row.penalty, row.heals) == ("L’Écume", "a “cut” – deep", -2, "2d6 days")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("[tests]\ndice = 3d6\n", "It reads “dice = 3d6”. Text, dice and keys with accents or spaces go between"),
        ("a = { threshold = 1,\n  risk = 5 }", "It reads “a = { threshold = 1,”. What is between braces goes on one"),
        ("[aid]\n[tests]\n[aid]\n", "It reads “[aid]”. A key or a [table] is written only once"),
    ],
)
def test_what_is_not_toml_is_shown_with_its_likely_cause(tmp_path, text, advice):
    (path := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(Refused) as refusal:
        read_game(path)
    assert advice in str(refusal.value)


def _tables(table):
    yield table
    for value in table.values():
        if isinstance(value, dict) and value:
            yield from _tables(value)


def mutated(dice, file, whole):
    """With a value spoilt or dropped, or one of the whole game's written in and spoilt."""
    file = deepcopy(file)
    if dice.random() < 0.3:
        key = dice.choice(list(whole))
        file[key] = deepcopy(whole[key])
    table = dice.choice(list(_tables(file))[: dice.choice([12, 99])])
    key = dice.choice(list(table))
    if dice.random() < 0.3:
        del table[key]
    else:
        alike = [junk for junk in JUNK if type(junk) is type(table[key])]
        table[key] = deepcopy(dice.choice(alike if dice.random() < 0.5 else JUNK))
    return file


def play_through(campaign, dice):
    game = campaign.game
    for name in ("Ana", "Bo"):
        play(campaign, actions.AddCharacter(name, {}))
    kind, place = dice.choice(list(game.harm.types)), dice.choice(list(game.anatomy.body().locations))
    blow = actions.Hit(["Ana"], {"damage": "3d6", "type": kind}, "Bo")
    assert 0 <= hit_odds(campaign.views, blow)["Ana"].death <= 1
    assert campaign.views.explain_hit(blow)["Ana"]
    play(campaign, blow)
    for action in (
        actions.Attack(["Bo"], {"damage": 9, "skill": 99}, "Ana", defend="dodge"),
        actions.Expose("Bo", kind, 4, place),
        actions.GiveAid("Ana", None, {"skill": 60}, wait=True),
        actions.Fall("Ana", 7),
        actions.Advance("20w", risks=None),
    ):
        prognosis(campaign.views, "Ana")
        with suppress(Refused):
            play(campaign, action)
    assert campaign.views.table().clock >= 20 * 7 * 86_400
    assert campaign.views.catalogue()
    assert campaign.check() == []


@pytest.mark.parametrize("example", [SALT, SHIFT], ids=lambda path: path.stem)
def test_a_spoilt_file_is_refused_or_playable(example, tmp_path):
    dice, file, played = random.Random(16), tomllib.loads(example.read_text(encoding="utf-8")), 0
    whole = {key: value for key, value in game_of(file).base.items() if key != "origins"}
    for number in range(ROUNDS):
        try:
            game = game_of({"title": "Mine"} | mutated(dice, file, whole))
        except Refused as refusal:
            assert str(refusal).startswith("Rule ")  # noqa: PT017
            continue
        with Campaign.create(tmp_path / f"{number}.sequelae", game, seed=number) as campaign:
            play_through(campaign, dice)
        played += 1
    assert 0 < played < ROUNDS
