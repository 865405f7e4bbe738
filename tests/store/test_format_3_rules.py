"""What format 2 stored keeps its meaning under the rules of format 3."""

import json

from sequelae.campaign import Campaign, actions
from sequelae.store import mapping
from tests.store.formats.make import kept
from tests.store.support import sql


def test_an_old_bonus_in_the_rule_tables_stays_a_bonus(tmp_path):
    path = kept("demo-{}-silicium", 2, tmp_path)
    sql(path, "UPDATE rulebook SET tables = json_set(tables, '$.condition_presets.dazed.penalty', 5)")
    sql(path, "UPDATE campaign SET overrides = ?", json.dumps({"gravity": {"1": {"penalty": 4}}}))
    with Campaign.open(path) as campaign:
        tables = campaign.game.tables
        assert tables.condition_presets["dazed"].penalty == 5
        assert [tables.row(gravity).penalty for gravity in (1, 2)] == [4, -10]


def test_an_old_action_is_played_again_with_its_old_meaning(tmp_path):
    path = kept("demo-{}-silicium", 2, tmp_path)
    values = {"penalty": "2", "lasts": "1d6 rounds"}
    request = {"actions": [["add-condition", {"character": "Ada", "condition": "Brave", "values": values}]]}
    sql(path, "UPDATE actions SET kind = 'batch', request = ? WHERE id = 2", json.dumps(request))
    with Campaign.open(path) as campaign:
        ((stored,),) = sql(path, "SELECT request FROM actions WHERE id = 2")
        campaign.perform(actions.AddCharacter("Ada", {"endurance": 3, "points": 6}))
        campaign.perform(actions.Batch.from_stored(json.loads(stored)))
        ada = campaign.views.character("Ada")
        assert ada.penalty == 2
        assert ada.conditions[0].ends_in == 86400 + 18


def test_old_rows_are_those_that_today_would_write(tmp_path):
    """Otherwise the next action would be recorded as changing them all."""
    for name in ("demo-{}-silicium", "demo-{}-fer-et-verbe"):
        with Campaign.open(kept(name, 2, tmp_path)) as campaign, campaign.views.now() as context:
            assert mapping.rows_of(context.world) == context.loader.loaded
            assert campaign.check() == []


def test_an_old_campaign_knows_that_rounding_a_fall_is_a_ruling(tmp_path):
    with Campaign.open(kept("demo-{}-fer-et-verbe", 2, tmp_path)) as campaign:
        assert campaign.game.origin("fall.whole_metres") == "ruling"


def test_whoever_acts_in_an_old_fight_keeps_the_turn(tmp_path):
    with Campaign.open(kept("demo-{}-silicium", 2, tmp_path)) as campaign:
        actor = campaign.views.table().actor.name
        campaign.perform(actions.AddCharacter("Flash", {"endurance": 3, "points": 6, "i": 99}))
        assert campaign.views.table().actor.name == actor
