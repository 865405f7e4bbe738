import json
import random
import shutil
import tempfile
from contextlib import suppress
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings

from sequelae.campaign import actions
from sequelae.campaign.access.viewer import PLAYERS
from sequelae.campaign.campaign import Campaign
from sequelae.campaign.files import transfer
from sequelae.errors import Refused
from sequelae.exchange import document
from sequelae.store import file_format, migrations
from tests.exchange import kept_export
from tests.rules import stories
from tests.store.support import everything, shot

RESTORED = Path("out/restored.sequelae")


def restored(content):
    Path("export.json").write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    document.restore(Path("export.json"), RESTORED)
    return Campaign.open(RESTORED, author="gm")


def refusal(content):
    with pytest.raises(Refused) as caught:
        restored(content)
    assert list(RESTORED.parent.glob("*")) == []
    return str(caught.value)


@pytest.fixture
def exported(silicium):
    kept_export.play(silicium)
    return document.render(silicium)


def test_a_restored_campaign_has_the_same_past_and_the_same_future(silicium, exported):
    with restored(exported) as copy:
        assert everything(copy.path) == everything(silicium.path)
        assert document.render(copy) == exported
        assert copy.redo() == silicium.redo()
        for action in (shot("Zoé", location=None), actions.AdvanceToNext()):
            events = copy.perform(action).events
            assert any(event.rolls for event in events)
            assert events == silicium.perform(action).events


@pytest.mark.parametrize("rules", ["silicium", "fer-et-verbe"])
def test_any_story_is_restored(rules):
    @settings(max_examples=2, phases=[Phase.generate])
    @given(stories.stories(rules))
    def check(story):
        with tempfile.TemporaryDirectory() as name, Campaign.create(Path(name, "a.sequelae"), rules, seed=1) as source:
            for index, action in enumerate([stories.cast(rules), *story]):
                with suppress(Refused):
                    source.perform(action)
                    if index % 7 == 6:
                        source.undo()
            Path(name, "a.json").write_bytes(document.render(source))
            document.restore(Path(name, "a.json"), Path(name, "b.sequelae"))
            assert everything(Path(name, "b.sequelae")) == everything(source.path)

    check()


def test_a_players_notes_outside_the_undo_stack_are_restored(silicium, exported):
    silicium.perform(actions.EditCharacter("Kira", {"notes": "by the GM"}))
    with Campaign.open(silicium.path, viewer=PLAYERS) as player:
        player.perform(actions.EditCharacter("Kira", {"notes": "by her player"}))
        with pytest.raises(Refused, match="Only the GM"):
            document.render(player)
    silicium.undo()
    silicium.perform(actions.EditCharacter("Kira", {"notes": "again"}))
    silicium.undo()
    with restored(document.render(silicium)) as copy:
        assert everything(copy.path) == everything(silicium.path)


def test_an_export_survives_being_saved_again_by_an_editor(silicium, exported):
    with restored(json.dumps(json.loads(exported), indent=2).encode("utf-16")) as copy:
        assert everything(copy.path) == everything(silicium.path)


def test_a_truncated_altered_foreign_or_newer_export_is_refused(exported):
    for length in range(0, len(exported) - 1, len(exported) // 20):
        assert "is damaged" in refusal(exported[:length])
    assert "checksum" in refusal(exported.replace(b'"seed": 1', b'"seed": 2'))
    assert "checksum" in refusal(json.dumps(json.loads(exported), sort_keys=True).encode())
    assert "is damaged" in refusal(b"[" * 100_000)
    assert "not an export" in refusal([1])
    assert "newer Sequelae" in refusal(json.loads(exported) | {"format": file_format.FORMAT_VERSION + 1})
    for key in ("format", "tables", "checksum"):
        assert f"“{key}” is missing" in refusal({k: v for k, v in json.loads(exported).items() if k != key})


GONE = object()


def forged(exported, path, value):
    """Without a checksum, so that the deeper checks have to find the fault."""
    content = json.loads(exported) | {"checksum": None}
    parent = reduce(getitem, path[:-1], content["tables"])
    if value is GONE:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return content


FORGERIES = [
    (("wounds",), GONE, "tables.wounds is missing"),
    (("characters", 0, "secret"), GONE, "characters[0].secret is missing"),
    (("characters", 0, "points"), "3", 'characters[0].points cannot be "3"'),
    (("characters", 0, "points"), 2, "not what the journal leads to (points)"),
    (("rulebook", 0, "seed"), 2**64, "rulebook[0].seed cannot be"),
    (("rulebook", 0, "game"), "chess", "its game"),
    (("events", 2, "kind"), "teleported", "event 3 cannot be put into words"),
    (("events", 2, "data"), {}, "event 3 cannot be put into words"),
    (("events", 2, "name"), "Kira\x1b[2J", "events[2].name cannot be"),
    (("events", 0, "data", "title"), "\ud800", "events[0].data cannot be"),
    (("events", 2, "audience"), "everyone", "audience cannot be"),
    (("events", 2, "action_id"), 999, "rows of events clash"),
    (("actions", 2, "kind"), "teleport", "action 3 is not one"),
    (("changes", 1, "before", "overrides"), {"a": 1}, "action 2 does not follow"),
    (("changes", -1, "after", "status"), "asleep", "is not valid"),
]


def test_a_forged_export_is_refused_with_its_fault(exported):
    for path, value, fault in FORGERIES:
        assert fault in refusal(forged(exported, path, value))


def places(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            if key != "tables":  # The rule tables would take most of the draws.
                yield from places(value[key], (*path, key))


def test_a_fuzzed_export_is_refused_or_gives_a_campaign_that_works(exported):
    chance, paths = random.Random(1), list(places(json.loads(exported)["tables"]))
    refusals = 0
    for _draw in range(30):
        value = chance.choice([GONE, None, -1, 1.5, float("nan"), True, "x", "\x07", [], {}, [{}]])
        try:
            copy = restored(forged(exported, chance.choice(paths), value))
        except Refused:
            refusals += 1
            assert list(RESTORED.parent.glob("*")) == []
            continue
        with copy:
            assert copy.views.journal()
            copy.views.recent_hits()
            while copy.views.next_ids()[0]:
                copy.undo()
            assert copy.check() == []
        shutil.rmtree(RESTORED.parent)
    assert refusals > 15


@pytest.mark.parametrize("version", range(1, file_format.FORMAT_VERSION + 1))
def test_the_export_of_every_format_is_restored(version):
    with restored(kept_export.kept(version)) as copy:
        kira = copy.views.character("Kira")
        assert (kira.max_points, kira.penalty, kira.secret) == (9, -10, "Owes the Éclipse a favour")
        assert copy.views.character("Kira", session=1).max_points == 6
        assert copy.game.tables.armour.only_best_counts
        assert copy.redo().summary == "Zoé joins the party"
        copy.undo()
        copy.undo()
        assert copy.views.character("Kira").max_points == 6


def test_a_later_release_runs_its_migrations_on_an_older_export(silicium, exported, tmp_path, monkeypatch):
    present = file_format.FORMAT_VERSION
    scripts = shutil.copytree(migrations.SCRIPTS, tmp_path / "scripts")
    (scripts / "versions" / "next.py").write_text(
        f"from alembic import op\nrevision, down_revision = '{present + 1:04}', '{present:04}'\n"
        "def upgrade():\n    op.execute('UPDATE actions SET author = upper(author)')\n"
    )
    expected = transfer.tables_of(silicium)
    expected["actions"] = [action | {"author": "GM"} for action in expected["actions"]]
    monkeypatch.setattr(migrations, "SCRIPTS", scripts)
    for module in (file_format, transfer, document):
        monkeypatch.setattr(module, "FORMAT_VERSION", present + 1)
    with restored(exported) as copy:
        assert transfer.tables_of(copy) == expected
