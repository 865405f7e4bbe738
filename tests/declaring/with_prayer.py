"""What follows from `prayer.py`. `test_declaring.py` runs these tests on a copy of the package that holds that file."""

import pytest

from sequelae.campaign import Requests, actions
from sequelae.cli import main
from sequelae.errors import Refused
from sequelae.rules.questions import Answers
from tests.support import as_player
from tests.tui.driver import players_app, playing

Pray = actions.ACTION_TYPES["pray"]


@pytest.fixture
def chapel(silicium):
    for name in ("Sister Ana", "Brother Tom"):
        silicium.perform(actions.AddCharacter(name, {"endurance": 3, "points": 6}))
    return silicium


def last_entry(campaign):
    return campaign.views.entries()[-1].text


def test_it_is_a_command_with_help(chapel, capsys):
    assert main(["pray", str(chapel.path), "sister ana", "3", "--answered", "--priest", "Brother Tom"]) == 0
    assert last_entry(chapel) == "Sister Ana lights 6 candles"
    assert main(["pray", str(chapel.path), "sister ana", "10"]) == 2
    assert "Candles takes a whole number from 1 to 9" in capsys.readouterr().err
    assert main(["pray", "--help"]) == 0
    assert "How many candles they light." in capsys.readouterr().out


async def test_it_is_in_the_palette_of_its_page_with_a_form(chapel):
    async with playing(chapel) as driver:
        assert "sheet.pray" not in [offer.command.id for offer in driver.app.main.bound_commands()]
        await driver.press("s")
        name = driver.controller.subject().name
        await driver.run("sheet.pray")
        assert driver.dialog.heading == f"Pray · {name}"
        assert list(driver.dialog.values()) == ["candles", "location", "priest", "answered"]
        await driver.press("2", "enter")
    assert last_entry(chapel) == f"{name} lights 2 candles"


async def test_a_player_proposes_it_and_the_gm_edits_it(chapel):
    async with playing(chapel, app=players_app(chapel, "ana", "Sister Ana")) as driver:
        await driver.press("s")
        await driver.run("sheet.pray")
        assert list(driver.dialog.values()) == ["candles", "location", "priest"]
        await driver.press("3", "enter")
    assert "candles" not in last_entry(chapel)
    async with playing(chapel) as driver:
        await driver.press("Q", "e")
        await driver.fill(answered=True)
        await driver.press("enter")
    assert last_entry(chapel) == "Sister Ana lights 6 candles"


def test_a_request_is_checked_worded_and_amended(chapel):
    with as_player(chapel, "ana", "Sister Ana") as ana:
        for wrong, words in [
            (Pray("Brother Tom", 1), "Brother Tom is not your character"),
            (Pray("Sister Ana", 0), "from 1 to 9"),
            (Pray("Sister Ana", 4), "Four is unlucky"),
            (Pray("Sister Ana", 1, answered=True), "Only the GM can set this: Answered"),
        ]:
            with pytest.raises(Refused, match=words):
                Requests(ana).propose(wrong)
        with pytest.raises(Refused, match="Only the GM"):
            ana.perform(Pray("Sister Ana", 1))
        number = Requests(ana).propose(Pray("sister", " 3", "HEAD", "brother")).id

    queue = Requests(chapel)
    (request,) = queue.all()
    assert request.summary == "Sister Ana: Pray"
    assert request.details == "Candles 3, Location: head, Priest: Brother Tom"
    ana_id, tom_id = (chapel.views.character(name).id for name in ("Sister Ana", "Brother Tom"))
    assert request.action == Pray(ana_id, 3, "head", tom_id)
    queue.accept(number, Answers(), queue.amended(number, {"candles": "5"}))
    assert last_entry(chapel) == "Sister Ana lights 5 candles"
