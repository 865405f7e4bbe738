import json

import pytest

from sequelae.campaign.campaign import Campaign
from sequelae.rules.game import Game
from sequelae.store.file_format import FORMAT_VERSION
from tests.store.formats.make import SMALL, kept
from tests.store.support import sql
from tests.store.test_migrations import shape


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_file_of_each_format_opens_undoes_and_shows_its_past(version, tmp_path, silicium):
    path = kept(SMALL, version, tmp_path)
    assert sql(path, "PRAGMA user_version") == [(version,)]
    with Campaign.open(path) as campaign:
        kira = campaign.views.character("Kira")
        assert (kira.points, [wound.location for wound in kira.wounds]) == (0, ["trunk"])
        then = campaign.views.character("Kira", 1)
        assert (then.points, then.wounds, [piece.name for piece in then.armour]) == (4, [], ["Helmet"])
        campaign.undo()
        kira = campaign.views.character("Kira")
        assert (kira.points, kira.wounds) == (4, [])
        assert campaign.check() == []
    assert shape(path) == shape(silicium.path)


def test_a_format_1_campaign_gains_the_new_rule_tables_and_keeps_its_own(tmp_path):
    path = kept("demo-{}-silicium", 1, tmp_path)
    sql(path, "UPDATE rulebook SET tables = json_set(tables, '$.hit.burst', 5)")
    drawn_from = sql(path, "SELECT key FROM rulebook, json_each(tables, '$.sequelae')")
    with Campaign.open(path) as campaign:
        tables = campaign.game.tables
        assert (tables.hit.burst, tables.to_hit.burst, "winged" in tables.bodies) == (5, -10, True)
        assert campaign.game.origin("to_hit.burst") == "printed"
        assert [(key,) for key, row in tables.sequelae.items()][: len(drawn_from)] == drawn_from
        added = list(tables.sequelae.values())[len(drawn_from) :]
        assert {part for row in added if row.role == "drawn" for part in row.parts} == {"wing", "tail"}
        series = {one.name: one.series for one in campaign.views.table().characters if one.npc}
        assert {bool(stem) for name, stem in series.items() if name[-1].isdigit()} == {True}
        assert {one.body.key for one in campaign.views.table(1).characters} == {"humanoid"}


@pytest.mark.parametrize("name", ["demo-{}-silicium", "demo-{}-fer-et-verbe"])
def test_an_upgrade_does_not_depend_on_the_tables_that_ship_today(tmp_path, monkeypatch, name):
    monkeypatch.delattr(Game, "shipped_tables")
    with Campaign.open(kept(name, 1, tmp_path)) as campaign:
        assert "winged" in campaign.game.tables.bodies


@pytest.mark.parametrize(("success", "dealt_by"), [(True, "surgery"), (False, "botched-surgery")])
def test_a_format_1_wound_that_an_operation_made_is_a_surgeons(tmp_path, success, dealt_by):
    path = kept(SMALL, 1, tmp_path)
    ((action, wound),) = sql(
        path, "SELECT max(action_id), row_id FROM changes WHERE table_name = 'wounds' AND before IS NULL"
    )
    about = {"sequela": 1, "key": "hernia", "label": "", "location": "trunk", "effects": {}}
    data = json.dumps(about | {"success": success, "special": not success, "terms": [["skill", 60]], "gravity": 4})
    sql(path, "UPDATE events SET kind = 'surgery', data = ? WHERE kind = 'hit' AND action_id = ?", data, action)
    with Campaign.open(path) as campaign:
        assert campaign.check() == []
    assert sql(path, "SELECT id, dealt_by FROM wounds WHERE dealt_by IS NOT NULL") == [(wound, dealt_by)]
