"""The pages on the command line keep up with the code."""

import doctest
import re
from pathlib import Path

from sequelae.cli.script import LONGEST_LINE
from sequelae.rules import limits
from sequelae.rules.registry import game_type, purposes_of
from tests.cli.declared import COMMANDS

DOCS = Path(__file__).parents[2] / "docs"
REFERENCE = (DOCS / "scripting.md").read_text(encoding="utf-8")


def block(language):
    return re.search(f"```{language}\n(.*?)```", REFERENCE, re.DOTALL)[1]


def test_every_command_and_option_is_on_the_commands_page(cli):
    page = (DOCS / "commands.md").read_text(encoding="utf-8")
    for name, *verb in COMMANDS:
        entry = page.split(f"### {' '.join([name, *verb])}\n")[1].partition("\n#")[0]
        options = re.findall(r"^  (--[a-z-]+)", cli([name, "x", *verb, "--help"]).out, re.MULTILINE)
        assert set(options) - set(re.findall("--[a-z-]+", entry)) <= {"--json", "--lang", "--help"}, name


def test_the_first_example_runs(cli):
    for line in block("sh").splitlines():
        result = cli(line.removeprefix("sequelae "))
        assert (result.code, result.err) == (0, ""), line


def test_every_limit_and_purpose_is_in_the_reference():
    numbers = [value for key, value in vars(limits).items() if key.isupper()]
    assert [number for number in (*numbers, LONGEST_LINE) if f"{number:,}" not in REFERENCE] == []
    rolls = (DOCS / "rules.md").read_text(encoding="utf-8").partition("## Rolls")[2]
    assert [
        purpose for purpose in purposes_of(game_type("silicium")(), ["of another game"]) if f"`{purpose}`" not in rolls
    ] == []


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
