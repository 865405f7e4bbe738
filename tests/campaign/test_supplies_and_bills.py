"""Carried medikits in forecasts, the supplies of remedies, and how bills and debts are shown and paid."""

import pytest

import sequelae
from sequelae.campaign import Requests, actions, carried_supplies, danger_of, first_aiders, remedy_views
from sequelae.cli.output.journal import log_reply
from sequelae.rules import recoveries, remedies
from sequelae.rules.recoveries import Offer
from sequelae.rules.state import Medic
from tests.support import as_player, play, wound


@pytest.fixture
def party(silicium):
    for name, values in {"Ana": {}, "Ben": {}, "Noor": {"first_aid": 40, "medicine": 50}}.items():
        play(silicium, actions.AddCharacter(name, {"endurance": 3, "points": 7, "money": 100} | values))
    return silicium


def test_the_forecast_and_the_best_helper_count_a_carried_medikit(party):
    wound(party, "Ana", 4, state="unstable")
    before = danger_of(party.views, "Ana", wait=True)
    play(party, actions.AddItem("Ben", "Medikit 9"))
    after = danger_of(party.views, "Ana", wait=True)
    assert (before.helper, after.helper) == ("Noor", "Ben")
    assert after.helper_skill == "First aid 90, Medikit 9"
    assert after.treated.death < before.treated.death
    helpers = first_aiders(party.game, party.views.table(), party.views.character("Ana"), None)
    assert helpers.choices[helpers.best] == "Ben (90)"
    with as_player(party, "ana", "Ana") as player:
        assert "Medikit" not in danger_of(player.views, "Ana").sentence


def test_the_patients_medikit_serves_any_helper_and_bears_their_penalty(party):
    wound(party, "Ana", 4, state="unstable")
    wound(party, "Ben", 2, state="stable")
    play(party, actions.AddItem("Ana", "Medikit 8"))
    danger = danger_of(party.views, "Ana")
    assert (danger.helper, danger.helper_skill) == ("Noor", "First aid 80, Medikit 8")
    helpers = first_aiders(party.game, party.views.table(), party.views.character("Ana"), None)
    assert helpers.choices[helpers.best] == "Noor (80)"


def test_an_offered_remedy_uses_up_the_plans_supply_however_its_name_is_accented(party):
    wound(party, "Ana", 3, state="stable", complication="infection")
    play(party, actions.AddItem("Ana", "Sérum"))
    play(party, actions.SetCare("Ana", "normal", "Noor", treat=True, using="Sérum"))
    ana = party.views.character("Ana").id
    doctor = Medic(helper=party.views.character("Noor").id, options={})

    def mean_time(supply):
        with party.views.now() as context:
            patient = context.active(ana)
            offer = Offer(ana, 1, doctor, ana, supply)
            return recoveries.recovery(context, patient, patient.wounds[0], offer=offer).mean

    assert mean_time("serum") == mean_time("Sérum") > mean_time("Another item")


def test_the_supply_that_suits_the_remedy_comes_first(party):
    for item in ("Rope", "Fil de suture", "Antibiotiques"):
        play(party, actions.AddItem("Ana", item))

    def order(planned, remedy):
        return [supply.name for supply in carried_supplies([party.views.character("Ana")], planned, remedy)]

    assert order("", "medicine") == ["Antibiotiques", "Fil de suture", "Rope"]
    assert order("", "operation") == ["Fil de suture", "Antibiotiques", "Rope"]
    assert order("rope", "medicine")[0] == "Rope"


def test_a_rope_is_not_suggested_and_a_request_names_it(party):
    wound(party, "Ana", 2, state="stable", complication="infection")
    play(party, actions.AddItem("Noor", "Rope"))
    assert "supply" not in remedy_views(party.views, "Ana")[1].chance_text
    with as_player(party, "noor", "Noor") as player:
        Requests(player).propose(actions.TreatComplication("Ana", "Noor", using="Rope"))
    assert "Supply: Rope" in Requests(party).all()[0].details


@pytest.mark.parametrize(("item", "state"), [("Rope", "waiting"), ("Antibiotics", "done")])
def test_a_care_plan_with_an_unrelated_supply_always_waits_for_the_gm(party, item, state):
    wound(party, "Noor", 2, state="stable", complication="infection")
    play(party, actions.AddItem("Noor", item))
    Requests(party).set_switches({"care": True})
    with as_player(party, "noor", "Noor") as player:
        Requests(player).propose(actions.SetCare("Noor", "normal", by="Noor", treat=True, using=item))
    Requests(party).carry_on()
    assert Requests(party).all()[0].state == state


def test_the_supplier_is_the_first_holder_who_has_the_item(party):
    for name in ("Ana", "Noor"):
        play(party, actions.AddItem(name, "Salve"))
    with party.views.now() as context:
        ana, ben, noor = map(context.character, ("Ana", "Ben", "Noor"))
        assert remedies.supplier("Salve", None, ben, noor, ana) is noor
        assert remedies.supplier("Salve", ben) is None


def test_the_logs_have_one_bill_for_each_patient_and_each_wait(party):
    for name in ("Ana", "Ben"):
        wound(party, name, 4, state="stable", complication="infection")
        play(party, actions.SetCare(name, place="hospital", cost=10))
    play(party, actions.Downtime("2d"))
    play(party, actions.Downtime("21d"))
    stays = [f"{name} pays 210 credits for 21 days of care, and runs into debt" for name in ("Ana", "Ben")]
    entries = party.views.entries()
    reply = log_reply(entries, party.game)
    bills = [line.text for line in reply.lines if " pays " in line.text]
    assert len(bills) == 4
    assert all(stay in bill for stay, bill in zip(stays, bills[2:], strict=True))
    assert sum(entry.event.kind == "care-paid" for entry in entries) == 46
    assert [entry.text for entry in party.views.latest(6) if " pays " in entry.text][-2:] == stays


def test_money_that_is_given_or_awarded_pays_off_a_debt(party):
    wound(party, "Ana", 3, state="stable")
    play(party, actions.SetCare("Ana", place="hospital"))
    play(party, actions.Downtime("2d"))
    assert party.views.character("Ana").money == -200
    sequelae.run(party.path, "give", "Ben", "money", "--to", "Ana", "--count", "80")
    assert party.views.character("Ana").money == -120
    play(party, actions.Award(["Ana"], money=150))
    assert party.views.character("Ana").money == 30


def test_first_aid_uses_a_carried_medikit_unless_a_skill_is_given(party):
    wound(party, "Ana", 4, state="unstable")
    play(party, actions.AddItem("Noor", "Medikit 9"))
    with party.views.now() as context:
        assert actions.GiveAid("Ana", "Noor").terms(context)[0] == ("medikit", 90)
        assert actions.GiveAid("Ana", "Noor", {"skill": 20}).terms(context)[0] == ("skill", 20)
