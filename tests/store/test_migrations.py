import shutil
from contextlib import closing

import pytest

from sequelae.campaign.campaign import Campaign
from sequelae.errors import Refused
from sequelae.store import file_format, migrations, models
from sequelae.store.file import CampaignFile
from tests.store.support import add, everything, run_python, shoot, sql

NEXT = file_format.FORMAT_VERSION + 1
REVISION = f"""
import sqlalchemy as sa
from alembic import op

revision, down_revision = "{NEXT:04}", "{NEXT - 1:04}"

def upgrade():
    with op.batch_alter_table("characters", recreate="always") as table:
        table.add_column(sa.Column("motto", sa.String))
    op.execute("UPDATE characters SET motto = 'Never again'")
"""


def shape(path):
    """The schema as SQLite understands it, whatever the wording of its statements."""
    found = {pragma: sql(path, f"PRAGMA {pragma}") for pragma in ("application_id", "user_version")}
    found["revision"] = sql(path, "SELECT * FROM alembic_version")
    for (name,) in sql(path, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        indexes = [
            (index, unique, sql(path, "SELECT name FROM pragma_index_info(?)", index))
            for _number, index, unique, *_rest in sql(path, f"PRAGMA index_list({name})")
        ]
        found[name] = sql(path, f"PRAGMA table_info({name})"), sql(path, f"PRAGMA foreign_key_list({name})")
        found[name] += (sorted(indexes),)
    return found


@pytest.fixture
def old_file(silicium):
    add(silicium)
    shoot(silicium, 8)
    silicium.close()
    return silicium.path


@pytest.fixture
def release(old_file, tmp_path, monkeypatch):
    """Install a Sequelae with one more revision, whose last line the test gives."""

    def install(last_line="pass"):
        scripts = shutil.copytree(migrations.SCRIPTS, tmp_path / "100% scripts")
        (scripts / "versions" / "next.py").write_text(f"{REVISION}    {last_line}\n")
        monkeypatch.setattr(migrations, "SCRIPTS", scripts)
        monkeypatch.setattr(file_format, "FORMAT_VERSION", NEXT)

    return install


def backups(path):
    return list(path.parent.glob(f"{path.name}.backups/*-format-*"))


def test_migrating_from_nothing_gives_the_schema_of_a_new_file(silicium, tmp_path):
    path = tmp_path / "migrated"
    path.touch()
    with closing(CampaignFile(path)) as file, file.writing(foreign_keys=False) as connection:
        migrations.run_migrations(connection, file_format.FORMAT_VERSION)
    assert set(models.METADATA.tables) < set(shape(path))
    assert shape(path) == shape(silicium.path)


def test_an_old_file_is_backed_up_then_upgraded_once(old_file, release):
    rows, old_shape = everything(old_file), shape(old_file)
    release()
    Campaign.open(old_file).close()
    Campaign.open(old_file).close()
    (backup,) = backups(old_file)
    assert (everything(backup), shape(backup)) == (rows, old_shape)
    assert sql(old_file, "PRAGMA user_version") == [(NEXT,)]
    assert sql(old_file, "SELECT name, motto FROM characters") == [("Kira", "Never again")]


def test_undo_reaches_back_across_an_upgrade(old_file, release):
    release()
    with Campaign.open(old_file) as campaign:
        campaign.undo()
        kira = campaign.views.character("Kira")
        assert (kira.points, kira.wounds) == (6, [])
        campaign.redo()
        assert len(campaign.views.character("Kira").wounds) == 1
        assert campaign.check() == []


@pytest.mark.parametrize(
    "last_line", ["raise RuntimeError('half-way')", "op.execute('NOT SQL')", "op.execute('DELETE FROM characters')"]
)
def test_a_failed_migration_leaves_the_file_whole(old_file, release, last_line):
    before = old_file.read_bytes()
    release(last_line)
    with pytest.raises(Refused, match=f"could not be brought to format {NEXT} .* left as it was"):
        Campaign.open(old_file)
    assert old_file.read_bytes() == before
    assert [everything(backup) for backup in backups(old_file)] == [everything(old_file)]


def test_an_open_campaign_stops_writing_once_a_newer_sequelae_has_upgraded_it(silicium):
    sql(silicium.path, f"PRAGMA user_version = {NEXT}")
    with pytest.raises(Refused, match="newer Sequelae"):
        add(silicium)
    assert sql(silicium.path, "SELECT * FROM characters") == []


def test_a_current_file_is_made_and_opened_without_alembic(tmp_path):
    code = """
import pathlib, sys
from sequelae.campaign.campaign import Campaign
Campaign.create(pathlib.Path("new.sequelae"), "silicium").views.table()
print("sqlalchemy" in sys.modules, "alembic" in sys.modules)
"""
    assert run_python(code) == "True False\n"
