"""Places of care, their bills, and the requests that a downtime carries out."""

import pytest

import sequelae
from sequelae.campaign import (
    Campaign,
    CareDraft,
    Requests,
    TimeDraft,
    actions,
    agenda,
    convalescences,
    danger_of,
    folded,
    growth,
    place_forecasts,
    risk_text,
)
from sequelae.errors import Refused
from sequelae.rules.clock import DAY
from tests.support import as_player, play, wound


@pytest.fixture
def street(silicium):
    for name in ("Éloïse", "Noor", "Ganger"):
        play(silicium, actions.AddCharacter(name, {"endurance": 3, "points": 7, "npc": name == "Ganger"}))
    return silicium


@pytest.fixture
def ward(street):
    """Éloïse has an infected wound and 100 credits. Noor, who has 500, cannot fail."""
    play(street, actions.EditCharacter("Noor", {"medicine": 150, "money": 500}))
    play(street, actions.EditCharacter("Éloïse", {"money": 100}))
    wound(street, "Éloïse", 3, state="stable")
    play(street, actions.SetComplication("Éloïse", 1, "infection"))
    return street


def ask(campaign, name, action):
    with as_player(campaign, name.lower(), name) as player:
        return Requests(player).propose(action).id


def states(campaign):
    return [request.state for request in Requests(campaign).all()]


def test_one_downtime_carries_out_every_request_and_is_one_undo_step(ward):
    ask(ward, "Noor", actions.TreatComplication("Éloïse", "Noor"))
    ask(ward, "Éloïse", actions.SetCare("Éloïse", place="street-clinic"))
    before = ward.views.table()
    draft = CareDraft(ward).lasting("2d")
    draft.answers.players = frozenset(character.id for character in before.characters)
    draft.answers.rolls["remedy"] = [10]
    draft.preview()
    assert states(ward) == ["waiting", "waiting"]
    draft.commit()
    patient = ward.views.character("Éloïse")
    assert (patient.care.place, patient.money) == ("street-clinic", 100 - 2 * 40)
    assert not patient.wounds[0].complication
    assert states(ward) == ["done", "done"]
    ward.reroll()
    assert states(ward) == ["done", "done"]
    ward.undo()
    assert ward.views.table() == before
    assert states(ward) == ["undone", "undone"]


def test_the_command_names_a_request_that_cannot_be_done_and_leaves_it(ward):
    offer = ask(ward, "Noor", actions.TreatComplication("Éloïse", "Noor"))
    ask(ward, "Éloïse", actions.SetCare("Éloïse", place="hospital"))
    play(ward, actions.TreatComplication("Éloïse", "Noor"), "remedy=10")
    sequelae.run(ward.path, "downtime", "--for", "1h", "--leave-requests")
    assert states(ward) == ["waiting", "waiting"]
    assert "no complication" in CareDraft(ward).left[0].text
    assert sequelae.run(ward.path, "downtime", "--for", "1h")["requests_left"] == [offer]
    assert states(ward) == ["waiting", "done"]


def test_a_request_that_is_declined_after_the_preview_is_not_carried_out(ward):
    number = ask(ward, "Éloïse", actions.SetCare("Éloïse", place="hospital"))
    draft = CareDraft(ward).lasting("1d")
    draft.preview()
    Requests(ward).decline(number)
    with pytest.raises(Refused, match="no longer waiting"):
        draft.commit()
    assert ward.views.table().clock == 0


def test_a_suggested_doctor_keeps_the_place_the_price_and_the_payer(ward):
    play(ward, actions.SetCare("Éloïse", place="squat", cost=5, paid_by="Noor"))
    patient = CareDraft(ward).party[0]
    assert (patient.care.place, patient.care.cost, patient.care_payer) == ("squat", 5, "Noor")
    assert patient.care.has_doctor


def test_daily_payments_fold_into_one_line_and_count_for_the_payer(ward):
    play(ward, actions.SetCare("Éloïse", place="hospital", paid_by="Noor"))
    outcome = play(ward, actions.Downtime("4d"))
    bills = [entry.text for entry in folded(outcome.entries, ward.game) if entry.event.kind == "care-paid"]
    assert bills == ["Noor pays 600 credits for 4 days of Éloïse's care, and runs into debt"]
    spent = [growth(ward.views, ward.views.character(name).id)[0].money.spent for name in ("Noor", "Éloïse")]
    assert spent == [600, 0]


def test_a_hidden_payer_is_never_named_to_the_player(ward):
    play(ward, actions.EditCharacter("Ganger", {"hidden": True}))
    play(ward, actions.SetCare("Éloïse", place="hospital", paid_by="Ganger"))
    play(ward, actions.Downtime("2d"))
    assert "paid by Ganger" in ward.views.character("Éloïse").care_text
    with as_player(ward, "alice", "Éloïse") as player:
        patient = player.views.character("Éloïse")
        assert (patient.care.payer, patient.care_payer) == (None, None)
        assert patient.care_text == "a hospital · normal care · 150 credits a day"
        assert growth(player.views, patient.id)[0].money.spent == 0


@pytest.mark.parametrize("wait", [actions.Downtime("5d"), actions.Advance("5d")])
def test_a_wait_that_a_note_stops_can_go_on_to_its_end(street, wait):
    play(street, actions.WriteNote("Pay Kosta", due="2d"))
    draft = TimeDraft(street, wait)
    assert draft.play().clock == 2 * DAY
    rest = TimeDraft(street, draft.rest)
    assert (rest.play().clock, rest.rest) == (5 * DAY, None)


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("places.squat.level", "luxury", "one of: none"),
        ("places.squat.options.hygiene", "shiny", "options.hygiene"),
        ("places.squat.options.view", "sea", "no such key"),
        ("places.hospital.options.skill", "high", "options.skill"),
        ("places.private-clinic.options.equipment", "kit", "more than a kit"),
    ],
)
def test_a_bad_place_is_refused_when_the_rule_is_set(street, key, value, cause):
    with pytest.raises(Refused, match=cause):
        street.perform(actions.ChangeRules({key: value}))


def test_a_game_file_declares_places(tmp_path):
    file = tmp_path / "game.toml"
    file.write_text('[places]\nold-temple = { level = "rest", cost = 3, options = { skill = 12 } }\n')
    sequelae.run(tmp_path / "temple.sequelae", "new", "--rules", file)
    with Campaign.open(tmp_path / "temple.sequelae") as campaign:
        campaign.perform(actions.AddCharacter("Ana"))
        campaign.perform(actions.SetCare("Ana", place="old-temple", treat=True))
        assert campaign.views.character("Ana").care_text.startswith("old temple · resting · 3 coins a day")
    file.write_text('[places]\ntemple = { level = "praying" }\n')
    with pytest.raises(Refused, match=r"places\.temple\.level"):
        sequelae.run(tmp_path / "other.sequelae", "new", "--rules", file)


def test_the_forecast_counts_an_offered_remedy(ward):
    """Noor cannot fail, so the forecast with her offer is the forecast once she has treated the wound."""
    play(ward, actions.SetCare("Éloïse", place="hospital"))
    patient = ward.views.character("Éloïse").id
    untreated = convalescences(ward.views, [patient])[patient]
    ask(ward, "Noor", actions.TreatComplication("Éloïse", "Noor"))
    draft = CareDraft(ward, suggests=False)
    offered = convalescences(draft.views, [patient], draft.offers)[patient]
    places = [forecast.ahead.fit_at for forecast in place_forecasts(draft.views, patient, draft.offers)]
    play(ward, actions.TreatComplication("Éloïse", "Noor"), "remedy=10")
    cured = convalescences(ward.views, [patient])[patient]
    assert (offered.fit_at, offered.bill) == (cured.fit_at, cured.bill)
    assert offered.fit_at < untreated.fit_at
    assert places == [forecast.ahead.fit_at for forecast in place_forecasts(ward.views, patient)]


def test_the_row_of_the_chosen_place_has_the_gms_cost_and_skill(ward):
    draft = CareDraft(ward)
    patient = ward.views.character("Éloïse").id
    draft.add(actions.SetCare(patient, place="hospital", cost=7, options={"skill": 150}, treat=True))
    row = next(forecast for forecast in place_forecasts(draft.views, patient) if forecast.present)
    assert (row.plan.cost, row.plan.options["skill"]) == (7, 150)
    assert row.ahead.bill == 7 * (row.ahead.fit_at // DAY)
    assert row.ahead == convalescences(draft.views, [patient])[patient]


@pytest.mark.parametrize(
    ("figures", "can_kill"),
    [
        ({"loses": 2, "lasts": "5d", "no_recovery": True}, False),
        ({"loses": 1, "lasts": "60d"}, False),  # Rest gives back what it takes.
        ({"loses": 10, "lasts": "5d", "no_recovery": True}, True),
    ],
)
def test_a_disease_has_a_risk_only_if_it_can_take_every_point(fer, figures, can_kill):
    """Konrad has 50 points."""
    play(fer, actions.AddCharacter("Konrad", {"points": 50, "re": 9, "sa": 9}))
    play(fer, actions.SetCare("Konrad", "rest"))
    play(fer, actions.AddCondition("Konrad", "Marsh ague", {"every": "1d", "resist": "sa"} | figures))
    found = danger_of(fer.views, "Konrad", wait=True).untreated
    assert (risk_text(found) != "0 %") == can_kill


def test_the_places_count_the_risk_of_a_disease_that_can_be_resisted(fer):
    """The first loss would kill Konrad before he could resist, wherever he stays."""
    play(fer, actions.AddCharacter("Konrad", {"points": 50, "re": 9, "sa": 9}))
    figures = {"loses": 50, "every": "1h", "resist": "sa", "lasts": "5d"}
    play(fer, actions.AddCondition("Konrad", "Plague", figures))
    assert {forecast.ahead.kills for forecast in place_forecasts(fer.views, "Konrad")} == {1}


def test_the_agenda_gives_the_end_of_a_disease_that_is_still_incubating(fer):
    play(fer, actions.AddCharacter("Konrad", {"points": 50}))
    play(fer, actions.AddCondition("Konrad", "Ague", {"loses": 1, "every": "1d", "onset": "2d", "lasts": "3d"}))
    times = {item.kind: item.at for item in agenda(fer.views)}
    assert (times["condition-start"], times["condition-end"]) == (2 * DAY, 5 * DAY)
    assert times["fit"] >= 5 * DAY
