"""An action is declared once, and stored actions are decoded by those declarations."""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

import sequelae
from sequelae.campaign import actions
from sequelae.campaign.actions.base import load_action

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PACKAGE = Path(sequelae.__file__).parent


def test_a_new_action_takes_one_file(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "copy" / "sequelae")
    shutil.copy(HERE / "prayer.py", tmp_path / "copy" / "sequelae" / "campaign" / "actions")
    command = [sys.executable, "-m", "pytest", "-q", f"--basetemp={tmp_path / 'run'}", HERE / "with_prayer.py"]
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "copy")}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, check=False)
    assert "4 passed" in done.stdout, done.stdout + done.stderr


def test_the_recipe_shows_the_real_action():
    guide = (ROOT / "CONTRIBUTING.md").read_text(encoding="utf-8")
    example = re.search(r"## Adding an action.*?```python\n(.*?)```", guide, re.DOTALL)[1]
    assert (PACKAGE / "campaign" / "actions" / "fall.py").read_text(encoding="utf-8").endswith(example)


@pytest.mark.parametrize("action_type", actions.ACTION_TYPES.values())
def test_a_command_or_a_form_gives_every_field_that_has_no_default(action_type):
    required = {field.name for field in msgspec.structs.fields(action_type) if field.required}
    missing = required - {declared.name for declared in action_type.inputs()}
    assert not (missing and (action_type.command or action_type.palette))


@pytest.mark.parametrize(
    "kept", sorted((ROOT / "tests" / "store" / "formats").glob("*.sequelae")), ids=lambda p: p.stem
)
def test_every_action_of_a_released_format_is_decoded_whole(kept):
    with closing(sqlite3.connect(f"{kept.as_uri()}?immutable=1", uri=True)) as connection:
        stored = connection.execute("SELECT kind, request FROM actions WHERE undoable").fetchall()
    assert stored
    for kind, text in stored:
        fields = json.loads(text)
        again = load_action(kind, fields).as_stored()
        nested = kind in ("batch", "add-equipped", "downtime")
        assert again.keys() >= fields.keys()
        assert nested or {key: again[key] for key in fields} == fields


def test_nested_actions_are_decoded():
    care = ["care", {"character": 2, "level": "rest", "by": None, "options": {}}]
    downtime = {"duration": "3w", "through": False, "plans": [care], "decisions": [None, ["wake", {"character": 2}]]}
    expected = actions.Downtime("3w", [actions.SetCare(2, "rest")], [None, actions.Wake(2)])
    assert load_action("batch", {"actions": [["downtime", downtime]]}) == actions.Batch([expected])
    care[1] |= {"place": "", "cost": None, "paid_by": None, "treat": False, "using": ""}
    assert expected.as_stored() == downtime | {"requests": [], "to": ""}


def test_a_field_that_an_action_lacks_is_refused():
    with pytest.raises(msgspec.ValidationError, match="meters"):
        load_action("fall", {"character": 1, "metres": 3, "meters": 4})
