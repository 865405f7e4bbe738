"""What players ask for between game sessions, and which dice they are spared."""

import pytest

from sequelae.campaign import Outcome, Requests, actions, remedy_views
from sequelae.errors import Refused
from sequelae.rules.clock import DAY, HOUR
from sequelae.rules.questions import Answers
from tests.players.test_screens import PHONE, notice
from tests.support import as_player, play, wound
from tests.tui.driver import players_app, playing


@pytest.fixture
def week(fight):
    """The game session is over. Éloïse has an infected wound, and both she and Noor have antibiotics."""
    play(fight, actions.EndFight())
    wound(fight, "Éloïse", 2, state="stable")
    play(fight, actions.SetComplication("Éloïse", 1, "infection"))
    play(fight, actions.AddItem("Éloïse", "Antibiotics", 1))
    play(fight, actions.AddItem("Éloïse", "Serum", 1))
    play(fight, actions.AddItem("Noor", "Antibiotics", 2))
    play(fight, actions.EndSession())
    Requests(fight).set_switches({"own-dice": True, "care": True})
    return fight


def item_count(campaign, name, item):
    with campaign.views.now() as context:
        return context.character(name).item(item).count


def test_a_care_request_carries_the_place_the_treating_the_supply_and_the_payer(week, gm):
    wanted = actions.SetCare("Éloïse", place="hospital", paid_by="Bastien", treat=True, using="Serum")
    with as_player(week, "ana", "Éloïse", "Bastien") as campaign:
        request = Requests(campaign).propose(wanted)
    price = week.game.tables.places["hospital"].cost
    assert request.details == f"Treats complications · Supply: Serum · Cost of a day: {price} · Paid by: Bastien"
    assert gm.carry_on() == []  # Only the GM knows whether the hospital would have her.
    gm.accept(request.id)
    with week.views.now() as context:
        care = context.character("Éloïse").care
        assert care.payer == context.character("Bastien").id
    assert (care.place, care.cost, care.treats, care.supply) == ("hospital", price, True, "Serum")


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"place": "hospital", "cost": 1}, "Only the GM can set this"),
        ({"place": "hospital", "options": {"skill": 99}}, "Only the GM can set this"),
        ({"place": "hospital", "level": "none"}, "what a place of care offers"),
        ({"place": "hospital", "paid_by": "Noor"}, "your own characters can pay"),
        ({"place": "hospital", "treat": True, "using": "Gold"}, "You have no “Gold”"),
    ],
)
def test_a_player_cannot_set_the_terms_of_care(week, ana, values, reason):
    with pytest.raises(Refused, match=reason):
        ana.propose(actions.SetCare("Éloïse", **values))


def test_an_offer_to_treat_a_friend_waits_and_uses_the_doctors_own_supply(week, gm, ben):
    for supply in ("Serum", "Gold"):  # The answer is the same whether or not Éloïse has any.
        with pytest.raises(Refused, match=f"You have no “{supply}”"):
            ben.propose(actions.TreatComplication("Éloïse", using=supply))
    offer = actions.TreatComplication("Éloïse", using="Antibiotics")
    assert ben.preview(offer).after is None
    request = ben.propose(offer)
    assert request.summary == "Noor treats Éloïse"
    gm.perform(actions.Advance("1h"), Answers())
    week.undo()
    gm.carry_on()
    assert gm.accept(request.id).request.state == "done"
    assert item_count(week, "Noor", "Antibiotics") == 1
    assert item_count(week, "Éloïse", "Antibiotics") == 1


def test_an_offer_that_cannot_be_carried_out_yet_stays_open(week, gm, ben):
    request = ben.propose(actions.TreatComplication("Éloïse"))
    play(week, actions.TreatComplication("Éloïse", options={"skill": 50}), "remedy=90")
    with pytest.raises(Refused, match="treated recently"):
        gm.accept(request.id)
    assert ben.all()[-1].state == "waiting"


def test_nobody_offers_the_work_of_another_players_character(week, ana):
    with pytest.raises(Refused, match="not your character"):
        ana.propose(actions.TreatComplication("Éloïse", by="Noor"))


def test_between_sessions_no_routine_die_is_asked_of_a_player(week, gm):
    play(week, actions.SetCare("Éloïse", "normal", "Noor", treat=True))
    outcome = gm.perform(actions.Advance("8d"), Answers())
    assert isinstance(outcome, Outcome)
    assert "remedy" in {roll.purpose for event in outcome.events for roll in event.rolls}


def test_in_a_session_a_player_rolls_their_remedy_unless_it_is_part_of_a_downtime(week, gm):
    play(week, actions.StartSession("Dawn", "2026-01-17"))
    remedy = actions.TreatComplication("Éloïse", "Noor")
    assert isinstance(gm.perform(actions.Downtime("1h", [remedy]), Answers()), Outcome)
    week.undo()
    assert gm.perform(remedy, Answers()).roll.roller == "Noor"


async def test_a_player_reads_their_week_and_acts_on_it_on_a_phone(week, gm):
    async with playing(week, PHONE, players_app(week, "ben", "Noor")) as ben:
        await notice(ben)
        await ben.run("week")
        assert "f Treat Éloïse" in await ben.text()
        await ben.press("f", "enter")
        assert "Noor treats Éloïse · waiting for the GM" in await ben.text()
        await ben.press("m", *"Rain.", "ctrl+s")
        assert week.views.journal()[-1].text == "From Noor's diary: Rain."
        await ben.press("enter")
        await notice(ben)

    gm.decline(gm.all()[-1].id, "Later")
    play(week, actions.SetCare("Éloïse", "normal", options={"skill": 60}, cost=30, paid_by="Noor"))
    play(week, actions.Advance("2d"))
    async with playing(week, PHONE, players_app(week, "ben", "Noor")) as ben:
        await ben.assert_dialog_fits()
        shown = await ben.text()
    for words in (
        "Owes 60 credits · care costs 30 credits a day",
        "Time has passed: 2 days.",
        "Noor treats Éloïse · declined · Later",
        "p Choose care",
    ):
        assert words in shown
    assert "diary · Rain." not in shown  # Ben has already seen it.


async def test_the_gm_edits_an_offer_and_the_supply_is_still_the_doctors(week, gm, ben):
    ben.propose(actions.TreatComplication("Éloïse", using="Antibiotics"))
    async with playing(week) as table:
        await table.press("Q", "e")
        await table.fill(modifier="10")
        await table.press("enter")
    assert gm.all()[-1].state == "done"
    assert item_count(week, "Noor", "Antibiotics") == 1
    assert item_count(week, "Éloïse", "Antibiotics") == 1


async def test_the_week_names_the_remedy_and_follows_the_campaign_while_it_is_open(week):
    async with playing(week, PHONE, players_app(week, "ana", "Éloïse")) as ana:
        await notice(ana)
        assert "Treat the infection" in await ana.text()
        play(week, actions.TreatComplication("Éloïse", options={"skill": 90}), "remedy=20")
        await notice(ana)
        shown = await ana.text()
    assert "Your week" in shown
    assert "Treat the infection" not in shown


def test_a_patient_who_treats_their_own_complication_is_named_once(week):
    play(week, actions.TreatComplication("Éloïse", "Éloïse", options={"skill": 90}), "remedy=20")
    assert any(entry.text.startswith("Éloïse tries to treat the infection unaided") for entry in week.views.journal())


async def test_a_first_visit_tells_the_news_from_the_last_session_on(week):
    play(week, actions.WriteDiary("Bastien", "Old snow."))
    play(week, actions.StartSession("Dawn", "2026-01-17"))
    play(week, actions.EndSession())
    play(week, actions.WriteDiary("Bastien", "New rain."))
    play(week, actions.Advance("1d"))
    async with playing(week, app=players_app(week, "ben", "Noor")) as ben:
        shown = await ben.text()
    assert "The latest news" in shown
    assert "New rain." in shown
    assert "Old snow." not in shown.split("What you can do")[0]  # The table below the dialog has the journal.


async def test_a_player_is_offered_to_treat_their_own_character_as_themselves(week):
    async with playing(week, PHONE, players_app(week, "ana", "Éloïse")) as ana:
        assert "f Treat yourself" in await ana.text()
        await ana.press("f", "enter")
        assert "Éloïse treats their own complication" in await ana.text()


async def test_the_care_form_shows_one_date_and_keeps_the_other_figures_behind_a_key(week):
    async with playing(week) as table:
        table.controller.select(week.views.character("Éloïse").id)
        await table.press("p")
        plain = await table.text()
        await table.press("=")
        detailed = await table.text()
    assert "Likely fit by" in plain
    assert "to succeed" not in plain
    assert "to succeed" in detailed
    assert "all points back" in detailed
    assert "A remedy would shorten this" in detailed


def test_the_next_attempt_is_given_with_its_hour_on_the_day_itself(week):
    play(week, actions.Advance(f"{DAY + 14 * HOUR - week.views.table().clock}s"))
    play(week, actions.TreatComplication("Éloïse", options={"skill": 50}), "remedy=60")
    assert remedy_views(week.views, "Éloïse")[1].dates_text == "next attempt on day 4"
    play(week, actions.Advance("40h"))
    assert remedy_views(week.views, "Éloïse")[1].dates_text == "next attempt on day 4, 14:00:00"


def test_a_request_to_give_oneself_aid_names_the_patient_once(week, ben):
    wound(week, "Noor", 1)
    assert ben.propose(actions.GiveAid("Noor")).summary == "Noor gives themselves aid"


def test_a_new_choice_of_care_replaces_the_one_that_is_waiting(week, gm, ana, ben):
    ben.propose(actions.SetCare("Noor", place="squat"))
    ana.propose(actions.TreatComplication("Éloïse"))
    ana.propose(actions.SetCare("Éloïse", place="squat"))
    gm.carry_on()
    ana.propose(actions.SetCare("Éloïse", place="hospital"))
    assert [request.summary for request in gm.all() if request.open] == [
        "Noor: a squat",
        "Éloïse treats their own complication",
        "Éloïse: a hospital",
    ]


async def test_the_week_tells_known_conditions_due_notes_and_the_proposed_care(week, ana):
    play(week, actions.AddCondition("Éloïse", "Cough", {"penalty": -5, "lasts": "2d"}))
    play(week, actions.AddCondition("Éloïse", "Plague", {"penalty": -10, "secret": True}))
    play(week, actions.WriteNote("Pay up.", title="The debt", due="day 15"))
    play(week, actions.WriteNote("They come.", secret=True, title="The raid", due="day 9"))
    ana.propose(actions.SetCare("Éloïse", place="hospital", treat=True))
    async with playing(week, app=players_app(week, "ana", "Éloïse")) as screen:
        shown = await screen.text()
    assert "Cough · -5 to all tests · ends in 2 d" in shown
    assert "Due on day 15: The debt" in shown
    assert "If the GM accepts: Likely fit by" in shown
    assert "Plague" not in shown
    assert "The raid" not in shown


async def test_the_key_that_treats_finds_a_friends_complication_when_the_player_needs_nothing(week):
    async with playing(week, app=players_app(week, "ben", "Noor")) as ben:
        await ben.press("enter")
        ben.controller.select(week.views.character("Noor").id)
        await ben.press("f")
        assert "Remedy · Éloïse" in await ben.text()


def test_the_last_action_sums_up_what_a_secret_condition_took(week):
    play(week, actions.AddCondition("Noor", "Plague", {"loses": 1, "every": "1h", "secret": True}))
    play(week, actions.Advance("3h"))
    with as_player(week, "ben", "Noor") as campaign:
        losses = [entry.text for entry in campaign.views.latest(60) if entry.text.startswith("Noor loses")]
    assert losses == ["Noor loses 3 points in 3 goes"]


async def test_the_card_of_a_long_wait_keeps_a_bill_that_makes_no_debt(week):
    play(week, actions.EditCharacter("Éloïse", {"money": 5000}))
    play(week, actions.SetCare("Éloïse", place="private-clinic", cost=10, treat=True))
    play(week, actions.AddCondition("Éloïse", "Cough", {"loses": 1, "every": "1d", "lasts": "3d"}))
    play(week, actions.Advance("8w"))
    paid = 5000 - week.views.character("Éloïse").money
    async with playing(week) as table:
        assert f"… pays {paid} credits" in await table.text()
