"""The key that opens what a patient needs, the remedy form, carried medikits and grave complications."""

import pytest

from sequelae.campaign import actions
from sequelae.errors import Refused
from sequelae.tui.flows.aid import AidForm
from sequelae.tui.flows.care import CareForm
from sequelae.tui.flows.remedy import RemedyForm
from sequelae.tui.flows.surgery import SurgeryForm
from tests.support import changed_rules, play, wound
from tests.tui.driver import players_app, playing


def infect(campaign, name="Éloïse"):
    wound(campaign, name, 2, state="stable", complication="infection")


def first_wound(campaign, name="Éloïse"):
    return campaign.views.character(name).wounds[0]


def select(user, name):
    user.controller.select(user.controller.views.character(name).id)


async def test_a_remedy_takes_a_supply_from_the_sheet_in_three_keys(street):
    infect(street)
    play(street, actions.AddItem("Éloïse", "Antibiotics", 2))
    async with playing(street) as gm:
        select(gm, "Éloïse")
        await gm.press("f")
        assert isinstance(gm.dialog, RemedyForm)
        await gm.press("right", "=")
        assert "supply 20" in await gm.text()
        await gm.press("enter")
    patient = street.views.character("Éloïse")
    assert [item.count for item in patient.items] == [1]
    assert street.views.wound_history(patient.id, 1)[-1].event.kind == "remedy"


async def test_the_key_opens_care_then_surgery_but_first_aid_before_either(street):
    wound(street, "Éloïse", 2, state="stable")
    play(street, actions.AddSequela("Bastien", "facial-scar", "head"))
    async with playing(street) as gm:
        select(gm, "Éloïse")
        await gm.press("f")
        assert isinstance(gm.dialog, CareForm)
        await gm.press("escape")
        select(gm, "Bastien")
        await gm.press("f")
        assert isinstance(gm.dialog, SurgeryForm)
        assert gm.dialog["gravity"] == "2"
        assert "House suggestion" in await gm.text()
        await gm.press("escape")
        wound(street, "Éloïse", 1, state="unstable")
        await gm.notice()
        await gm.press("f")
        assert isinstance(gm.dialog, AidForm)


@pytest.mark.parametrize(("is_player", "item"), [(False, "Medikit 3"), (True, "médikit (niveau 3)")])
async def test_first_aid_takes_the_level_of_a_carried_medikit(street, is_player, item):
    wound(street, "Éloïse", 1, state="unstable")
    play(street, actions.AddItem("Éloïse", "Medikit 2"))
    play(street, actions.AddItem("Éloïse", item))
    async with playing(street, app=players_app(street) if is_player else None) as user:
        await user.press("f")
        assert user.dialog["medikit"] == "3"
        assert f"With {item}, from Éloïse's sheet." in await user.text()


def test_the_gm_makes_a_complication_grave_and_ordinary_again(street):
    infect(street)
    before = first_wound(street)
    play(street, actions.SetComplication("Éloïse", 1, grave=True))
    grave = first_wound(street)
    assert grave.complication.marked_name == f"{before.complication.label} (grave)"
    assert grave.risk == before.risk + 20
    assert grave.next_in == before.next_in * 3 // 2
    outcome = play(street, actions.SetComplication("Éloïse", 1, grave=False))
    assert outcome.events[0].eased
    assert first_wound(street) == before


def test_a_cure_takes_away_the_risk_that_a_grave_complication_added(street):
    infect(street)
    before = first_wound(street).risk
    play(street, actions.SetComplication("Éloïse", 1, grave=True))
    play(street, actions.TreatComplication("Éloïse", "Noor"), "remedy=10")
    assert first_wound(street).complication is None
    play(street, actions.SetComplication("Éloïse", 1, "abscess"))
    assert first_wound(street).risk == before


@pytest.mark.parametrize("is_player", [False, True])
async def test_the_remedy_form_warns_that_an_operation_can_be_botched(street, is_player):
    wound(street, "Éloïse", 2, state="stable", complication="abscess")
    async with playing(street, app=players_app(street) if is_player else None) as user:
        select(user, "Éloïse")
        await user.press("f")
        assert "This is an operation" in await user.text()


def test_a_wound_without_a_complication_cannot_be_made_grave(street):
    wound(street, "Éloïse", 2, state="stable")
    with pytest.raises(Refused, match="no complication"):
        play(street, actions.SetComplication("Éloïse", 1, grave=True))


async def test_the_card_gives_the_remedy_the_price_and_the_day_of_turning_grave(street):
    play(street, actions.ChangeRules({"afflictions.grave_after_days": 10}))
    infect(street)
    play(street, actions.SetCare("Éloïse", "normal", options={"skill": 50}, cost=40))
    wound(street, "Bastien", 6, state="stable", complication="infection")
    async with playing(street, size=(200, 50)) as gm:
        select(gm, "Éloïse")
        await gm.press("c")
        shown = await gm.text()
        assert "40 credits a day" in shown
        assert shown.count("Turns grave on day 11") == 1
        assert "would save" in shown
        assert "Likely bill" not in shown
        await gm.press("=")
        assert "Likely bill" in await gm.text()


async def test_a_narrow_card_does_not_cut_off_the_grave_mark(street):
    play(
        street,
        actions.EnterWound("Éloïse", "right-arm", "slashing", {"gravity": 4}, "stable", complication="infection"),
    )
    play(street, actions.SetComplication("Éloïse", 1, grave=True))
    async with playing(street) as gm:
        select(gm, "Bastien")
        await gm.press("c")
        assert "(grave)" in await gm.text()


async def test_a_new_campaign_can_have_neglect_turn_complications_grave():
    async with playing(None) as gm:
        await gm.press("n")
        await gm.fill(title="Rot", **{"afflictions.grave_after_days": True})
        await gm.press("enter")
        assert changed_rules(gm.controller.campaign) == {"afflictions.grave_after_days": 10}


async def test_the_remedy_form_starts_with_no_supply_and_lists_a_rope_last(street):
    infect(street)
    play(street, actions.AddItem("Éloïse", "Rope"))
    play(street, actions.AddItem("Éloïse", "Antibiotics"))
    async with playing(street) as gm:
        select(gm, "Éloïse")
        await gm.press("f")
        assert not gm.dialog["using"]
        await gm.press("right")
        assert gm.dialog["using"] == "Antibiotics"
        await gm.press("right")
        assert "“Rope” may not be a medical supply" in await gm.text()
