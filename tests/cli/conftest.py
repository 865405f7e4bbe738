import io
import json
import shlex
from dataclasses import dataclass

import pytest

from sequelae.cli import main


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def values(self):
        assert self.code == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def value(self):
        (only,) = self.values
        return only


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run a command line in this process."""

    def run(line, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
        code = main(shlex.split(line) if isinstance(line, str) else line)
        return Result(code, *capsys.readouterr())

    return run


@pytest.fixture
def neon(cli):
    """A Silicium campaign called `neon`, with Éloïse in a vest."""
    script = """
        new --rules silicium --seed 1
        add Éloïse endurance=3 points=10 first_aid=40
        armour eloise vest --covers trunk --protection 2/5/1
    """
    assert cli("run neon -", script).code == 0
