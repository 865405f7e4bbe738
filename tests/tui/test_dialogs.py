"""What every dialog and control does with a mouse, a paste, a long list or a resize."""

import asyncio

import pytest
from textual import events

from sequelae.campaign import actions
from sequelae.tui.widgets.pickers import Picker
from tests.support import play
from tests.tui.driver import playing

WIDE_LETTERS = "".join(chr(0x4E00 + index) for index in range(50))


async def paste(gm, text):
    await gm.app.on_event(events.Paste(text))
    await gm.settle()


async def test_a_double_click_in_one_burst_opens_one_form(street):
    play(street, actions.SaveTemplate("Ganger", "Thug"))
    async with playing(street) as gm:
        await gm.press("B")
        await gm.text()
        bestiary = gm.dialog
        x, y = bestiary.query_one("Rows").region.translate((4, 1)).offset
        for event in (events.MouseDown, events.MouseUp) * 2:
            gm.app.post_message(event(None, x, y, 0, 0, 1, False, False, False, x, y))
        while gm.dialog is bestiary:
            await asyncio.sleep(0.02)
        await gm.settle()
        await gm.press("escape")
        assert gm.dialog is bestiary


async def test_a_stray_digit_leaves_the_words_of_the_next_box_alone(street):
    async with playing(street) as gm:
        await gm.press("e")
        gm.dialog.focus_control("side")
        await gm.settle()
        await gm.press("-", "3")
        assert (gm.dialog["skills"], gm.dialog.edits()) == ("Stealth 45", {})


async def test_a_paste_goes_in_at_the_cursor_with_its_spaces_and_no_control_codes(street):
    async with playing(street) as gm:
        await gm.press("i", *"Jean")
        await paste(gm, " de ")
        await gm.press(*"Luz")
        gm.dialog.focus_control("notes")
        await gm.settle()
        await gm.press(*"Seen: ")
        await paste(gm, "\x1b[31mred\x1b[0m\x0e\u202e\r\nhair")
        await gm.press("!")
        assert (gm.dialog["name"], gm.dialog["notes"]) == ("Jean de Luz", "Seen: red\nhair!")


@pytest.mark.parametrize(("typed", "name"), [("rat12", "Rat 12"), ("ra1", "Rat 1"), ("rat 12", "Rat 12")])
async def test_a_copy_is_picked_by_its_whole_number(street, typed, name):
    play(street, actions.Batch([actions.AddCharacter(f"Rat {n}", {"endurance": 2, "points": 5}) for n in (1, 2, 12)]))
    async with playing(street) as gm:
        await gm.press("h")
        gm.dialog.focus_control("targets")
        await gm.settle()
        await gm.press(*typed)
        assert gm.dialog.edits() == {"targets": [street.views.character(name).id]}


async def test_what_someone_else_adds_to_a_list_does_not_take_its_cursor(street):
    play(street, actions.SaveTemplate("Ganger", "Thug"))
    async with playing(street) as gm:
        await gm.press("B")
        play(street, actions.SaveTemplate("Ganger", "Zed"))
        await gm.notice()
        assert ("Zed" in await gm.text(), gm.dialog._current.name) == (True, "Thug")


async def test_a_long_picker_opens_on_its_current_row(street):
    answers = []

    async def pick():
        answers.append(await Picker("Who?", {number: [f"Rat {number}"] for number in range(500)}, 480).ask())

    async with playing(street) as gm:
        gm.app.key_queue.start(pick)
        await gm.settle()
        await gm.press("enter")
    assert answers == [480]


async def test_buttons_follow_a_terminal_that_narrows(street):
    async with playing(street, (100, 30)) as gm:
        await gm.press("B")
        await gm.pilot.resize_terminal(50, 24)
        await gm.assert_dialog_fits()


async def test_wide_letters_are_wrapped_whole_in_the_journal_and_on_the_sheet(street):
    play(street, actions.EnterWound("Noor", "trunk", "piercing", {"gravity": 1}, description=WIDE_LETTERS))
    play(street, actions.WriteNote(WIDE_LETTERS))
    async with playing(street, (140, 50)) as gm:
        await gm.press("=")
        drawn = gm.dialog.query_one("Entries")
        await gm.text()
        shown = "".join(line.text for line in drawn.render_lines(drawn.size.region))
        assert set(WIDE_LETTERS) <= set(shown)
        await gm.press("escape")
        gm.controller.select(street.views.character("Noor").id)
        await gm.press("s")
        assert set(WIDE_LETTERS) <= set(await gm.text())


async def test_a_filter_that_leaves_nothing_says_so(street):
    async with playing(street) as gm:
        await gm.press(":", *"zzz")
        assert "Nothing matches." in await gm.text()
        await gm.press(*["backspace"] * 3)
        assert "Nothing matches." not in await gm.text()


async def test_a_new_sheet_gives_the_scale_of_its_skills_and_an_attack_what_its_sum_leaves_out(keep):
    play(keep, actions.EditCharacter("Konrad", {"melee": 8}))
    async with playing(keep, (50, 30)) as gm:
        await gm.press("i")
        shown = await gm.text()
        assert shown.index("RE 5") < shown.index("on 2d5")
        await gm.press("escape", "a", "y", "=")
        assert "Without what the roll adds (margin):" in await gm.text()


async def test_a_digit_typed_on_the_last_tick_does_not_go_to_a_box_that_is_folded_away(street):
    async with playing(street) as gm:
        await gm.press("i")
        form = gm.dialog
        form.focus_control("npc")
        await gm.press("2")
        assert form.control("npc").has_focus
        assert form.values() == form.initial
