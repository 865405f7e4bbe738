import tomllib
from contextlib import ExitStack
from pathlib import Path

import pytest

from sequelae.campaign import Campaign, actions
from sequelae.rules.registry import game_of
from tests.cli.conftest import cli  # noqa: F401
from tests.support import play

ROOT = Path(__file__).parents[2]
SALT, SHIFT = (ROOT / "campaigns" / f"{name}.toml" for name in ("salt-and-iron", "last-shift"))


def game_in(source):
    text = source.read_text(encoding="utf-8") if isinstance(source, Path) else source
    return game_of({"title": "Mine"} | tomllib.loads(text))


@pytest.fixture
def start(tmp_path):
    """A campaign of that file, that text or `any`, with Ana and Bo."""
    with ExitStack() as stack:

        def make(source, **sheet):
            game = source if source == "any" else game_in(source)
            campaign = stack.enter_context(Campaign.create(tmp_path / "mine.sequelae", game, seed=1))
            play(campaign, actions.AddCharacter("Ana", sheet))
            play(campaign, actions.AddCharacter("Bo", {}))
            return campaign

        yield make
