import pytest

from sequelae import i18n
from sequelae.campaign import actions
from tests.support import play
from tests.tui.driver import playing


async def test_a_limb_is_amputated_replaced_broken_and_repaired_from_the_sheet(keep):
    play(keep, actions.EnterWound("Konrad", "left-leg", "cold", {"grade": "critical"}, "stable"))
    async with playing(keep) as gm:
        await gm.press("s")
        await gm.run("sheet.limbs")
        await gm.press("enter")
        assert "Athletics -4" in await gm.text()
        await gm.press("enter")
        assert keep.views.character("Konrad").missing_limbs == ["left-leg"]
        await gm.press("h")
        await gm.fill(targets=[keep.views.character("Konrad").id], location="left-leg")
        assert gm.dialog["location"] is None
        await gm.fill(location="right-leg")
        assert gm.dialog["location"] == "right-leg"
        gm.dialog.finish(None)
        await gm.settle()
        await gm.press("t")
        for hazard in ("table.fall", "table.expose"):
            await gm.run(hazard)
            await gm.fill(location="left-leg")
            assert gm.dialog["location"] is None
            await gm.press("escape")
        await gm.press("s")
        await gm.run("sheet.limbs")
        await gm.press("enter", "enter")
        assert keep.views.character("Konrad").totals["left-leg"]["piercing"] == 3
        assert "●■" in await gm.text()
        await gm.run("sheet.limbs")
        await gm.press(*"break", "enter")
        assert "●□" in await gm.text()
        await gm.run("sheet.limbs")
        await gm.press("enter")
        assert keep.views.character("Konrad").sequelae[0].sound_prosthesis.key == "wooden-leg"
        await gm.press("c", "down")
        assert [words in await gm.text() for words in ("Konrad · Wooden leg", ". Menu ▸ Limbs", "Draw again")] == [
            1,
            1,
            0,
        ]


@pytest.mark.parametrize("size", [(80, 24), (50, 24)])
async def test_the_sheet_and_the_armour_show_every_part_in_french(street, size):
    play(street, actions.AddSequela("Éloïse", "severed-arm", "left-arm"))
    play(street, actions.AddCondition("Éloïse", "dazed"))
    play(street, actions.EditCharacter("Éloïse", {"name": "Éloïse-Marguerite de la Tour d'Auvergne"}))
    i18n.set_language("fr")
    async with playing(street, size) as gm:
        for page, more in (("A", "Pièces"), ("s", "sous le choc")):
            await gm.press(page)
            screen = await gm.text()
            assert [word for word in ("tête", "bras gauche", "tronc", "jambe", more) if word not in screen] == []
        await gm.run("sheet.limbs")
        await gm.press("enter")
        await gm.fill(skill="70", gravity="3")
        assert "55 %" in str(gm.dialog.query_one("#preview").content)  # 70 - 5 x 3
        await gm.assert_dialog_fits()
