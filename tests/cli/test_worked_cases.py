import json
from pathlib import Path

import pytest


def cases():
    for path in sorted(Path(__file__).with_name("worked").glob("*.txt")):
        setup, *blocks = path.read_text(encoding="utf-8").split("\n## ")
        for block in blocks:
            title, _newline, steps = block.partition("\n")
            yield pytest.param(f"{setup}\n{steps}", id=f"{path.stem}: {title}")


def look_up(value, path):
    for step in path.split("."):
        value = len(value) if step == "#" else value[int(step) if step.isdigit() else step]
    return value


@pytest.mark.parametrize("script", cases())
def test_worked_case(cli, script):
    outputs = iter(cli("run case - --json", script).values)
    for line in filter(None, script.splitlines()):
        if not line.startswith("#"):
            command, output = line, next(outputs)
        elif line.startswith("#? "):
            path, wanted = line[3:].split(" = ")
            found = look_up(output, path)
            expected = json.loads(wanted)
            if isinstance(expected, float):
                expected = pytest.approx(expected, rel=1e-5)
            assert found is not None if expected == "*" else found == expected, (command, line)
    assert next(outputs, None) is None
