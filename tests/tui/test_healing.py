import pytest

from sequelae import i18n
from sequelae.campaign import actions
from tests.reuse import played_once
from tests.support import facts, play
from tests.tui.driver import SIZES, players_app, playing, snapshot

DAY = 86400


def enter(campaign, name, location, options, state="stable", **more):
    play(campaign, actions.EnterWound(name, location, more.pop("type", "slashing"), options, state, **more))


def listed(gm):
    return [(gm.controller.table.character(who).name, kind, number) for who, kind, number in gm.page.rows.keys]


@pytest.fixture
@played_once
def ward(street):
    """Éloïse shot (10 - 8 + 6 + 3 = 11 against 7 points: gravity 4), Noor mending, Bastien scarred."""
    enter(street, "Bastien", "head", {"gravity": 2}, "healed")
    play(street, actions.AddSequela("Bastien", "facial-scar", wound=1))
    enter(street, "Noor", "left-arm", {"gravity": 5}, complication="infection", description="a [b]nasty[/] bite")
    hit = actions.Hit(["Éloïse"], attacker="Ganger", weapon="Heavy pistol")
    play(street, hit, "location=47", "damage=6,3", "confirm=12", "unconscious=80", "delay=1")
    return street


async def test_rows_go_by_urgency_and_the_cursor_is_the_selection(ward):
    async with playing(ward) as gm:
        await gm.press("down", "c")
        assert listed(gm) == [
            ("Éloïse", "wound", 1),
            ("Noor", "wound", 1),
            ("Bastien", "sequela", 1),
            ("Ganger", "nothing", 0),
        ]
        assert gm.page.rows.current == gm.page.rows.keys[2]
        await gm.run("healing.narrow")
        await gm.press("down")
        enter(ward, "Ganger", "trunk", {"gravity": 1}, "unstable")
        await gm.notice()
        assert (gm.page.case.character.name, gm.page.case.kind) == ("Bastien", "wound")
        await gm.run("healing.narrow")
        await gm.press("t", "c")
        assert gm.page.case.kind == "sequela"
        await gm.press("up")
        assert gm.controller.selected.name == "Noor"
        shown = " ".join(gm.page.detail.query_one("TextLabel").content.plain.split())
        assert all(words in shown for words in ("a [b]nasty[/] bite", "begins to ooze pus", "*"))
        assert "from our house tables" not in shown
        assert "* house rule" in await gm.text()
        await gm.press("=")
        assert "from our house tables" in gm.page.detail.query_one("TextLabel").content.plain
        await gm.run("healing.narrow")
        assert listed(gm) == [("Noor", "wound", 1)]


async def test_a_scar_leads_to_the_hit_that_made_it(ward):
    play(ward, actions.CorrectWound("Éloïse", 1, {"state": "healed"}, "long ago"))
    play(ward, actions.AddSequela("Éloïse", wound=1, label="Bullet scar"))
    async with playing(ward) as gm:
        await gm.press("c")
        assert gm.page.case.sequela.label == "Bullet scar"
        await gm.press("enter")
        story = gm.dialog.query_one("Entries").subject
        assert (story[0].event.kind, facts(story[0].event)["by"], story[-1].event.kind) == ("hit", "Ganger", "sequela")
        assert gm.keys <= 12


async def test_first_aid_goes_to_the_wound_under_the_cursor_or_else_the_most_urgent(ward):
    enter(ward, "Éloïse", "left-leg", {"gravity": 1}, "unstable")
    async with playing(ward) as gm:
        await gm.press("c", "down", "down", "f")
        assert gm.dialog["wound"] == 1
        await gm.press("escape", "up", "f", "enter")
        patient = ward.views.character("Éloïse")
        assert (patient.treated_wound, patient.treated_by) == (2, "Noor")


async def test_a_stopped_heart_comes_before_their_wounds_and_can_be_revived(ward):
    shock = actions.Hit(["Ganger"], {"damage": 8, "with": "beam", "type": "electric"})
    play(ward, shock, "location=47", "damage=1", "unconscious=99", "delay=1", "heart=99")
    async with playing(ward) as gm:
        await gm.press("c", "end", "up")
        assert listed(gm)[-2] == ("Ganger", "crisis", 0)
        assert "Ganger takes a hit" in await gm.text()
        await gm.press("f")
        assert (gm.dialog["name"], gm.dialog["wound"]) == (gm.controller.selected_id, None)


async def test_a_complication_is_chosen_reworded_rerolled_and_cleared(ward):
    def complication():
        return ward.views.character("Noor").wounds[0].complication

    async with playing(ward) as gm:
        await gm.press("c", "down")
        await gm.run("healing.complication")
        await gm.press(*"absc")
        assert "pocket of pus" in await gm.text()
        await gm.press("enter")
        assert complication().key == "abscess"
        await gm.run("healing.complication")
        await gm.press("tab", *"Rot", "enter")
        assert complication().label == "Rot"
        await gm.run("healing.redraw")
        assert (complication().key != "abscess", complication().own_words) == (True, "")
        await gm.press("x")
        assert complication() is None
        await gm.press("x")
        assert gm.message == "This wound has no complication."
        await gm.run("healing.complication")
        play(ward, actions.SetComplication("Noor", 1, text="Fever"))
        await gm.press("enter")
        assert "Replace it with mine" in await gm.text()
        await gm.press("escape")
        assert complication().label == "Fever"


async def test_a_sequela_is_added_reworded_rerolled_and_cleared(ward):
    def sequelae():
        return ward.views.character("Noor").sequelae

    async with playing(ward) as gm:
        await gm.press("c", "down")
        await gm.run("healing.sequela")
        await gm.fill(label="Tremor", effects="Dex minus")
        await gm.press("enter")
        assert gm.dialog is not None
        assert sequelae() == []
        await gm.fill(effects="Medicine -5")
        await gm.press("enter")
        assert ward.views.character("Noor").stat("medicine").effects == -5
        await gm.press("e")
        await gm.fill(description="The hand shakes.")
        await gm.press("enter")
        assert [(s.label, s.description, s.effects) for s in sequelae()] == [
            ("Tremor", "The hand shakes.", {"medicine": -5})
        ]
        await gm.run("healing.redraw")
        assert [(s.number, s.wound, s.own_label) for s in sequelae()] == [(2, 1, "")]
        await gm.press("x")
        assert sequelae() == []
        await gm.press("e")
        await gm.fill(description="A dog bite")
        await gm.press("enter")
        assert ward.views.character("Noor").wounds[0].description == "A dog bite"


async def test_a_paper_wound_and_an_old_scar_for_someone_unhurt(keep):
    async with playing(keep) as gm:
        await gm.press("c")
        await gm.run("healing.surgery")
        await gm.run("healing.paper-wound")
        await gm.fill(name=keep.views.character("Ysolde").id, location="left-leg", grade="serious", since="1d")
        await gm.press("enter")
        enter(keep, "Konrad", "left-leg", {"grade": "serious"})
        served, fresh = (keep.views.character(name).wounds[0] for name in ("Ysolde", "Konrad"))
        assert (served.state, served.location, served.next_in) == ("stable", "left-leg", fresh.next_in - DAY)
        assert gm.page.case.character.name == "Ysolde"
        await gm.run("healing.old-scar")
        await gm.press(*"head", "tab", *"notched", "enter")
        assert (gm.page.case.sequela.key, gm.page.case.sequela.wound) == ("notched-ear", None)
        await gm.run("healing.surgery")
        assert gm.dialog is None  # This game has no surgery.


async def test_surgery_removes_a_sequela(ward):
    async with playing(ward, real_dice=True) as gm:
        # Médecine 65 - penalty 25 - 5 x gravity 3 = 25; then no complication.
        await gm.press("down", "c")
        await gm.run("healing.surgery")
        await gm.press("3", "=")
        assert "skill 65 - helper's penalty 25 - operation 15 = 25" in await gm.text()
        await gm.press("enter", *"21", "enter", *"99", "enter")
        patient = ward.views.character("Bastien")
        assert (patient.sequelae, patient.wounds[-1].state) == ([], "stable")
        assert patient.wounds[-1].type_label == "surgery"
        assert gm.dialog.heading == "Care plan"  # The odds that the GM accepted counted on it.
        await gm.press("enter")
        assert ward.views.character("Bastien").care_text.startswith("normal care")


async def test_the_ward_round_from_a_played_danger_to_a_chart_that_follows_the_terminal(keep):
    enter(keep, "Konrad", "trunk", {"grade": "serious"})
    play(keep, actions.AddCondition("Ysolde", "starving"))
    async with playing(keep, (140, 40)) as gm:
        await gm.press("c")
        await gm.rest()
        shown = await gm.text()
        # She has 16 points, and loses 3 a day.
        assert all(words in shown for words in ("Dies in 6 d if untreated.", "Fit on day 31, in 30 d", "×○×○×○"))
        await gm.press("=")
        assert "Time to a step: 30 d (serious)" in await gm.text()
        await gm.pilot.resize_terminal(80, 24)
        assert "×○×○" not in await gm.text()
        await gm.press("home", "enter")
        assert gm.dialog.query_one("Entries").subject[0].event.kind == "condition"
        await gm.press("escape", "w", *"2d", "enter")
        assert "Ysolde loses 6 points in 2 goes (starving)" in " ".join((await gm.text()).split())
        await gm.press("x")
        assert keep.views.character("Ysolde").conditions == []


async def test_a_player_on_a_phone_reads_their_own_danger_and_no_other_forecast(ward):
    async with playing(None, (50, 24), app=players_app(ward, "ana", "Éloïse")) as player:
        for tab in "tc":
            await player.press("escape", tab)
            shown = " ".join((await player.text()).replace("│", " ").split())
            assert "Dies if untreated, possibly in 1 h. With Noor (First aid 45)" in shown
        assert ("#1 left arm" in shown, "plan is likely to kill" in shown) == (True, False)


async def test_an_empty_campaign_says_which_key_fills_it(silicium):
    async with playing(silicium) as gm:
        await gm.press("c", "f")
        await gm.run("healing.complication")
        await gm.run("healing.sequela")
        await gm.run("healing.paper-wound")
        await gm.run("healing.old-scar")
        await gm.run("healing.narrow")
        await gm.press("enter")
        assert gm.dialog is None
        assert "Press i to add a character" in await gm.text()


async def test_every_dialog_fits_in_french(ward):
    i18n.set_language("fr")
    async with playing(ward) as gm:
        await gm.press("c", "down")
        on_a_wound = ("history", "complication", "sequela", "recovery", "reword", "paper-wound", "old-scar", "correct")
        for step in (*(f"healing.{name}" for name in on_a_wound), "care", "down", "healing.reword", "healing.surgery"):
            await (gm.press(step) if step == "down" else gm.run(step))
            if step != "down":
                await gm.assert_dialog_fits()
                await gm.press("escape")


@pytest.mark.parametrize("size", SIZES)
def test_healing_snapshot(ward, snap_compare, size):
    async def steps(gm):
        await gm.press("c", "down")
        assert gm.page.case.wound.complication.key == "infection"

    assert snapshot(snap_compare, ward, size, steps)


@pytest.mark.parametrize("size", SIZES)
def test_healing_snapshot_in_the_other_game(keep, snap_compare, size):
    enter(keep, "Konrad", "right-arm", {"grade": "severe"}, "unstable")
    play(keep, actions.AddSequela("Ysolde", "facial-scar", "head"))
    i18n.set_language("fr")

    async def steps(gm):
        await gm.press("c")
        assert "très grave" in await gm.text()

    assert snapshot(snap_compare, keep, size, steps)
