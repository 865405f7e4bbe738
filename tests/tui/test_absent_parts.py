"""Screens, sentences and spreadsheets show only the parts that a game has."""

import pytest

from sequelae import i18n
from sequelae.campaign import Campaign, actions, describe_sheet
from sequelae.errors import Refused
from sequelae.exchange.spreadsheets.roster import template
from sequelae.rules.registry import games
from sequelae.rules.wording.phrases import place, placed
from sequelae.tui.widgets.drawing import drawing_of
from tests.support import play
from tests.tui.driver import playing


@pytest.fixture
def crew(tmp_path):
    with Campaign.create(tmp_path / "crew.sequelae", "blades") as campaign:
        play(campaign, actions.AddCharacter("Arlyn", {"prowess": 2}))
        play(campaign, actions.EnterWound("Arlyn", None, None, {"level": 2}, description="Broken rib"))
        yield campaign


@pytest.mark.parametrize("action", [actions.StartFight(), actions.NextRound(), actions.GiveAid("Arlyn")])
def test_an_action_is_refused_without_its_part(crew, action):
    with pytest.raises(Refused, match="has no rule for that"):
        play(crew, action)


def test_a_wound_has_no_location_or_type_in_a_game_with_one_of_each(crew):
    sheet = describe_sheet(crew.views.character("Arlyn"), crew.views.game())
    (wound,) = sheet.rows("wounds")
    assert (wound.title, wound.facts) == ("#1 Broken rib", ("level 2",))
    assert not sheet.rows("care", "armour", "protection", "defence")


def test_an_empty_place_leaves_no_gap_in_a_sentence():
    assert placed("{name}'s wound {where} heals", name="Bo", where="") == "Bo's wound heals"
    assert placed("{name}'s wound {where} heals", name="Bo", where="in the head") == "Bo's wound in the head heals"


def test_a_roster_has_no_column_for_what_the_game_lacks():
    header = template(games()["blades"]())[0]
    assert "prowess" in header
    assert not {"body", "covers", "worn", "wear", "first_aid"} & set(header)


async def test_the_app_offers_no_tab_command_or_field_for_what_the_game_lacks(crew):
    async with playing(crew) as gm:
        assert "A Armour" not in await gm.text()
        offered = {bound.command.id for bound in gm.app.main.bound_commands()}
        assert "hit" in offered
        assert not offered & {"go.armour", "attack", "stop-aid", "care", "turn", "round", "table.fight", "table.fall"}
        await gm.press("h")
        assert "Location" not in await gm.text()
        await gm.press("escape", "s")
        assert "Body" not in await gm.text()
        await gm.press("H")
        assert "Seconds in a round" not in await gm.text()


async def test_armour_that_protects_no_location_has_no_totals(tmp_path):
    with Campaign.create(tmp_path / "keep.sequelae", "fifth") as campaign:
        play(campaign, actions.AddCharacter("Ada", {"points": 14}))
        play(campaign, actions.AddArmour("Ada", "Mail", "all", "16/0"))
        sheet = describe_sheet(campaign.views.character("Ada"), campaign.views.game())
        assert [row.title for row in sheet.rows("armour", "protection")] == ["Mail"]
        async with playing(campaign) as gm:
            await gm.press("A")
            assert "Mail" in await gm.text()
            assert "left leg" not in await gm.text()


@pytest.mark.parametrize("height", [5, 13, 20])
def test_a_body_with_a_chest_and_an_abdomen_has_a_figure_at_every_size(height):
    drawing = drawing_of(games()["d100"]().anatomy.body(), height, 80)
    assert drawing.height == height
    lines = {
        location: [number for number, line in enumerate(drawing.cells) if any(location in cell for cell in line)]
        for location in ("chest", "abdomen")
    }
    assert min(lines["chest"]) < min(lines["abdomen"])


@pytest.mark.parametrize(
    ("language", "phrases"), [("en", ["in the chest", "in the abdomen"]), ("fr", ["à la poitrine", "à l'abdomen"])]
)
def test_the_chest_and_the_abdomen_have_their_phrases(language, phrases):
    i18n.set_language(language)
    assert [place(games()["d100"](), location) for location in ("chest", "abdomen")] == phrases


def test_the_journal_names_a_harm_from_paper_and_its_correction(crew):
    entered = crew.perform(actions.EnterWound("Arlyn", None, None, {"level": 1}, description="Cut"))
    assert "wound “Cut”" in entered.entries[0].text
    corrected = crew.perform(actions.CorrectWound("Arlyn", 2, {"level": 2}, "slip"))
    assert "wound “Cut”" in corrected.entries[0].text


async def test_the_help_explains_no_sign_that_the_game_lacks(crew):
    async with playing(crew, size=(120, 40)) as gm:
        await gm.press("?", "down")
        assert "unstable" not in await gm.text()
        await gm.press("up", "up", "up")
        signs = await gm.text()
        assert "The boxes of a track" in signs
        assert not [words for words in ("unstable", "Points left", "such as fire") if words in signs]
