"""A character's diary: who may write in it, and where it is read."""

import pytest

from sequelae.campaign.actions.diary import WriteDiary
from sequelae.campaign.chronicle import Chronicle, party_recap
from sequelae.errors import Refused
from sequelae.exchange import recap
from tests.support import play

WORDS = "It <b>itches</b>.\n# [red]Still[/red] no *news*."


def diary_passages(chapters):
    passages = (passage for chapter in chapters for passage in chapter.passages)
    return [(passage.title, passage.text) for passage in passages if passage.kind == "narration"]


def test_an_entry_joins_the_journal_the_chronicle_and_the_characters_story(anas, bens):
    play(anas, WriteDiary("Éloïse", WORDS))
    assert bens.views.journal()[-1].text == f"From Éloïse's diary: {WORDS}"
    chronicle = Chronicle(bens.views)
    expected = [("From Éloïse's diary", WORDS)]
    assert diary_passages(chronicle.chapters()) == expected
    assert diary_passages(chronicle.life(bens.views.character("Éloïse").id).chapters) == expected


def test_an_entry_stays_text_in_a_recap(anas):
    play(anas, WriteDiary("Éloïse", WORDS))
    told = party_recap(anas.views)
    page = recap.to_html(told)
    assert "s diary</h3>" in page
    assert "It &lt;b&gt;itches&lt;/b&gt;." in page
    markdown = recap.to_markdown(told)
    assert "> **From Éloïse's diary**" in markdown
    assert "> \\# \\[red\\]Still\\[/red\\] no \\*news\\*." in markdown


def test_a_player_writes_only_for_their_own_character_and_within_the_limit(anas):
    for name, words, reason in (
        ("Noor", "Hello", "not your character"),
        ("Éloïse", "a" * 4_001, "4000 characters"),
        ("Éloïse", " ", "Diary entry"),
    ):
        with pytest.raises(Refused, match=reason):
            play(anas, WriteDiary(name, words))
    play(anas, WriteDiary("Éloïse", "a" * 4_000))


def test_only_the_gm_reads_an_npcs_diary(fight, anas):
    play(fight, WriteDiary("Ganger", "The money is under the bridge."))
    assert "bridge" in fight.views.journal()[-1].text
    assert not any("bridge" in entry.text for entry in anas.views.journal())
    assert diary_passages(Chronicle(anas.views).chapters()) == []
