"""What a player's connection to a campaign is given, and what it may do."""

import pytest

from sequelae import i18n
from sequelae.campaign import actions
from sequelae.campaign.chronicle.recap import party_recap
from sequelae.campaign.views.odds import prognosis
from sequelae.errors import Refused
from sequelae.rules.questions import Answers
from sequelae.rules.rolling import parse_rolls
from tests.reuse import played_once
from tests.support import as_player, play

MARKER = "zebulon"
NPC_NUMBERS = ("7351", "913")


def fill(campaign, *, hidden=True):
    """Éloïse (id 1) and Noor against a ganger; and, if asked, a hidden NPC who does as much as he can."""
    sheet = {"endurance": 3, "points": 7, "i": 40, "dex": 50}
    play(campaign, actions.AddCharacter("Éloïse", sheet | {"secret": MARKER, "notes": "mine"}))
    play(campaign, actions.AddCharacter("Noor", sheet | {"notes": f"{MARKER} of Noor"}))
    play(campaign, actions.AddArmour("Éloïse", "Vest", "trunk", "2/5/1"))
    play(campaign, actions.StartSession("Rain", "2026-01-10", MARKER))
    ganger = {"endurance": 2, "points": 7351, "ct": 913, "i": 45, "npc": True, "notes": MARKER}
    if hidden:
        play(campaign, actions.AddCharacter("Ganger", ganger | {"hidden": True}, copies=2))
        play(campaign, actions.AddCharacter(MARKER, ganger | {"hidden": True, "i": 42}))
        play(campaign, actions.EnterWound(MARKER, "head", "blunt", {"gravity": 3}))
        play(campaign, actions.Expose(MARKER, "fire", 1, "trunk"))
        play(campaign, actions.SetPresence("Ganger H1", "retired"))
    play(campaign, actions.AddCharacter("Ganger", ganger, copies=2))
    play(campaign, actions.AddArmour(None, MARKER, "head", "1/1/1"))
    play(campaign, actions.WriteNote(MARKER, secret=True))
    play(campaign, actions.EditCharacter("Noor", {"notes": MARKER, "secret": MARKER}))
    shot = {"damage": 10, "with": "firearm"}
    play(
        campaign,
        actions.Hit(["Éloïse"], shot, "Ganger 1", location="trunk"),
        "damage=6,1",
        "confirm=5",
        "unconscious=99",
    )
    play(campaign, actions.Hit(["Ganger 2"], shot, "Éloïse", location="trunk"), "damage=1")
    play(campaign, actions.EndSession())
    return campaign


@pytest.fixture
def player(silicium):
    with as_player(played_once(fill)(silicium)) as campaign:
        yield campaign


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_no_view_holds_a_secret_or_an_npcs_number(silicium, player, language):
    play(silicium, actions.Hit(["Éloïse"], {"damage": 0, "with": "bow"}, MARKER, location="trunk"), "damage=1")
    i18n.set_language(language)
    views = player.views
    seen = [views.table(), views.table(1), views.journal(), views.sessions(), views.retired(), views.catalogue()]
    seen += [views.character(name) for name in ("Éloïse", "Noor", "Ganger 1")] + [views.next_ids(), views.latest(50)]
    assert "Éloïse" in repr(seen)
    assert [secret for secret in (MARKER, *NPC_NUMBERS) if secret in repr(seen)] == []
    assert [views.journal(search=secret) for secret in (MARKER, *NPC_NUMBERS)] == [[], [], []]


@pytest.mark.parametrize("hidden", [False, True])
def test_the_journal_keeps_back_an_npc_doctors_skill_and_the_reason_for_a_reroll(silicium, player, hidden):
    play(silicium, actions.AddCharacter("Nurse", {"endurance": 2, "points": 5, "npc": True, "hidden": hidden}))
    play(silicium, actions.SetCare("Éloïse", "normal", "Nurse", {"skill": 913, "hygiene": "good"}))
    assert player.views.journal()[-1].detail == ("Hygiene: good" if hidden else "Nurse · Hygiene: good")
    play(silicium, actions.Hit(["Noor"], {"damage": 0, "with": "bow"}, "Nurse"))
    silicium.reroll(reason=MARKER)
    assert silicium.views.journal()[-1].detail == MARKER
    assert [secret for secret in (MARKER, "913") if secret in repr(player.views.journal())] == []


def test_in_fer_et_verbe_a_hidden_npc_strikes_and_treats_unnamed_and_without_numbers(fer):
    play(fer, actions.AddCharacter("Konrad", {"re": 9, "sa": 9, "fo": 6, "vigour": 15, "points": 50}))
    play(fer, actions.AddCharacter(MARKER, {"re": 6, "fo": 6, "surgery": 9, "npc": True, "hidden": True}))
    play(fer, actions.AddWeapon(MARKER, MARKER, {"type": "slashing", "fixed": 20, "variable": 1}))
    play(fer, actions.Hit(["Konrad"], {}, MARKER, MARKER, location="trunk"))
    play(fer, actions.GiveAid("Konrad", MARKER), "aid=2")
    with as_player(fer) as player:
        story = player.views.story(1, wound=1)
        assert MARKER not in repr([story, player.views.journal(), party_recap(player.views)])
    details = {entry.event.kind: entry.detail for entry in story.entries}
    assert "power" not in details["hit"]
    assert details["aid"].startswith("aid: 2 on 2d5")


def test_only_the_gm_reads_what_a_hit_cost_an_npc(fer):
    play(fer, actions.AddCharacter("Wolf", {"vigour": 7, "points": 14, "npc": True}))
    play(fer, actions.Hit(["Wolf"], {"damage": 6, "type": "slashing"}, location="trunk"))
    with as_player(fer) as player:
        costs = [[one.cost for one in side.views.journal() if one.event.kind == "hit"] for side in (fer, player)]
    assert costs == [["2 points lost, 12 left"], [""]]


def test_an_error_betrays_no_hidden_npc(player):
    for name in ("Ganger H1", "Ganger H2", "@5", "nobody"):
        with pytest.raises(Refused) as refusal:
            player.views.character(name)
        assert str(refusal.value).endswith("There are: Éloïse, Noor, Ganger 1, Ganger 2.")


def test_an_npc_hidden_later_leaves_the_table_but_not_the_past(silicium, player):
    before = player.views.journal()
    play(silicium, actions.EditCharacter("Ganger 1", {"hidden": True}))
    assert "Ganger 1" not in repr(player.views.table())
    assert "Ganger 1" in repr(before)
    assert player.views.journal() == before


def test_a_player_has_their_sheet_the_partys_state_and_npcs_in_words(player):
    own, friend, _ganger, foe = player.views.table().characters
    assert (own.known, own.notes, own.stat("dex").base, len(own.armour)) == ("all", "mine", 50, 1)
    assert (friend.known, friend.points, friend.attributes) == ("state", 7, [])
    assert (foe.known, foe.state, foe.max_points) == ("words", "hurt", 0)


FORBIDDEN = [
    actions.Hit(["Noor"], {"damage": 1, "with": "bow"}),
    actions.Advance("1d"),
    actions.EditCharacter("Éloïse", {"points": 99}),
    actions.EditCharacter("Éloïse", {"notes": "x", "secret": ""}),
    actions.EditCharacter("Noor", {"notes": "x"}),
    actions.EditArmour("Éloïse", "Vest", {"protection": "9/9/9"}),
    actions.EditArmour(None, MARKER, {"worn": False}),
    actions.RollTest("Ganger 1", "ct"),
    actions.Batch([actions.RollTest("Éloïse", "dex"), actions.Advance("1d")]),
]


@pytest.mark.parametrize("action", FORBIDDEN, ids=lambda action: action.kind)
def test_a_player_cannot_do_the_gms_work(silicium, player, action):
    before = silicium.views.journal()
    for attempt in (player.perform, player.preview):
        with pytest.raises(Refused, match=r"Only the GM|not your character"):
            attempt(action)
    assert silicium.views.journal() == before


def test_undo_reroll_and_files_are_the_gms(player, tmp_path):
    for attempt in (player.undo, player.redo, player.reroll, player.check, lambda: player.backup(tmp_path / "copy")):
        with pytest.raises(Refused, match="Only the GM"):
            attempt()


def test_notes_and_tests_stay_outside_the_undo_stack_and_keep_the_gms_secret(silicium, player):
    play(silicium, actions.EditCharacter("Éloïse", {"notes": "the GM's", "dex": 60}))
    player.perform(actions.EditCharacter("Éloïse", {"notes": "the player's"}))
    player.perform(actions.RollTest("Éloïse", "dex"))
    assert silicium.undo().kind == "edit"
    sheet = silicium.views.character("Éloïse")
    assert (sheet.notes, sheet.stat("dex").base, sheet.secret) == ("the player's", 50, MARKER)
    assert (silicium.views.journal()[-1].author, silicium.views.journal()[-1].undone) == ("alice", False)
    silicium.redo()
    assert (silicium.views.character("Éloïse").notes, silicium.check()) == ("the player's", [])


def test_a_players_test_is_fresh_entropy_that_they_cannot_type(player):
    test, typed = actions.RollTest("Éloïse", "dex"), Answers(parse_rolls(["test=1"]))
    rolls = [player.preview(test, typed).events[0].rolls[0] for _attempt in range(12)]
    assert len({roll.value for roll in rolls}) > 1
    assert not any(roll.typed for roll in rolls)


def test_taking_armour_off_is_an_action_that_the_gm_can_undo(silicium, player):
    player.perform(actions.EditArmour("Éloïse", "Vest", {"worn": False}))
    assert silicium.views.character("Éloïse").totals["trunk"]["ballistic"] == 0
    assert silicium.undo().author == "alice"


def test_what_the_gm_undid_is_gone_for_players(silicium, player):
    play(silicium, actions.WriteNote(MARKER))
    silicium.undo()
    assert MARKER not in repr(player.views.journal())
    assert player.views.journal(search=MARKER) == []


@pytest.mark.parametrize("doctor", ["Ganger 1", MARKER])
def test_an_npc_doctors_typed_skill_is_on_no_sheet_and_in_no_prognosis(silicium, player, doctor):
    play(silicium, actions.EnterWound("Éloïse", "head", "blunt", {"gravity": 2}, "stable"))
    play(silicium, actions.SetCare("Éloïse", "normal", doctor, {"skill": 913}))
    assert "913" not in repr([player.views.table(), player.views.character("Éloïse")])
    cares = prognosis(player.views, "Éloïse").wounds[-1].cares
    assert [care.assumes for care in cares if "913" in care.assumes] == []
    assert len(cares) == (0 if doctor == MARKER else 3)


def test_rerolling_an_npcs_test_shows_players_nothing(silicium, player):
    before = player.views.journal()
    play(silicium, actions.RollTest("Ganger 1", "ct"))
    silicium.reroll()
    assert player.views.journal() == before
