from sequelae.campaign import actions
from tests.support import play
from tests.tui.driver import playing


async def test_a_command_is_about_whom_the_page_shows_selected(street):
    play(street, actions.CorrectCharacter("Éloïse", {"status": "unconscious"}, "a nap"))
    play(street, actions.CorrectCharacter("Noor", {"status": "unconscious"}, "a nap"))
    async with playing(street) as gm:
        assert gm.controller.selected.name == "Éloïse"
        await gm.press("j", "J", "k")
        assert gm.dialog.heading == "Correct · Noor"
        await gm.press("escape", "h")
        assert gm.dialog["targets"] == [street.views.character("Noor").id]
        await gm.press("escape", "z")
        assert street.views.character("Noor").status == "conscious"
        for nobody_shown in (["m", "x", "enter"], ["H"]):
            await gm.press(*nobody_shown, "z")
            assert "Nobody is selected here" in gm.message
        assert street.views.character("Éloïse").status == "unconscious"
        await gm.press("s", "k")
        assert gm.dialog.heading == "Correct · Éloïse"
        before = street.views.character("Éloïse").points
        await gm.press(*"-3", "enter", "k", *"+2", "enter")
        assert street.views.character("Éloïse").points == before - 1
