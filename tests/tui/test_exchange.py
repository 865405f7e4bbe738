import json
from pathlib import Path

from sequelae import i18n
from sequelae.campaign import actions
from tests.tui.driver import playing, snapshot

SHEET = "name,endurance,points,trunk,player\nÉloïse,3,9,3/6/3,Sam\nNoor,3,6,,Lou\na[/]b,2,5,0/2/1,\n"


async def run(driver, command, file):
    await driver.press(":")
    await driver.type(command)
    await driver.press("enter")
    await driver.fill(file=file)
    await driver.assert_dialog_fits()
    await driver.press("enter")


async def test_an_import_applies_only_what_its_preview_showed(street):
    Path("party.csv").write_text(SHEET, encoding="utf-8")
    async with playing(street) as driver:
        await run(driver, "Import a spread", "party.csv")
        assert "Wound points 7 → 9" in await driver.text()
        street.perform(actions.EditCharacter("Éloïse", {"points": 8}))
        await driver.press("y")
        assert "Wound points 8 → 9" in await driver.text()
        assert street.views.character("Éloïse").max_points == 8
        await driver.press("y")
        assert driver.dialog is None
        assert [(c.name, c.max_points) for c in driver.controller.table.characters[::4]] == [
            ("Éloïse", 9),
            ("a[/]b", 5),
        ]
        await driver.press("u")
        assert (len(driver.controller.table.characters), street.views.character("Éloïse").max_points) == (4, 8)


async def test_a_refusal_and_a_long_preview_fit_in_french(keep):
    i18n.set_language("fr")
    Path("date.csv").write_text("nom;tronc\nKonrad;02/05/2001")
    Path("army.csv").write_text("nom;re\n" + "".join(f"Garde {number};6\n" for number in range(30)))
    async with playing(keep) as driver:
        await run(driver, "Importer depuis", "date.csv")
        assert "Ligne 2, colonne « tronc »" in await driver.text()
        await driver.assert_dialog_fits()
        await driver.press("escape")
        await driver.fill(file="army.csv")
        await driver.press("enter")
        await driver.assert_dialog_fits()
        await driver.press("escape")
        assert len(keep.views.table().characters) == 2


async def test_the_gm_corrects_a_column_and_the_encoding_in_the_preview(street):
    Path("party.csv").write_bytes("name,endurance,Stamina\nZoé,3,9\n".encode("cp850"))
    async with playing(street) as driver:
        await run(driver, "Import a spread", "party.csv")
        assert "Wound points is required" in await driver.text()
        await driver.press("y", "c")
        await driver.assert_dialog_fits()
        await driver.type("wound")
        await driver.press("enter", "e")
        await driver.type("mac")
        await driver.press("enter")
        assert "+ ZoÇ" in await driver.text()
        await driver.press("e")
        await driver.type("zoé dos")
        await driver.press("enter", "b")
        assert "+ Zoé (bestiary)" in await driver.text()
        await driver.press("y")
        assert street.views.character("Zoé").max_points == 9
        assert len(street.views.table().characters) == 4


async def test_an_export_asks_before_it_replaces_a_file(street):
    Path("neon.json").write_text("mine")
    async with playing(street) as driver:
        await run(driver, "Export the camp", "neon.json")
        await driver.press("escape")
        assert Path("neon.json").read_text() == "mine"
        await driver.press("enter", "y")
        assert len(json.loads(Path("neon.json").read_bytes())["tables"]["characters"]) == 4
        await run(driver, "Template for", "blank.csv")
        assert "character,Example" in Path("blank.csv").read_text(encoding="utf-8")


async def test_the_export_form_gives_the_players_roster_unless_secrets_are_ticked(street):
    street.perform(actions.EditCharacter("Éloïse", {"secret": "owes Sato"}))
    async with playing(street) as driver:
        await run(driver, "Export the camp", "party.csv")
        assert "Éloïse" in Path("party.csv").read_text(encoding="utf-8")
        assert "owes Sato" not in Path("party.csv").read_text(encoding="utf-8")
        await driver.press(":")
        await driver.type("Export the camp")
        await driver.press("enter")
        await driver.fill(file="all.csv", secrets=True)
        assert "it holds secrets" in await driver.text()
        await driver.press("enter")
        assert "owes Sato" in Path("all.csv").read_text(encoding="utf-8")


async def test_accepting_the_columns_form_confirms_that_a_column_is_a_skill(keep):
    Path("party.csv").write_text("name,Juggling\nPia,7\n")
    async with playing(keep) as driver:
        await run(driver, "Import a spread", "party.csv")
        assert "No column gives RE" in await driver.text()
        await driver.press("c", "enter")
        assert "Juggling 7" in await driver.text()
        await driver.press("y")
        assert keep.views.character("Pia").name == "Pia"


def test_the_preview(snap_compare, street):
    Path("party.csv").write_text(SHEET, encoding="utf-8")

    async def steps(driver):
        await run(driver, "Import a spread", "party.csv")
        assert driver.dialog.heading == "Import of party.csv"

    assert snapshot(snap_compare, street, (80, 24), steps)
