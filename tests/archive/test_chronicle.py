"""The journal as a story: chapters, lives, the memorial and the records."""

import pytest

from sequelae.campaign import Campaign, sentence
from sequelae.campaign import actions as do
from sequelae.campaign.chronicle import Chronicle, left_out, party_recap
from sequelae.errors import Refused
from sequelae.i18n import speaking
from sequelae.rules.questions import Answers
from tests.reuse import played_once
from tests.rules import tiny_game
from tests.store.support import add, dice, shoot

PISTOL = {"damage": 9, "with": "firearm"}
"""With a 1 on the die, 7 points against an Endurance of 3: one more than anyone here has."""


def texts(chapter):
    return [passage.text for passage in chapter.passages]


def fire(campaign, by, target, location="trunk", damage=9):
    hit = do.Hit([target], PISTOL | {"damage": damage}, by, location=location, description="A hole.")
    return campaign.perform(hit, dice(damage=[1], unconscious=[100], delay=[6]))


@pytest.fixture
@played_once
def brawl(silicium):
    add(silicium)
    silicium.perform(do.AddCharacter("Rat", {"endurance": 3, "points": 6, "npc": True}, 2))
    silicium.perform(do.Batch([do.StartSession("Sewers", "2026-01-10"), do.StartFight()]))
    return silicium


def test_a_fight_is_a_few_sentences_that_open_to_its_blows(brawl):
    fire(brawl, "Rat 1", "Kira")
    brawl.perform(do.WriteNote("The water rises"))
    for rat in ("Rat 1", "Rat 2"):
        fire(brawl, "Kira", rat, damage=4)
        brawl.perform(do.SetPresence(rat, "out"))
    brawl.perform(do.Batch([do.EndFight(), do.EndSession("Mine", summary="Wet feet")]))
    for views, notes in ((brawl.views, "Mine"), (brawl.views.for_players(), "")):
        chapter = Chronicle(views).chapter(1)
        fight, narration, rest = chapter.passages
        assert (chapter.summary, chapter.notes) == ("Wet feet", notes)
        assert chapter.cast_line == "Cast: Kira, Rat 1 and Rat 2"
        assert (fight.title, narration.kind, narration.text) == ("A fight · 1 round", "narration", "The water rises")
        assert fight.text == "Kira faces Rat 1 and Rat 2. Rat 1 wounds Kira in the trunk. A hole."
        assert rest.text == (
            "Kira hits Rat 1 in the trunk. Rat 1 is out of the fight. "
            "Kira hits Rat 2 in the trunk. Rat 2 is out of the fight."
        )
        assert [entry.event.name for entry in rest.entries if entry.event.kind == "hit"] == ["Rat 1", "Rat 2"]
    with speaking("fr"):
        assert "Rat 1 blesse Kira au tronc." in Chronicle(brawl.views).chapter(1).passages[0].text


def test_nobody_falls_before_their_own_blow_is_told_and_the_dead_do_not_walk_off(brawl):
    fire(brawl, "Kira", "Rat 1", "head", 40)
    fire(brawl, "Rat 2", "Kira")
    fire(brawl, "Kira", "Rat 2", "head", 40)
    assert texts(Chronicle(brawl.views).chapter(1)) == [
        "Kira faces Rat 1 and Rat 2. Kira kills Rat 1. Rat 2 wounds Kira in the trunk. A hole. Kira kills Rat 2."
    ]
    brawl.perform(do.SetPresence("Rat 1", "retired"))
    assert list(brawl.views.for_players().journal())[-1].text == "Rat 1's body is left behind"


def test_the_memorial_names_who_dealt_a_wound_that_killed_later(brawl):
    fire(brawl, "Rat 1", "Kira", damage=12)
    brawl.perform(do.Advance("2d", None), dice(death=[1]))
    (epitaph,) = Chronicle(brawl.views.for_players()).memorial()
    assert epitaph.text == "Kira dies of a wound that was never stabilised, at the hands of Rat 1."
    assert [thread.outcome for thread in Chronicle(brawl.views).life(1).lifeline.threads] == ["fatal"]


def test_a_fight_describes_its_worst_wound_alone_and_skips_what_lasts_a_few_rounds(brawl):
    add(brawl, "Noor")
    for name, damage in (("Kira", 9), ("Noor", 12)):
        hit = do.Hit([name], PISTOL | {"damage": damage}, "Rat 1", location="trunk")
        brawl.perform(hit, dice(damage=[1], unconscious=[100], delay=[6]))
    brawl.perform(do.Batch([do.AddCondition("Kira", "dazed"), do.AddCondition("Kira", "queasy"), do.EndFight()]))
    brawl.perform(do.Advance("1min"))
    (fight,) = Chronicle(brawl.views).chapter(1).passages
    assert [one.text for one in fight.sentences[-4:]] == [
        "Rat 1 wounds Kira in the trunk.",
        "Rat 1 gravely wounds Noor in the trunk.",
        sentence(brawl.views.character("Noor").wounds[0].look),
        "Kira has the “queasy” condition.",
    ]


def test_players_are_not_told_that_a_wounded_npc_has_no_wound(silicium):
    add(silicium)
    add(silicium, "Vesper", npc=True)
    fire(silicium, "Kira", "Vesper")
    (chapter,) = Chronicle(silicium.views.for_players()).life(2).chapters
    assert texts(chapter) == ["Kira hits Vesper hard in the trunk."]


def test_a_fight_goes_on_into_the_next_game_session(brawl):
    brawl.perform(do.Batch([do.EndSession(), do.StartSession()]))
    fire(brawl, "Rat 1", "Kira", damage=4)
    (fight,) = Chronicle(brawl.views).chapter(2).passages
    assert (fight.title, fight.sentences[-1].text) == ("A fight · unfinished", "Rat 1 hits Kira in the trunk.")


def test_what_is_struck_out_is_no_part_of_the_story(brawl):
    wrong = fire(brawl, "Rat 1", "Kira").action_id
    fire(brawl, "Kira", "Rat 2", damage=4)
    brawl.perform(do.StrikeOut(wrong, "wrong target"))
    assert texts(Chronicle(brawl.views).chapter(1)) == ["Kira faces Rat 2. Kira hits Rat 2 in the trunk."]
    assert Chronicle(brawl.views).life(1).lifeline.threads == []


def test_a_life_runs_from_blow_to_scar_and_holds_what_they_did(saga):
    chronicle = Chronicle(saga.views)
    (thread,) = chronicle.life(1).lifeline.threads
    assert (thread.label, thread.outcome) == ("trunk", "Starburst scar")
    assert [span.state for span in thread.spans] == ["unstable", "stable", "scar"]
    blow, _healing, scar = thread.spans
    # The blow falls in game session 1 and the scar in its downtime; game session 2 is over.
    assert (blow.start, 1.5 <= scar.start < 2, scar.end) == (1, True, 3)
    assert chronicle.life(2).deeds == ["Has tended Kira"]
    assert "Noor dresses Kira's wound in the trunk." in " ".join(map(" ".join, map(texts, chronicle.life(2).chapters)))
    assert chronicle.life(3).deeds == ["Has hit Kira once", "the ganger dies of a mortal wound in the head"]
    (change,) = chronicle.chapter(1, downtime=True).passages
    assert (change.kind, change.title, "heals after" in change.text) == ("change", "Kira", True)


def test_the_memorial_and_the_records(saga):
    add(saga, "Ash")
    fire(saga, "Kira", "Ash", "head", 40)
    chronicle = Chronicle(saga.views)
    assert [(one.actor.name, one.text) for one in chronicle.memorial()] == [
        ("Ash", "Ash dies of a mortal wound in the head, at the hands of Kira."),
        ("Ganger", "The ganger dies of a mortal wound in the head."),
    ]
    held = {record.title: record for record in chronicle.records()}
    assert (held["The longest convalescence"].character, held["The longest convalescence"].wound) == (1, 1)
    assert held["The most scarred"].text == "Kira bears one sequela: Starburst scar."
    saga.undo()
    assert [one.actor.name for one in Chronicle(saga.views).memorial()] == ["Ganger"]


def test_who_saved_whom(silicium):
    add(silicium)
    add(silicium, "Noor", first_aid=90)
    fire(silicium, None, "Kira", damage=11)
    silicium.perform(do.GiveAid("Kira", "Noor", wait=True), dice(aid=[12], complication=[100]))
    held = {record.title: record.text for record in Chronicle(silicium.views).records()}
    assert held["Who saved whom"] == "Noor comes to the aid of Kira."
    assert held["The closest call"].startswith("Kira survives a bad wound in the trunk,")
    fire(silicium, None, "Kira", "left-leg", 6)
    silicium.perform(do.GiveAid("Kira", "Noor", wait=True), dice(aid=[12], complication=[100]))
    assert Chronicle(silicium.views).records()[-1].text == "Noor comes to the aid of Kira."


def test_hiding_an_npc_changes_nothing_that_players_have_read(saga):
    def past():
        chronicle = Chronicle(saga.views.for_players())
        return list(chronicle.chapters()), chronicle.memorial(), chronicle.characters(), chronicle.life(1)

    before = past()
    saga.perform(do.EditCharacter("Ganger", {"hidden": True}))
    saga.perform(do.EditCharacter("Ganger", {"name": "Mole"}))
    assert past() == before


@pytest.mark.parametrize("reveal", [do.Reveal(["Vesper"]), do.EditCharacter("Vesper", {"hidden": False})])
def test_revealing_an_npc_gives_players_that_fight_and_nothing_else(silicium, reveal):
    add(silicium)
    add(silicium, "Vesper", npc=True, hidden=True, secret="Zanzibar")
    fire(silicium, "Vesper", "Kira", "head", 3)
    silicium.perform(do.Batch([do.StartSession(), do.StartFight()]))
    fire(silicium, "Vesper", "Kira", "left-arm", 3)
    fire(silicium, "Kira", "Vesper")
    silicium.perform(do.EditCharacter("Vesper", {"notes": "Zanzibar", "points": 37}))
    public = silicium.views.for_players()
    assert "Vesper" not in repr([public.journal(), list(Chronicle(public).chapters())])
    assert "what concerns Vesper while hidden" in left_out(party_recap(silicium.views))
    with pytest.raises(Refused):
        Chronicle(public).life(2)

    silicium.perform(reveal)
    seen = public.journal(search="vesper")
    assert [(entry.text.split(" · ")[0], entry.detail) for entry in seen if entry.event.name == "Vesper"] == [
        ("Kira hits Vesper in the trunk (piercing)", "damage dealt: weapon 9 + die 1 = 10"),
        ("Vesper comes into sight", ""),
    ]
    assert [entry.event.location for entry in seen if entry.event.name == "Kira"] == ["left-arm"]
    assert "Zanzibar" not in repr([public.journal(), list(Chronicle(public).chapters())])
    assert "while hidden" not in left_out(party_recap(silicium.views))
    silicium.undo()
    assert public.journal(search="vesper") == []


@pytest.mark.parametrize(("wait", "known"), [([], True), ([do.Advance("1h")], False)])
def test_a_reveal_after_the_fight_reaches_back_only_if_no_time_has_passed(brawl, wait, known):
    brawl.perform(do.AddCharacter("Rat", {"endurance": 3, "points": 6, "npc": True, "hidden": True}, 1))
    shoot(brawl, 4, "Rat H1", "trunk")
    brawl.perform(do.Batch([do.EndFight(), *wait, do.Reveal()]))
    hits = [entry.event.name for entry in brawl.views.for_players().journal() if entry.event.kind == "hit"]
    assert hits == ["Rat 3"] * known


def test_another_game_is_told_from_what_it_declares(tmp_path, monkeypatch):
    tiny_game.install(monkeypatch)
    with Campaign.create(tmp_path / "tiny.sequelae", "tiny", seed=1) as campaign:
        campaign.perform(do.AddCharacter("Ember", {"points": 20, "talons": 30}))
        campaign.perform(do.AddCharacter("Soot", {"points": 20, "talons": 30, "npc": True}))
        campaign.perform(do.Batch([do.StartSession(), do.StartFight()]))
        campaign.perform(do.Attack(["Ember"], {"force": 4}, "Soot", location="wing"))
        campaign.perform(do.Attack(["Soot"], {"force": 30}, "Ember", location="maw"))
        chronicle = Chronicle(campaign.views.for_players())
        assert texts(chronicle.chapter(1)) == ["Ember faces Soot. Soot wounds Ember (wing). Ember kills Soot."]
        assert chronicle.life(1).deeds == ["Has hit Soot once", "Has killed Soot"]
        assert [span.state for span in chronicle.life(1).lifeline.threads[0].spans] == ["unstable"]


def test_an_amputated_wound_is_not_said_to_have_healed(silicium):
    add(silicium)
    silicium.perform(do.EnterWound("Kira", "left-leg", "slashing", {"gravity": 4}, state="stable"))
    silicium.perform(do.Advance("2h"))
    operation = do.Amputate("Kira", "left-leg", None, {"gravity": 3, "skill": 80})
    silicium.perform(operation, Answers({"surgery": [33]}))
    assert Chronicle(silicium.views).life(1).lifeline.threads[0].brief.endswith("limb lost after 2 hours")


def test_a_prosthesis_has_its_place_in_the_story(silicium):
    add(silicium)
    silicium.perform(do.Batch([do.StartSession(), do.AddSequela("Kira", location="left-arm", label="Lost hand")]))
    silicium.perform(do.FitProsthesis("Kira", 1, {"label": "Hook"}))
    (passage,) = Chronicle(silicium.views).chapter(1).passages
    assert [("Lost hand" in one.text, "Hook" in one.text) for one in passage.sentences] == [
        (True, False),
        (False, True),
    ]


def test_a_note_made_before_the_first_blow_sets_the_scene(brawl):
    brawl.perform(do.WriteNote("The water rises"))
    fire(brawl, "Rat 1", "Kira")
    assert [passage.kind for passage in Chronicle(brawl.views).chapter(1).passages] == ["narration", "fight"]


def test_an_amputation_is_told_once_and_a_broken_prosthesis_names_who_broke_it(brawl):
    brawl.perform(do.Amputate("Kira", "left-leg", None, {"gravity": 1, "skill": 90}), dice(surgery=[51]))
    brawl.perform(do.FitProsthesis("Kira", 1, {"label": "Peg"}))
    fire(brawl, "Rat 1", "Kira", "left-leg", 12)
    (told,) = texts(Chronicle(brawl.views).chapter(1))
    assert (told.count("amputat"), "no lasting wound" in told) == (1, False)
    assert told.endswith("Rat 1 breaks Kira's prosthesis, “Peg”.")


def test_an_illness_is_told_as_one(fer):
    fer.perform(do.AddCharacter("Aude", {}))
    fer.perform(do.AddCondition("Aude", "marsh-fever", {"onset": ""}))
    fer.perform(do.Advance("1h"))
    fer.perform(do.EndCondition("Aude", "marsh-fever"))
    with speaking("fr"):
        assert texts(Chronicle(fer.views).chapter(0, downtime=True))[-1] == (
            "Aude tombe malade (fièvre des marais). Aude n'est plus malade (fièvre des marais)."
        )


def test_a_player_character_with_a_secret_condition_is_not_called_hidden(silicium):
    silicium.perform(do.AddCharacter("Wren", {"endurance": 3, "points": 6}), Answers())
    silicium.perform(do.AddCondition("Wren", "Grey lung", {"secret": True}), Answers())
    assert left_out(party_recap(silicium.views)) == "The players' copy leaves out the secrets of Wren."
