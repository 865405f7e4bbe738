from pathlib import Path

import pytest

import sequelae
from sequelae.campaign import (
    CareDraft,
    Outdated,
    TimeDraft,
    actions,
    dangers,
    doctors,
    first_aiders,
    next_patient,
    require_treatable,
    surgeons,
)
from sequelae.errors import Refused
from sequelae.rules.clock import DAY, HOUR
from sequelae.rules.events.campaign import TimePassed
from sequelae.rules.questions import Answers
from sequelae.rules.rolling import parse_rolls
from tests.reuse import played_once

FIRST_CHECK = 5 * HOUR
"""Of a wound of gravity 3, with a 1 on the die."""


def wound(campaign, name, gravity=3):
    campaign.perform(actions.EnterWound(name, "trunk", "piercing", {"gravity": gravity}), rolls("delay=1"))


def rolls(*typed):
    return Answers(parse_rolls(typed))


@pytest.fixture
@played_once
def ward(silicium):
    """Ana is in danger, and Doc cannot fail."""
    skills = {"Ana": {"first_aid": 20}, "Ben": {}, "Doc": {"first_aid": 150, "medicine": 150}}
    for name, values in (skills | {"Foe": {"first_aid": 200, "npc": True}}).items():
        silicium.perform(actions.AddCharacter(name, {"endurance": 3, "points": 7} | values))
    wound(silicium, "Ana")
    return silicium


@pytest.mark.parametrize("action", [actions.Advance("1d"), actions.AdvanceToNext(), actions.Downtime("1d")])
def test_any_way_of_passing_time_stops_at_a_danger_then_saves_as_one_step(ward, action):
    before, draft = ward.views.table(), TimeDraft(ward, action)
    draft.preview()
    assert (draft.crisis.patient.name, draft.crisis.can_be_aided, draft.crisis.remedy) == ("Ana", True, "")
    assert draft.views.table().clock == FIRST_CHECK - 1
    draft.roll()
    assert draft.preview().clock >= FIRST_CHECK
    assert ward.views.table() == before
    draft.commit()
    assert ward.views.table() == draft.table
    ward.undo()
    assert ward.views.table() == before


def test_a_draft_that_is_played_is_saved_only_once_nothing_is_left_to_decide(ward):
    draft = TimeDraft(ward, actions.Advance("5h"))
    assert (draft.play().action_id, draft.crisis.patient.name, ward.views.table().clock) == (None, "Ana", 0)
    draft.roll()
    assert draft.play().action_id
    assert (draft.crisis, ward.views.table().clock) == (None, FIRST_CHECK)


def test_a_sheet_follows_the_others_whom_it_names(ward):
    def sheets():
        return {one.name: one for one in ward.views.table().characters}

    ward.perform(actions.SetCare("Ben", "normal", "Doc"))
    assert sheets()["Doc"].treating is None
    ward.perform(actions.GiveAid("Ana", "Doc"))
    assert (sheets()["Doc"].treating, sheets()["Ana"].treated_by) == ("Ana", "Doc")
    ward.perform(actions.EditCharacter("Ana", {"name": "Anna"}))
    assert sheets()["Doc"].treating == "Anna"
    ward.perform(actions.EditCharacter("Doc", {"name": "Okoro"}))
    assert (sheets()["Anna"].treated_by, "Okoro" in sheets()["Ben"].care_text) == ("Okoro", True)


def test_a_draft_is_empty_only_if_a_danger_stopped_it_at_once(ward):
    class TakeNoTime(actions.Action):
        kind = "test-take-no-time"
        risks: int | None = 0

        def apply(self, context):
            context.record(TimePassed(0, round=None, stopped=False))

    ward.perform(actions.Advance("1d"))
    for action, empty in ((actions.NextRound(), True), (TakeNoTime(), False)):
        draft = TimeDraft(ward, action)
        assert (draft.preview().elapsed, draft.is_empty) == (0, empty)


def test_aid_joins_a_downtime_unless_it_is_refused_and_the_views_follow(ward):
    draft = CareDraft(ward).lasting("1d")
    draft.preview()
    assert list(dangers(draft.views)) == [draft.crisis.patient.id]
    with pytest.raises(Refused, match="Ben has no"):
        draft.add(actions.GiveAid("Ana", "Ben"))
    draft.add(actions.GiveAid("Ana", "Doc"))
    assert (draft.preview().clock, draft.crisis, dangers(draft.views)) == (DAY, None, {})
    assert [views.character("Ana").wounds[0].state for views in (draft.views, ward.views)] == ["stable", "unstable"]
    with pytest.raises(Refused, match="Nobody is called"):
        draft.views.character("Zed")


def test_an_outdated_draft_saves_nothing_and_shows_what_it_would_now_do(ward):
    draft = TimeDraft(ward, actions.Advance("1d"))
    draft.preview()
    ward.perform(actions.CorrectWound("Ana", 1, {"state": "stable"}, "a mistake"))
    with pytest.raises(Outdated):
        draft.commit()
    assert (ward.views.table().clock, draft.table.clock, draft.crisis) == (0, DAY, None)


def test_the_patient_is_the_selected_friend_if_they_need_aid_or_else_the_most_urgent(ward):
    wound(ward, "Ben", 1)
    wound(ward, "Foe", 6)
    chosen = [next_patient(ward.views, ward.views.character(name)).name for name in ("Ben", "Doc", "Foe")]
    assert (next_patient(ward.views).name, chosen) == ("Ana", ["Ben", "Ana", "Ana"])
    for name in ("Ana", "Ben"):
        ward.perform(actions.CorrectWound(name, 1, {"state": "stable"}, "a mistake"))
    assert next_patient(ward.views).name == "Foe"


def test_it_says_why_someone_cannot_be_treated(ward):
    require_treatable(ward.views, "Ana", 1)
    with pytest.raises(Refused, match="Ben has no unstable wound"):
        require_treatable(ward.views, "Ben")
    ward.perform(actions.GiveAid("Ana", "Doc"))
    with pytest.raises(Refused, match="Ana is already being treated"):
        next_patient(ward.views, ward.views.character("Ana"))


def test_helpers_are_ranked_by_skill_and_the_best_is_on_the_patients_side(ward):
    game, table, ana, doc = ward.game, ward.views.table(), ward.views.character("Ana"), ward.views.character("Doc")
    helpers = first_aiders(game, table, ana, None)
    assert (list(helpers.choices.values())[:2], helpers.best) == (["Foe (200)", "Doc (150)"], doc.id)
    assert [doctors(game, table, doc).best, surgeons(game, table, doc).best] == [doc.id, None]
    ward.perform(actions.AddCharacter("Passer-by", {"endurance": 3, "points": 7, "npc": True, "side": "neutral"}))
    assert doctors(game, table, ward.views.character("Passer-by")).best == doc.id


def test_a_scratch_copy_changes_nothing_else(ward):
    before = ward.views.table()
    with ward.scratch_copy() as scratch:
        scratch.apply(actions.AddCharacter("Eve", {"endurance": 3, "points": 7}))
        assert "Eve" in [character.name for character in scratch.world.characters.values()]
        scratch.world.characters[1].attributes.clear()
    assert ward.views.table() == before


@pytest.mark.parametrize("front_end", ["cli", "ssh", "tui", "exchange"])
def test_no_front_end_takes_the_state_with_its_connection(front_end):
    modules = (Path(sequelae.__file__).parent / front_end).rglob("*.py")
    assert [module.name for module in modules if b"views.now(" in module.read_bytes()] == []
