import re

import pytest

from sequelae import i18n
from sequelae.campaign import actions
from sequelae.rules.clock import DAY, HOUR
from tests.reuse import played_once
from tests.support import as_player, facts, play, wound
from tests.tui.driver import SIZES, playing, snapshot

# Endurance 3 in normal care: 5 days less 5 %.
PERIOD = 5 * DAY * 95 // 100


@pytest.fixture
@played_once
def ward(street):
    """Noor cannot fail."""
    play(street, actions.EditCharacter("Noor", {"medicine": 150, "first_aid": 150}))
    wound(street, "Éloïse", 2, state="stable")
    return street


async def test_care_and_three_weeks_are_previewed_then_saved_as_one_undo_step(ward):
    before = ward.views.table()
    async with playing(ward) as gm:
        await gm.press("D")
        assert re.search(r"normal care · Noor.* day 10 +0 %", await gm.text())
        await gm.press("3", "w", "enter")
        assert "has healed" in await gm.text()
        assert ward.views.table() == before
        await gm.press("enter")
        assert gm.keys <= 10
        eloise = ward.views.character("Éloïse")
        assert (ward.views.table().clock, eloise.wounds[0].healed_at) == (21 * DAY, 2 * PERIOD)
        await gm.press("u")
        assert ward.views.table() == before


async def test_one_form_sets_the_care_of_all_the_wounded_and_then_of_one(ward):
    wound(ward, "Bastien", 3, state="stable")
    async with playing(ward) as gm:
        await gm.press("D", "tab", "tab", "left", "enter")
        assert "This plan is likely to kill Bastien" in await gm.text()
        await gm.press("down", "tab", "tab", "right", "right", "enter", "1", "d", "enter", "enter")
        levels = [ward.views.character(name).care.level for name in ("Éloïse", "Bastien", "Noor")]
        assert levels == ["none", "intensive", "none"]


async def test_places_are_compared_and_one_choice_sets_the_whole_plan(ward):
    play(ward, actions.EditCharacter("Éloïse", {"money": 100}))
    play(ward, actions.WriteNote("Pay Kosta", due="1d"))
    async with playing(ward) as gm:
        await gm.press("D")
        shown = await gm.text()
        assert "Éloïse has 100 credits" in shown
        day, bill, debt = re.search(r"a street clinic +day (\d+) .*% +(\d+) +(\d+)", shown).groups()
        assert (int(bill), int(debt)) == (40 * (int(day) - 1), int(bill) - 100)
        await gm.press("tab", "h", "enter", "2", "d")
        assert "likely to pay 300 credits in all, and to owe 200 credits" in await gm.text()
        await gm.press("enter")
        assert "stopped because a note is due" in await gm.text()
        await gm.press("enter")
        assert "Now due: Pay Kosta" in await gm.text()
        await gm.press("enter")
        patient = ward.views.character("Éloïse")
        assert (ward.views.table().clock, patient.money) == (2 * DAY, -200)
        assert (patient.care.helper, patient.care.treats) == (None, True)
        assert patient.care.options == {"skill": 65, "hygiene": "good", "equipment": "hospital"}


async def test_a_new_place_is_offered_to_a_player_and_the_gm_can_edit_their_request(ward):
    play(ward, actions.AddItem("Éloïse", "Gauze", 2))
    async with playing(ward) as gm:
        await gm.press("H")
        await gm.run("rules.place")
        await gm.fill(name="Back room", level="normal", cost="15", skill="40")
        await gm.press("enter")
    with as_player(ward) as players_campaign:
        async with playing(players_campaign) as player:
            await player.press("escape")
            await player.run("care")
            await player.press("b", "a")
            await player.fill(using="Gauze")
            await player.press("enter")
    async with playing(ward) as gm:
        await gm.run("requests")
        await gm.press("e", "enter")
    care = ward.views.character("Éloïse").care
    assert (care.place, care.cost, care.options) == ("back-room", 15, {"skill": 40})
    assert (care.treats, care.supply) == (True, "Gauze")


async def test_it_warns_of_a_fire_but_not_that_a_foe_lacks_care(ward):
    play(ward, actions.Expose("Bastien", "fire", 0, "trunk"), "damage=1")
    for _count in range(4):
        wound(ward, "Ganger", 1)
    async with playing(ward) as gm:
        await gm.press("D")
        shown = await gm.text()
        assert "Bastien: burning (trunk)" in shown
        assert "Ganger:" not in shown


@pytest.mark.parametrize("status", ["conscious", "unconscious"])
async def test_an_unstable_prisoner_is_named_with_his_risk_and_then_with_his_death(ward, status):
    wound(ward, "Ganger", 8)
    play(ward, actions.CorrectCharacter("Ganger", {"status": status, "points": 4}, "Tied up"))
    async with playing(ward) as gm:
        await gm.press("D")
        await gm.rest()
        shown = await gm.text()
        assert re.search(r"Ganger +4/5 .* 100 %", shown)
        assert "▲ Ganger · Dies if untreated" in shown
        await gm.press("3", "w", "enter")
        assert "A foe dies: Ganger" in await gm.text()


async def test_whoever_is_too_active_to_regain_points_starts_at_rest(keep):
    play(keep, actions.CorrectCharacter("Konrad", {"points": 40}, "a long march"))
    play(keep, actions.SetCare("Konrad", "active"))
    async with playing(keep) as gm:
        await gm.press("D")
        assert re.search(r"Konrad +40/50 hurt +\* resting +day", await gm.text())
        await gm.press("enter", "enter")
    assert keep.views.character("Konrad").points == 50


async def test_the_preview_tells_how_low_the_points_fell(keep):
    """A severe cut loses 6 points at first."""
    play(keep, actions.EnterWound("Konrad", "trunk", "slashing", {"grade": "severe"}))
    play(keep, actions.EditCharacter("Konrad", {"points": 500}))
    async with playing(keep) as gm:
        await gm.press("D", "3", "w", "enter")
        lowest = int(re.search(r"down to (\d+)/500 on the way", await gm.text())[1])
        await gm.press("enter")
    losses = [facts(entry.event)["loss"] for entry in keep.views.journal() if entry.event.kind == "loss"]
    assert (losses[0], lowest) == (6, 500 - sum(losses))


async def test_until_everyone_is_fit_ends_with_the_last_healing(ward):
    async with playing(ward) as gm:
        await gm.press("D", "enter", "enter")
        assert ward.views.table().clock == 2 * PERIOD


async def test_with_everyone_fit_it_asks_for_a_duration(street):
    async with playing(street) as gm:
        await gm.press("D", "enter")
        assert "give a duration" in await gm.text()


async def test_discarding_asks_first_and_changes_nothing(ward):
    before = ward.views.table()
    async with playing(ward) as gm:
        await gm.press("D", "tab", "right", "enter", "enter", "escape", "escape")
        assert "not saved" in await gm.text()
        await gm.press("y")
        assert (gm.dialog, ward.views.table()) == (None, before)


async def test_aid_given_at_a_danger_joins_the_draft(ward):
    wound(ward, "Bastien", 3, "delay=1")
    before = ward.views.table()
    async with playing(ward) as gm:
        await gm.press("D")
        assert "Bastien · Dies if untreated, possibly in 5 h" in await gm.text()
        await gm.press("1", "d", "enter", "f")
        await gm.press("=")
        assert "skill 150 - wound 15 = 135 (d100)" in await gm.text()
        await gm.press("enter", "enter")
        assert (ward.views.table().clock, ward.views.character("Bastien").wounds[0].state) == (DAY, "stable")
        assert ward.check() == []
        await gm.press("R", "u")
        assert ward.views.table() == before


async def test_before_a_deadly_healing_roll_the_outlook_is_that_of_the_care(street):
    wound(street, "Éloïse", 9, state="stable")
    play(street, actions.SetCare("Éloïse", "none"))
    async with playing(street) as gm:
        await gm.press("w", *"99d", "enter")
        shown = await gm.text()
        assert ("Éloïse could die" in shown, "likely to kill Éloïse" in shown) == (True, True)
        assert "untreated" not in shown


async def test_it_can_stop_before_a_danger(ward):
    wound(ward, "Bastien", 3, "delay=1")
    async with playing(ward) as gm:
        await gm.press("D", "3", "w", "enter", "s", "enter")
        assert ward.views.table().clock == 5 * HOUR - 1


async def test_a_change_meanwhile_shows_the_new_timeline_instead_of_saving(ward):
    async with playing(ward) as gm:
        await gm.press("D", "3", "w", "enter")
        wound(ward, "Bastien", 1, state="stable")
        await gm.press("enter")
        assert "this is the new timeline" in await gm.text()
        assert ward.views.table().clock == 0
        await gm.press("enter")
        assert ward.views.table().clock == 21 * DAY


async def test_a_fantasy_party_rests_until_healed(keep):
    play(keep, actions.EnterWound("Konrad", "trunk", "slashing", {"grade": "serious"}, "stable"))
    i18n.set_language("fr")
    async with playing(keep) as gm:
        await gm.press("D")
        await gm.assert_dialog_fits()
        await gm.press("enter")
        await gm.assert_dialog_fits()
        await gm.press("enter")
        assert keep.views.table().clock == 30 * DAY


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("screen", ["plan", "timeline"])
def test_planner_snapshot(ward, snap_compare, size, screen):
    wound(ward, "Bastien", 4, state="stable")

    async def steps(gm):
        await gm.press("D", "3", "w", *(["enter"] if screen == "timeline" else []))
        assert ("normal care" if screen == "plan" else "until day 22") in await gm.text()

    assert snapshot(snap_compare, ward, size, steps)


@pytest.mark.parametrize("language", ["en", "fr"])
async def test_a_crowd_with_long_care_plans_fits_the_smallest_screen(street, language):
    for number in range(14):
        name = f"Patient with a long name {number}"
        play(street, actions.AddCharacter(name, {"endurance": 3, "points": 6}))
        play(street, actions.EnterWound(name, "trunk", "slashing", {"gravity": 4}))
        play(street, actions.SetCare(name, "normal", options={"skill": 70, "hygiene": "good"}))
    i18n.set_language(language)
    async with playing(street) as gm:
        await gm.press("D")
        await gm.assert_dialog_fits()
        unwrapped = " ".join(line.strip(" │▁▂▃▄▅▆▇") for line in re.findall("│(.*)│", await gm.text()))
        assert street.views.character(gm.dialog.rows.current).care_text in unwrapped


async def test_warnings_that_do_not_fit_are_shown_on_demand(street):
    for name in ("Éloïse", "Bastien", "Noor"):
        wound(street, name, 4, state="stable")
        play(street, actions.SetCare(name, place="hospital"))
    for day, title in enumerate(("Rent", "Raid", "Debt"), start=2):
        play(street, actions.WriteNote("Pay up.", title=title, due=f"day {day}"))
    for name in ("Ada", "Ben", "Cy", "Di"):
        play(street, actions.AddCharacter(name, {"endurance": 3, "points": 6}))
    async with playing(street) as gm:
        await gm.press("D")
        shown = await gm.text()
        assert "a private clinic" in shown
        assert "= shows the rest" in shown
        assert "and 1 more note" not in shown
        await gm.press("=")
        assert "and 1 more note" in await gm.text()


@pytest.mark.parametrize("language", ["en", "fr"])
async def test_no_state_or_care_is_cut_on_the_smallest_screen(street, language):
    for name, place in (("Éloïse", "street-clinic"), ("Bastien", "private-clinic"), ("Noor", "hospital")):
        wound(street, name, 6, state="stable")
        play(street, actions.SetCare(name, place=place, treat=True))
    play(street, actions.AddCharacter("Maximilien", {"endurance": 3, "points": 12}))
    i18n.set_language(language)
    async with playing(street) as gm:
        await gm.press("D")
        await gm.assert_dialog_fits()
        shown = await gm.text()
        for name in ("Éloïse", "Bastien", "Noor"):
            patient = street.views.character(name)
            place = patient.care_text.split(" · ")[0]
            row = re.search(rf"{name} +(\d+/\d+ )?{patient.state} +{place}.*", shown)
            assert "…" not in row[0]
