"""Set SEQUELAE_HUNT to 50, say, to try that many times more stories."""

import os
from contextlib import suppress
from copy import copy
from functools import cache
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sequelae import i18n
from sequelae.campaign import actions as a
from sequelae.campaign.access.viewer import GM
from sequelae.campaign.campaign import Campaign
from sequelae.campaign.views.reading import table_view
from sequelae.campaign.workflows.sending import send
from sequelae.errors import Refused
from sequelae.rules import scheduler, turns
from tests.rules import stories as s
from tests.rules.bench import DAY, Bench
from tests.support import facts

every_game = pytest.mark.parametrize("rules", s.EVERY_GAME)
stories = cache(s.stories)
_files = count()


def examples(number):
    return settings(max_examples=number * int(os.environ.get("SEQUELAE_HUNT", "1")))


def played(rules, seed, story):
    t = Bench(rules, seed=seed).do(s.cast(rules))
    for action in story:
        t.attempt(action)
    return t


def happenings(events):
    return [event for event in events if event.kind != "waited"]


def assert_sound(t, character):
    now = t.world.clock
    assert character.points >= 0
    assert (character.frozen_at is None) == (character.active or character.presence == "template")
    if not character.active:
        assert character.treatment is None
        return
    assert character.points <= t.game.sheet.max_points(character)
    assert character.points or not t.game.sheet.dies_without_points
    assert (scheduler.next_due(t.game, character, now) or now + 1) > now
    assert all(wound.due_at is None for wound in character.wounds if wound.state == "healed")
    if treatment := character.treatment:
        assert treatment.helper is None or t.world.characters[treatment.helper].able
    if t.game.id in s.GAMES:
        assert_all_is_timed(character)


def assert_all_is_timed(character):
    """Check what holds only in games where every open wound has a timer, and the unconscious wake by themselves."""
    exposed = [exposure.wound for exposure in character.exposures]
    for wound in character.wounds:
        assert (wound.due_at is None) == (wound.state == "healed") or wound.number in exposed
        assert wound.state != "stable" or wound.risk is not None
    held_down = character.has_unstable_wound or character.crisis_due_at is not None
    assert (character.wakes_at is not None) == (character.status == "unconscious" and not held_down)
    if treatment := character.treatment:
        assert character.wounds[treatment.wound - 1].state == "unstable"


@every_game
@examples(8)
@given(st.data(), s.seeds)
def test_any_story_stays_sound_is_worded_and_raises_only_refusals(rules, data, seed):
    t = played(rules, seed, [])
    for action in data.draw(stories(rules, 40)):
        if t.attempt(action):
            assert t.events
            assert table_view(GM, t.game, t.world).clock == t.world.clock
            with i18n.speaking("fr"):
                assert all(event.describe(t.game).text for event in t.events)
            for character in t.world.characters.values():
                assert_sound(t, character)


@every_game
@examples(2)
@given(st.data(), s.seeds)
def test_undo_and_redo_are_exact_and_the_file_stays_clean(rules, tmp_path, data, seed):
    with Campaign.create(tmp_path / f"{next(_files)}.sequelae", rules, seed=seed) as campaign:

        def state():
            return campaign.views.table(), campaign.views.retired(), campaign.views.sessions()

        done = [campaign.perform(s.cast(rules))]
        t, states = played(rules, seed, []), [state()]
        for action in data.draw(stories(rules, 30)):
            with suppress(Refused):
                done.append(campaign.perform(action))
                states.append(state())
                assert done[-1].events == t.do(action).events, "the file forgot something that memory kept"
        for struck in data.draw(st.lists(st.sampled_from(done), max_size=2)):
            with suppress(Refused):
                campaign.perform(a.StrikeOut(struck.action_id))
                states.append(state())
        assert campaign.check() == []
        for earlier in reversed(states[:-1]):
            campaign.undo()
            assert state() == earlier
        for later in states[1:]:
            campaign.redo()
            assert state() == later
        assert campaign.check() == []


@every_game
@examples(2)
@given(st.data(), s.seeds)
def test_striking_out_a_note_changes_nothing_and_survivors_can_be_sent_on(rules, tmp_path, data, seed):
    here, there = (tmp_path / f"{next(_files)}.sequelae" for _file in range(2))
    Campaign.create(there, rules).close()
    with Campaign.create(here, rules, seed=seed) as campaign:
        campaign.perform(s.cast(rules))
        note = campaign.perform(a.WriteNote("rain")).action_id
        for action in data.draw(stories(rules, 24)):
            if not isinstance(action, a.StartSession):
                with suppress(Refused):
                    campaign.perform(action)
        before = campaign.views.table(), campaign.views.retired()
        campaign.perform(a.StrikeOut(note))
        assert (campaign.views.table(), campaign.views.retired()) == before
        ada = campaign.views.character("Ada")
        send(campaign, [ada.id], there)
    with Campaign.open(there) as other:
        arrived = other.views.character("Ada")
        assert (arrived.points, arrived.status, other.check()) == (ada.points, ada.status, [])
        assert [one.location for one in arrived.wounds] == [one.location for one in ada.wounds]


@every_game
@examples(6)
@given(st.data(), s.seeds, st.lists(s.one(1, 3, 59, 600, 7000, DAY, 9 * DAY), min_size=2, max_size=5))
def test_split_advances_equal_one(rules, data, seed, parts):
    whole = played(rules, seed, data.draw(stories(rules, 16)))
    split = copy(whole)
    events = [event for part in parts for event in happenings(split.wait(part).events)]
    assert events == happenings(whole.wait(sum(parts)).events)
    assert split.world == whole.world


@every_game
@examples(6)
@given(st.data(), s.seeds)
def test_a_careful_wait_never_kills_a_player_character(rules, data, seed):
    t = played(rules, seed, data.draw(stories(rules, 20, risks=(0,))))
    for _stop in range(12):
        t.do(a.Advance("30d", risks=0))
        assert [event for event in t.events if event.kind == "died" and event.audience == "all"] == []
        if not t.danger:
            break
        comes_with_a_turn = turns.paused_at(t.game, t.world) is not None
        assert t.world.clock == t.danger.at - (0 if comes_with_a_turn else 1)
        t.wait(1)


@pytest.mark.parametrize("rules", [*s.GAMES, "d100"])
@examples(6)
@given(st.data(), s.seeds, s.flags)
def test_more_armour_never_hurts_more_and_its_order_does_not_matter(rules, data, seed, only_best):
    pieces = data.draw(st.lists(s.protections(rules), min_size=1, max_size=3))
    hit = a.Hit(["Ada"], data.draw(s.blows(rules)))

    def harm(worn):
        dressing = [a.AddArmour("Ada", str(piece), "all", piece) for piece in worn]
        t = played(rules, seed, [a.ChangeRules({"armour.only_best_counts": only_best}), *dressing]).do(hit)
        return facts(t.event("hit")), [wound.grade for wound in t.ada.wounds]

    (less, _grades), (more, grades) = harm(pieces[1:]), harm(pieces)
    assert more["after"] >= less["after"]
    assert all(more[key] <= less[key] for key in ("gravity", "net") if key in more)
    assert harm(pieces[::-1]) == (more, grades)


@examples(10)
@given(st.lists(st.tuples(st.integers(1, 18), st.sampled_from([0, 2, 10])), min_size=1, max_size=4), st.integers(1, 30))
def test_in_fifth_edition_only_the_best_suit_and_the_best_shield_count(pieces, dexterity):
    modifier = (dexterity - 10) // 2
    suits = [base + (min(modifier, most) if most else 0) for base, most in pieces if base >= 10]
    shields = [base for base, _most in pieces if base < 10]
    dressing = [a.AddArmour("Ada", f"Piece {rank}", "all", piece) for rank, piece in enumerate(pieces)]
    t = played("fifth", 1, [a.EditCharacter("Ada", {"dex": dexterity}), *dressing])
    assert t.game.sheet.value(t.ada, "ac") == max(suits, default=10 + modifier) + max(shields, default=0)


@every_game
@examples(8)
@given(st.data(), s.seeds)
def test_anothers_care_or_a_hidden_npc_changes_nobody_elses_dice(rules, data, seed):
    story = [*data.draw(stories(rules, 16, names=("Ada",), risks=(None,))), a.Advance("20d", None)]
    story = [action for action in story if not isinstance(action, a.AdvanceToNext)]
    key, values = s.SEVERITIES[rules]
    severity = {key: values[0]}
    location = s.locations(rules)[0]
    kind = s.damage_types(rules)[0]
    hurt = a.EnterWound("Bo", location, kind, severity, "stable")
    meddling = [
        data.draw(s.care_plans(rules, st.just("Bo"), st.none())),
        a.AddCharacter("Spy", s.SHEETS[rules] | {"npc": True, "hidden": True}),
        a.EnterWound("Spy", location, kind, severity),
    ]

    def rolls_of_ada(prelude):
        t = played(rules, seed, [hurt, *prelude])
        return [(e.at, e.rolls) for action in story if t.attempt(action) for e in t.events if e.name == "Ada"]

    assert rolls_of_ada(meddling) == rolls_of_ada([])


@pytest.mark.parametrize("rules", [*s.GAMES, "fifth", "d100"])  # In blades, only the victim rolls.
@examples(3)
@given(st.data(), s.seeds)
def test_undoing_a_hit_and_aiming_it_at_another_keeps_its_dice(rules, tmp_path, data, seed):
    blow = data.draw(s.blows(rules)) | ({"damage": "2d6"} if rules == "fifth" else {})
    with Campaign.create(tmp_path / f"{next(_files)}.sequelae", rules, seed=seed) as campaign:
        campaign.perform(s.cast(rules))
        first = campaign.perform(a.Hit(["Ada"], blow)).events[0]
        campaign.undo()
        assert campaign.perform(a.Hit(["Bo"], blow)).events[0].rolls == first.rolls != ()
