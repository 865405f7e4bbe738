"""The tables that we wrote ourselves: complications, sequelae and the starter catalogue."""

from itertools import product

import pytest

from sequelae.campaign import actions as a
from sequelae.rules.body import PARTS
from sequelae.rules.vocabulary import GRADES, SKILLS
from sequelae.rules.wounds import suited
from tests.rules.bench import DAMAGE_TYPES, Bench, Fer, shipped
from tests.rules.stories import GAMES, SHEETS

VITAL = {"endurance", "endurance_bonus", "points", "re", "sa", "vo", "vigour", "recovery"}


@pytest.fixture(params=GAMES)
def game(request):
    return shipped(request.param)


def test_there_are_enough_complications_and_sequelae(game):
    for kind in DAMAGE_TYPES:
        assert sum(kind in row.types for row in game.tables.complications.values()) >= 3
    drawn = [row for row in game.tables.sequelae.values() if row.role == "drawn"]
    assert len(drawn) >= 48
    assert {part for row in drawn for part in row.parts} == {"head", "trunk", "arm", "leg", "wing", "tail"}


def test_every_wound_can_draw_and_every_entry_can_be_drawn(game):
    for table in (game.tables.complications, game.tables.sequelae):
        draws = [suited(table, *wound) for wound in product(PARTS, DAMAGE_TYPES, GRADES)]
        assert all(draws)
        assert set().union(*draws) == {key for key, row in table.items() if row.role == "drawn"}


def test_the_tables_are_true_to_the_damage_types(game):
    sequelae, complications = game.tables.sequelae, game.tables.complications
    for row in sequelae.values():
        assert "piercing" not in row.types or not any(word in row.name.en for word in ("severed", "amputated"))
    assert any(key.startswith("amputated") for key in suited(sequelae, "arm", "cold", "severe"))
    assert "badly-set-leg" in suited(sequelae, "leg", "blunt", "severe")
    assert any("cold" in row.types and "dead" in f"{row.name} {row.description}" for row in complications.values())


def test_effects_name_real_values_and_spare_what_wounds_depend_on(game):
    known = {field.key for field in game.sheet.fields} | set(SKILLS)
    for effects in game.tables.effects.values():
        assert effects
        assert set(effects) <= known - VITAL
        assert all(value < 0 for value in effects.values())


def test_a_sequela_has_an_effect_unless_it_is_cosmetic(game):
    assert set(game.tables.effects) == {key for key, row in game.tables.sequelae.items() if not row.cosmetic}


def test_the_lowest_and_highest_faces_draw_the_first_and_last_entries():
    keys = suited(Fer().game.tables.complications, "trunk", "slashing", "serious")
    for face, key in ((1, keys[0]), (100, keys[-1])):
        assert Fer().enter("serious").aid(f"aid=2 complication=1 complication-table={face}").wound.complication == key


def test_every_starter_weapon_hurts_and_every_starter_piece_protects(game):
    def bench():
        return Bench(game.id).add("Ada", **SHEETS[game.id]).add("Bo", **SHEETS[game.id])

    for key in game.tables.catalogue.weapons:
        t = bench().do(a.CopyGear("weapons", None, key, "Bo"))
        t.do(a.Hit(["Ada"], attacker="Bo", weapon=t["Bo"].weapons[0].id), "damage=5" if game.id == "silicium" else "")
        assert t.ada.points < game.sheet.max_points(t.ada), key
    for key, piece in game.tables.catalogue.armour.items():
        t = bench().do(a.CopyGear("armour", None, key, "Ada"))
        totals = [game.armour.protection(t.ada, piece.covers[0], column).total for column in game.armour.columns]
        assert totals == piece.protection != [0, 0, 0], key


def test_the_printed_weapons():
    weapons = shipped("fer-et-verbe").tables.catalogue.weapons.values()
    printed = {
        row.name.en.lower(): tuple(row.options[key] for key in ("type", "fixed", "variable"))
        for row in weapons
        if row.origin == "printed"
    }
    assert printed == {"short sword": ("piercing", 4, 3), "fist": ("blunt", 1, 1), "kick": ("blunt", 2, 1.5)}
