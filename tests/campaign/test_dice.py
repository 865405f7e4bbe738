"""Previews, real dice and rerolls."""

import pytest

from sequelae.campaign import actions as do
from sequelae.campaign.campaign import Campaign
from sequelae.errors import Refused
from sequelae.rules.questions import Answers, RollNeeded
from tests.store.support import add, dice, everything, refused, shot

VOLLEY = do.Batch([shot(location=None)] * 6)


def rolled(outcome):
    return [(roll.purpose, roll.value) for event in outcome.events for roll in event.rolls]


def test_a_preview_writes_nothing_and_undo_gives_no_new_dice(silicium):
    add(silicium, points=500)
    before = everything(silicium.path)
    preview = silicium.preview(VOLLEY)
    assert everything(silicium.path) == before
    assert silicium.perform(VOLLEY, expect=preview).events == preview.events
    silicium.undo()
    assert rolled(silicium.perform(VOLLEY)) == rolled(preview)


def test_the_seed_decides_the_dice(tmp_path):
    def volley(name, seed):
        with Campaign.create(tmp_path / name, "silicium", seed=seed) as campaign:
            add(campaign, points=500)
            return rolled(campaign.perform(VOLLEY))

    assert volley("a", 7) == volley("b", "7") != volley("c", 8)


def test_real_dice_are_asked_for_one_at_a_time_and_saved_only_at_the_end(silicium):
    add(silicium)
    table = [("location", 5), ("damage", 6), ("confirm", 50), ("damage", 2), ("unconscious", 99), ("delay", 3)]
    answers, version = Answers(ask_rolls=True), silicium.version()
    for purpose, value in table:
        with pytest.raises(RollNeeded) as question:
            silicium.perform(shot(damage=2, location=None), answers)
        assert (question.value.purpose, question.value.name) == (purpose, "Kira")
        answers.rolls.setdefault(purpose, []).append(value)
    assert silicium.version() == version
    outcome = silicium.perform(shot(damage=2, location=None), answers)
    (wound,) = outcome.table.characters[0].wounds
    # 2 - 3 + 6 + 2 is 1 more than her points, and the head adds 3.
    assert (rolled(outcome), wound.severity, wound.next_in) == (table, "gravity 4", 3 * 3600)
    assert all(roll.typed for entry in silicium.views.journal() for roll in entry.event.rolls)


def test_an_impossible_die_is_refused_and_a_spare_one_reported(silicium):
    add(silicium)
    assert "gives 1 to 6, not 7" in str(refused(silicium, shot(), dice(damage=[7])))
    assert silicium.perform(shot(), dice(damage=[1, 4])).unused_rolls == {"damage": [4]}


def test_a_reroll_replaces_the_action_and_the_journal_keeps_both(silicium):
    add(silicium, points=500)
    untouched = silicium.views.table()
    outcomes = [silicium.perform(VOLLEY), silicium.reroll(), silicium.reroll(reason="cocked die")]
    assert len({tuple(rolled(outcome)) for outcome in outcomes}) == 3
    standing = [entry for entry in silicium.views.journal()[2:] if not entry.undone]
    assert [entry.event.kind for entry in standing] == ["hit"] * 6 + ["rerolled"]
    assert standing[-1].detail == "cocked die"
    assert len([entry for entry in silicium.views.journal() if entry.event.kind == "hit"]) == 18
    silicium.undo()
    assert (silicium.views.table(), silicium.check()) == (untouched, [])


def test_a_reroll_that_cannot_finish_takes_nothing_back(silicium):
    add(silicium)
    with pytest.raises(Refused, match="rolled no dice: Kira joins"):
        silicium.reroll()
    silicium.perform(shot(), dice(damage=[1]))
    before = everything(silicium.path)
    with pytest.raises(RollNeeded):
        silicium.reroll(Answers(ask_rolls=True))
    with pytest.raises(Refused, match="changed meanwhile"):
        silicium.reroll(expected=1)
    with pytest.raises(Refused, match="Reason takes text of at most 500"):
        silicium.reroll(reason="x" * 501)
    assert everything(silicium.path) == before


def test_a_batch_is_all_or_nothing(silicium):
    add(silicium)
    assert "Nobody is called" in str(refused(silicium, do.Batch([shot(), shot("Milo")])))
