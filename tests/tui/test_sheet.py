import re

import pytest

from sequelae.campaign import actions
from tests.support import play
from tests.tui.driver import SIZES, playing, snapshot


@pytest.fixture
def scarred(street):
    """Éloïse at -20, the worse of her two wounds, and with 5 less in Dex."""
    play(street, actions.EnterWound("Éloïse", "trunk", "piercing", {"gravity": 4}), "delay=2")
    play(street, actions.EnterWound("Éloïse", "right-leg", "blunt", {"gravity": 1}, "stable"), "complication=99")
    play(street, actions.AddSequela("Éloïse", "stiff-elbow", "left-arm"))
    play(street, actions.EditCharacter("Éloïse", {"notes": "A courier.", "secret": "Owes [b]Sato."}))
    return street


@pytest.fixture
def maimed(keep):
    play(keep, actions.AddSequela("Konrad", "severed-arm", "right-arm"))
    play(keep, actions.EnterWound("Konrad", "head", "slashing", {"grade": "serious"}))
    return keep


def row(screen, label):
    return next(line for line in screen.splitlines() if f" {label}  " in line).split(f" {label}  ")[-1].split()[:3]


async def test_a_test_shows_its_chance_and_its_arithmetic_when_asked(scarred):
    async with playing(scarred, real_dice=True) as gm:
        await gm.press("s", "down", "down", "enter", *"10")
        arithmetic = "Dex 40 - sequelae 5 - penalty 20 + modifier 10 = 25"
        assert "25 % to succeed" in await gm.text()
        assert arithmetic not in await gm.text()
        await gm.press("=")
        assert arithmetic in await gm.text()
        await gm.press("enter", *"26", "enter")
        assert gm.message.startswith(f"Éloïse fails a test of Dex\n{arithmetic}")
        assert "26" in gm.message


async def test_retiring_and_bringing_back_through_the_picker(street):
    async with playing(street) as gm:
        await gm.press("s", "left", "o")
        assert street.views.character("Ganger").presence == "retired"
        assert "Ganger  NPC · retired" in await gm.text()
        await gm.press("right")
        assert gm.controller.selected.name == "Éloïse"
        await gm.press("g", *"gan", "enter", "o")
        await gm.run("sheet.copies")
        await gm.press("enter")
        assert [character.name for character in street.views.table().characters][-2:] == ["Ganger", "Ganger 1"]


async def test_weapons_are_added_edited_copied_and_removed(street):
    def weapons(name):
        return [(weapon.name, weapon.options["damage"]) for weapon in street.views.character(name).weapons]

    async with playing(street) as gm:
        await gm.press("s", "x")
        assert gm.message == "Éloïse has no weapon."
        await gm.press("I", *"Gun", "tab", "9", "enter")
        assert weapons("Éloïse") == [("Gun", 9)]
        await gm.press("shift+tab", "shift+tab", "enter")
        await gm.fill(damage="11", stun=True, type="blunt")
        await gm.press("enter")
        await gm.run("sheet.copy-weapon")
        await gm.press(*"bas", "enter", "x")
        assert (weapons("Éloïse"), weapons("Bastien")) == ([], [("Gun", 11)])
        await gm.press("l", "enter", "escape")
        assert weapons("Éloïse")[0][0] == street.views.catalogue().weapons[0].name


async def test_long_notes_scroll_down_to_the_secret(scarred):
    play(scarred, actions.EditCharacter("Éloïse", {"notes": "Rain.\n" * 40}))
    async with playing(scarred) as gm:
        await gm.press("s", "tab", "end")
        await gm.pilot.wait_for_scheduled_animations()
        screen = await gm.text()
        assert "GM-only notes" in screen
        assert "Owes [b]Sato." in screen


async def test_an_empty_campaign_says_which_key_fills_it(fer):
    async with playing(fer) as gm:
        for page in "As":
            await gm.press(page, "right", "g")
            assert "Press i to add a character" in await gm.text()
            assert "add a character first" in gm.message
        await gm.press("i", *"Ulf", "enter", "enter")
        assert re.search(r"RE +5", await gm.text())


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("campaign", "label", "values"),
    [("scarred", "Dex", ["40", "→", "15"]), ("maimed", "VO", ["5*", "→", "3"])],
    ids=["silicium", "fer"],
)
def test_sheet_snapshot(request, snap_compare, size, campaign, label, values):
    async def steps(gm):
        await gm.press("s")
        assert row(await gm.text(), label) == values

    assert snapshot(snap_compare, request.getfixturevalue(campaign), size, steps)
