import pytest

from sequelae import i18n
from sequelae.campaign import actions
from tests.support import play
from tests.tui.driver import SIZES, playing, snapshot


def totals(campaign, name, location):
    return list(campaign.views.character(name).totals[location].values())


def figures(screen, location):
    """What the table of totals shows for a location."""
    cells = (cell for line in screen.splitlines() for cell in line.split("│") if f" {location}  " in cell)
    numbers = ([word for word in cell.split(f" {location}  ")[1].split() if word[0].isdigit()] for cell in cells)
    return next(filter(None, numbers))


async def test_a_piece_over_three_locations_is_previewed_and_added_within_the_budget(street):
    async with playing(street) as gm:
        await gm.press("A", "I")
        await gm.type("a[/]b")
        await gm.press("tab", "space", *"bcd", "enter", "tab", *"1/1/2")
        assert figures(str(gm.dialog.query_one("#preview").content), "trunk") == ["2→3", "5→6", "1→3"]
        assert totals(street, "Éloïse", "trunk") == [2, 5, 1]
        await gm.press("enter")
        assert gm.keys <= 20
        assert totals(street, "Éloïse", "left-arm") == [1, 1, 2]
        screen = await gm.text()
        assert "▸ [x] a[/]b" in screen
        assert "▸ left arm" in screen
        assert figures(screen, "trunk") == ["3", "6", "3"]
        await gm.press("up")
        assert "▸ left arm" not in await gm.text()


async def test_taking_off_copying_removing_and_another_terminals_change(street):
    async with playing(street) as gm:
        await gm.press("A", "space")
        assert "[ ] Kevlar vest" in await gm.text()
        assert figures(await gm.text(), "trunk") == ["0", "0", "0"]
        await gm.run("armour.copy")
        await gm.press(*"noo", "enter")
        await gm.run("armour.copy")
        await gm.press("enter", "x")
        assert totals(street, "Noor", "trunk") == [2, 5, 1]
        assert [piece.name for piece in street.views.catalogue().armour if not piece.origin] == ["Kevlar vest"]
        assert "Press I to type a piece in" in await gm.text()
        await gm.press("space")
        assert gm.message == "Éloïse has no armour."
        play(street, actions.AddArmour("Éloïse", "Helmet", "head", "2/3/4"))
        await gm.notice()
        assert figures(await gm.text(), "head") == ["2", "3", "4"]
        await gm.pilot.double_click("#armour")
        await gm.settle()
        assert totals(street, "Éloïse", "head") == [0, 0, 0]


async def test_an_edit_sends_its_own_changes_only_and_never_overwrites(keep):
    async with playing(keep) as gm:
        assert "cold" not in await gm.text()
        await gm.press("A", "e")
        play(keep, actions.EditArmour("Konrad", "Hauberk", {"protection": "7/3/4"}))
        await gm.fill(cold="lots")
        await gm.press("enter")
        assert "cold takes a whole number" in await gm.text()
        await gm.fill(cold="2", protection="1/1/1")
        await gm.press("enter")
        assert "was changed to “7/3/4”" in await gm.text()
        await gm.press("escape")
        await gm.fill(protection="6/3/4")
        await gm.press("enter")
        assert figures(await gm.text(), "trunk") == ["7", "3", "4", "2"]


async def test_the_catalogue_gives_and_edits_but_keeps_the_starter_set(keep):
    async with playing(keep) as gm:
        await gm.press("A", "right", "l", "z", "q")
        assert "Nothing matches." in await gm.text()
        await gm.press("backspace", "backspace", "ctrl+x")
        assert "only your own entries" in await gm.text()
        await gm.press("ctrl+e")
        await gm.fill(name="Bearskin")
        await gm.press("enter")
        assert [piece.name for piece in keep.views.catalogue().armour[:2]] == ["Bearskin", "Fur cloak"]
        await gm.press("enter", "ctrl+x", *"hel", "enter")
        assert "Given to Ysolde: Helm" in await gm.text()
        await gm.press("right")
        assert [(piece.name, piece.against) for piece in keep.views.character("Ysolde").armour] == [
            ("Bearskin", {"cold": 3}),
            ("Helm", {"acid": 1}),
        ]
        assert all(piece.origin for piece in keep.views.catalogue().armour)
        lines = (await gm.text()).splitlines()
        assert "the game's" in next(line for line in lines if "Short sword" in line)
        assert "starter set" in next(line for line in lines if "Dagger" in line)


async def test_dialogs_fit_in_french(keep):
    i18n.set_language("fr")
    async with playing(keep) as gm:
        for keys in ("Ae", "l", [*".copier", "enter"], "g", "sI", [*".test", "enter"]):
            await gm.press(*keys)
            await gm.assert_dialog_fits()
            await gm.press("escape")


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("campaign", "name", "piece", "trunk"),
    [("street", "Éloïse", "long-coat", ["3", "6", "3"]), ("keep", "Konrad", "gambeson", ["8", "4", "7", "2"])],
    ids=["silicium", "fer"],
)
def test_armour_snapshot(request, snap_compare, size, campaign, name, piece, trunk):
    campaign = request.getfixturevalue(campaign)
    play(campaign, actions.CopyGear("armour", None, piece, name))
    play(campaign, actions.AddArmour(name, "Helmet", "head", "2/3/4", worn=False))

    async def steps(gm):
        await gm.press("A")
        assert figures(await gm.text(), "trunk") == trunk

    assert snapshot(snap_compare, campaign, size, steps)
