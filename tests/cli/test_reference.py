"""docs/command-line.md keeps up with the code."""

import doctest
import re
from pathlib import Path

from sequelae.cli.script import LONGEST_LINE
from sequelae.rules import limits
from sequelae.rules.registry import game_type, purposes_of
from tests.cli.declared import COMMANDS

DOCS = Path(__file__).parents[2] / "docs"
REFERENCE = (DOCS / "command-line.md").read_text(encoding="utf-8")
MANUAL = "".join(page.read_text(encoding="utf-8") for page in DOCS.glob("*.md"))


def block(language):
    return re.search(f"```{language}\n(.*?)```", REFERENCE, re.DOTALL)[1]


def test_every_command_and_option_is_in_the_reference(cli):
    for name, *verb in COMMANDS:
        assert "`" + " ".join([name, "CAMPAIGN", *verb]) in MANUAL
        options = re.findall(r"^  (--[a-z-]+)", cli([name, "x", *verb, "--help"]).out, re.MULTILINE)
        assert [option for option in options if not re.search(f"{option}(?![a-z-])", MANUAL)] == []


def test_every_limit_and_purpose_is_in_the_reference():
    numbers = [value for key, value in vars(limits).items() if key.isupper()]
    assert [number for number in (*numbers, LONGEST_LINE) if f"{number:,}" not in REFERENCE] == []
    assert [purpose for purpose in purposes_of(game_type("silicium")()) if f"`{purpose}`" not in REFERENCE] == []


def test_the_example_script_runs_and_its_json_keys_are_in_the_reference(cli):
    outputs = cli("run example - --json", block("sh title=script")).values
    table, log = cli("show example --json").value, cli("log example --json").value
    sheet = table["characters"][0]
    assert sheet["wounds"][0]["state"] == "healed"
    shapes = (outputs[0], outputs[1], table, sheet, sheet["wounds"][0], sheet["sequelae"][0], log[0])
    assert [key for shape in shapes for key in shape if f"`{key}`" not in REFERENCE] == []


def test_the_python_example_runs():
    example = doctest.DocTestParser().get_doctest(block("pycon"), {}, "example", None, 0)
    failed, tried = doctest.DocTestRunner().run(example)
    assert (failed, bool(tried)) == (0, True)
