"""The typed options of each game have the keys of the fields that fill them."""

import pytest

from sequelae.rules.games.any_game import fields as any_game
from sequelae.rules.games.fer_et_verbe import fields as fer_et_verbe
from sequelae.rules.games.fer_et_verbe.game import FerEtVerbe
from sequelae.rules.games.silicium import fields as silicium
from sequelae.rules.games.silicium.game import Silicium
from sequelae.rules.options import RollOptions, WeaponOptions

FILE_WOUND = (any_game.GRADE, any_game.INJURY, *any_game.BY_HAND)
SET_BY_THE_RULES = {"unparried"}


@pytest.mark.parametrize(
    ("options", "fields"),
    [
        (WeaponOptions, silicium.WEAPON),
        (RollOptions, fer_et_verbe.AID),
        (silicium.BlowOptions, Silicium.combat.all_fields(Silicium().harm)),
        (silicium.MedicOptions, (*silicium.AID, *silicium.SURGERY)),
        (silicium.WoundOptions, silicium.WOUND),
        (fer_et_verbe.BlowOptions, (*fer_et_verbe.WEAPON, *fer_et_verbe.ATTACK)),
        (fer_et_verbe.WoundOptions, FerEtVerbe().wounds.fields()),
        (any_game.WoundOptions, FILE_WOUND),
        (any_game.BlowOptions, (*any_game.WEAPON, any_game.BONUS, *FILE_WOUND)),
    ],
)
def test_every_option_is_the_key_of_a_field(options, fields):
    keys = {name.removesuffix("_") for name in options.__struct_fields__} - SET_BY_THE_RULES
    assert keys <= {field.key for field in fields}


def test_options_keep_a_zero_and_take_defaults_for_what_is_empty():
    options = silicium.BlowOptions.of({"with": "bow", "skill": 0, "aim": None, "other": 1})
    assert (options.with_, options.skill, options.aim, options.range) == ("bow", 0, 0, None)
