"""Tracks other than the points, on the Table page and in its forms."""

import pytest

from sequelae.campaign import actions
from tests import reuse
from tests.support import play
from tests.tui.driver import playing


@pytest.fixture
def crew(tmp_path):
    with reuse.empty(tmp_path / "crew.sequelae", "blades", "Crew") as campaign:
        play(campaign, actions.AddCharacter("Vey", {"insight": 2}))
        play(campaign, actions.CorrectCharacter("Vey", {"clock": "+1"}, ""))
        yield campaign


async def test_plus_and_minus_move_the_first_track_and_a_narrow_table_shows_its_boxes(crew):
    async with playing(crew, (50, 24)) as gm:
        await gm.press("+", "4", "enter")
        await gm.press("-", "enter")
        shown = await gm.text()
    assert "■■■□□□□□□" in shown
    assert "Healing clock ■□□□" in shown
    assert "Points" not in shown


def test_a_player_sees_the_tracks_of_the_party_and_none_of_an_npc(crew):
    play(crew, actions.AddCharacter("Bluecoat", {"npc": True}))
    play(crew, actions.CorrectCharacter("Bluecoat", {"stress": "+7"}, ""))
    vey, bluecoat = crew.views.for_players().table().characters
    assert vey.figures_text == "Healing clock 1/4"
    assert bluecoat.tracks == []
    assert not [entry for entry in crew.views.for_players().entries() if "0 → 7" in entry.text + entry.detail]
