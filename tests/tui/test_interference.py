"""Forms while the mouse, a paste or another terminal gets in the way."""

import asyncio
import threading

from rich.style import Style
from textual import events

from sequelae.campaign import actions
from sequelae.rules import scheduler
from tests.support import facts, play
from tests.tui.driver import playing


def notes(campaign):
    return [facts(entry.event)["text"] for entry in campaign.views.journal() if entry.event.kind == "note"]


async def test_enter_and_a_click_together_save_once(street):
    async with playing(street) as gm:
        await gm.press("m", *"once")
        form = gm.dialog
        form.button_bar.on_click(
            events.Click(None, 0, 0, 0, 0, 1, False, False, False, style=Style(meta={"key": "enter"}))
        )
        form.on_key(events.Key("enter", "\r"))
        await gm.settle()
        assert (notes(street), gm.dialog) == (["once"], None)


async def test_a_paste_of_several_lines_loses_none(street):
    async with playing(street) as gm:
        await gm.press("m")
        await gm.app.on_event(events.Paste("first\nsecond \x1b[31m"))
        await gm.press("enter")
        assert notes(street) == ["first second"]


async def test_a_skill_cannot_overwrite_the_notes(street):
    async with playing(street) as gm:
        await gm.press("s", "e")
        await gm.fill(skills="Stealth 45, Secret 40")
        await gm.press("enter")
        assert gm.dialog is not None
        assert street.views.character("Éloïse").secret == ""


async def test_a_sequela_applies_to_a_skill_added_later_in_another_case(street):
    play(street, actions.AddSequela("Éloïse", location="head", label="shakes", effects="pick locks -5"))
    async with playing(street) as gm:
        await gm.press("s", "e")
        await gm.fill(skills="Stealth 50, Pick locks 40")
        await gm.press("enter")
        assert [stat.effective for stat in gm.controller.selected.skills] == [50, 35]


async def test_the_hit_form_survives_its_weapon_being_removed(street):
    async with playing(street) as gm:
        await gm.press("h", "down")
        play(street, actions.RemoveGear("weapons", "Ganger", "Heavy pistol"))
        await gm.notice()
        await gm.press("right", "left", "enter")
        assert "There is no weapon" in await gm.text()


async def test_ending_a_session_that_has_ended_meanwhile_ends_no_other(street):
    async with playing(street) as gm:
        await gm.press("S")
        play(street, actions.Batch([actions.EndSession(), actions.StartSession()]))
        await gm.press("enter")
        assert "session 1 has already ended" in await gm.text()
        assert street.views.sessions()[1].ended_at is None


async def test_a_correction_never_lands_on_another_wound_of_the_same_number(street):
    play(street, actions.EnterWound("Éloïse", "trunk", "blunt", {"gravity": 1}))
    async with playing(street) as gm:
        await gm.press("k", "down", "enter")
        street.undo()
        play(street, actions.EnterWound("Éloïse", "head", "blunt", {"gravity": 1}))
        await gm.fill(description="ribs", reason="why not")
        await gm.press("enter", "escape")
        assert street.views.character("Éloïse").wounds[0].description == ""


async def test_a_rerolled_wait_stops_again_before_the_first_danger(street):
    play(street, actions.EnterWound("Éloïse", "trunk", "blunt", {"gravity": 7}), "delay=1")
    play(street, actions.Advance("1min", risks=1))
    street.reroll()
    assert street.views.table().clock == 59


async def test_a_long_wait_shows_how_far_it_has_got(street, monkeypatch):
    seen, advance = threading.Event(), scheduler.advance

    def slow_advance(*arguments):
        danger = advance(*arguments)
        seen.wait(30)
        return danger

    monkeypatch.setattr(scheduler, "advance", slow_advance)
    async with playing(street) as gm:
        await gm.press("w", "3", "w")
        waiting = asyncio.ensure_future(gm.press("enter"))
        while "Time is passing: day 22" not in gm.message and not waiting.done():
            await asyncio.sleep(0.05)
        shown = gm.message
        seen.set()
        await waiting
        assert ("day 22" in shown, gm.message) == (True, "")
