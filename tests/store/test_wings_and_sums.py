"""What format 3 does to the rule tables and the points of older campaigns.

`game-file-2.sequelae` was made by the release of format 2, from this game file:

    title = "Halves"
    attributes = { con = 13, siz = 13 }
    points.maximum = "con / 2 + siz / 2"
    armour.numbers = ["steel", "shot"]
    types = { cut = { like = "slashing" }, frost = { like = "cold" } }
    anatomy.left-wing = "arm"

Bo has lost 2 points. Drake is unhurt, and has lost his tail as a `severed-leg`. The last action takes 1 point from Ana.
"""

import pytest

from sequelae.campaign import Campaign, actions
from tests.store.formats.make import DEMOS, kept
from tests.store.support import sql
from tests.support import play

GAME_FILE = "game-file-{}"


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(("name", "prosthesis"), zip(DEMOS[:2], ["carbon-wing", "canvas-wing"], strict=True))
def test_an_old_campaign_gains_the_sequelae_and_prostheses_of_wings(tmp_path, name, prosthesis, version):
    with Campaign.open(kept(name, version, tmp_path)) as campaign:
        game = campaign.game
        assert [game.anatomy.part_of(location) for location in ("left-wing", "right-wing", "tail")] == [
            "wing",
            "wing",
            "tail",
        ]
        assert {"wing", "tail"} <= set(game.tables.complications["torn-ligament"].parts)
        sheet = {"endurance": 3, "points": 6} if game.id == "silicium" else {}
        play(campaign, actions.AddCharacter("Roc", sheet | {"body": "winged"}))
        play(campaign, actions.AddSequela("Roc", "severed wing", "left-wing"))
        play(campaign, actions.FitProsthesis("Roc", 1, {"label": prosthesis}))
        (lost,) = campaign.views.character("Roc").sequelae
        assert (lost.takes_limb, lost.prosthesis.key) == (True, prosthesis)
        assert lost.effects
        assert lost.effects.keys().isdisjoint({"archery", "ct"})
        assert campaign.check() == []


def test_a_wing_keeps_the_gravity_modifier_that_the_campaign_gave_to_arms(tmp_path):
    path = kept(DEMOS[0], 2, tmp_path)
    sql(path, "UPDATE rulebook SET tables = json_set(tables, '$.hit.gravity_modifiers.arm', -4)")
    with Campaign.open(path) as campaign:
        modifiers = campaign.game.tables.hit.gravity_modifiers
        assert (modifiers["wing"], modifiers["tail"]) == (-4, -1)
        assert campaign.game.origin("hit.gravity_modifiers.wing") == "house"


def test_a_game_file_keeps_its_own_anatomy_and_gains_sequelae_for_its_own_types(tmp_path):
    with Campaign.open(kept(GAME_FILE, 2, tmp_path)) as campaign:
        game = campaign.game
        assert [game.anatomy.part_of(location) for location in ("left-wing", "right-wing", "tail")] == [
            "arm",
            "wing",
            "tail",
        ]
        sequelae = game.tables.sequelae
        assert (sequelae["severed-tail"].types, sequelae["shortened-tail"].types) == (["cut"], ["frost"])
        assert "badly-set-wing" not in sequelae
        play(campaign, actions.FitProsthesis("Drake", 1, {"label": "Artificial tail"}))
        (lost,) = campaign.views.character("Drake").sequelae
        assert (lost.label, lost.takes_limb, lost.prosthesis.protection) == ("severed limb", True, [0, 0])


def test_everyone_keeps_their_lost_points_when_the_maximum_is_rounded_once(tmp_path):
    with Campaign.open(kept(GAME_FILE, 2, tmp_path)) as campaign:
        sheets = [campaign.views.character(name) for name in ("Ana", "Bo", "Drake")]
        assert [(sheet.points, sheet.max_points) for sheet in sheets] == [(12, 13), (11, 13), (13, 13)]
        campaign.undo()
        assert campaign.views.character("Ana").points == 13
        assert campaign.check() == []
