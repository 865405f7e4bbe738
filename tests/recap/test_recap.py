"""What a recap tells, to whom, and in what state it shows the party."""

from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from sequelae.campaign import actions as a
from sequelae.campaign.chronicle.recap import character_recap, party_recap, period_recap
from sequelae.errors import Refused
from sequelae.exchange.recap import WRITERS
from sequelae.exchange.recap.markdown import literal
from sequelae.text import capitalised
from tests.reuse import played_once
from tests.support import play

MARKER = "Zanzibar"
HOSTILE = [
    "<script>alert(1)</script><img src=x onerror=y>",
    '"><b>&amp; {{ 7 * 7 }}',
    "*a* _b_ `c` ~~d~~ [e](http://f.example) ![g](h) \\",
    "a | b\n--- | ---\nc | d",
    "one\n\n# two\n- three\n1. four\n    five\n```\n> six\n===",
    "www.example.com http://example.com a@example.com ##",
]
READER = MarkdownIt("gfm-like")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags += [] if tag == "br" else [tag]
        self.attributes |= {name for name, _value in attributes}

    def handle_data(self, data):
        self.text += data


def page(recap, form):
    text = WRITERS[form](recap)
    return Page(text if form == "html" else READER.render(text))


def told(recap):
    return [one.text for chapter in recap.chapters for passage in chapter.passages for one in passage.sentences]


def shoot(campaign, name, damage, *rolls, by=None):
    play(campaign, a.Hit([name], {"damage": damage, "with": "firearm"}, by), "location=40", "damage=1", *rolls)


@pytest.fixture
@played_once
def story(silicium):
    """Ada takes a critical 2 in session 1, heals in the downtime, and takes a critical 4 in session 2."""
    play(silicium, a.AddCharacter("Ada", {"endurance": 2, "points": 5}))
    play(silicium, a.StartSession("Rain", "2026-01-10"))
    shoot(silicium, "Ada", 0)
    shoot(silicium, "Ada", 8, "unconscious=99", "delay=3")
    play(silicium, a.GiveAid("Ada", None, {"skill": 90}, wait=True), "aid=11", "complication=99")
    play(silicium, a.WriteNote("Undone"))
    silicium.undo()
    play(silicium, a.EndSession())
    play(silicium, a.SetCare("Ada", "intensive", None, {"skill": 90}))
    play(silicium, a.Advance("4d", None), "healing=11,11")
    play(silicium, a.StartSession("Hail", "2026-01-17"))
    shoot(silicium, "Ada", 10, "unconscious=99", "delay=1")
    return silicium


def test_a_session_tells_what_matters_and_shows_the_party_at_its_end(story):
    recap = period_recap(story.views, 1)
    assert told(recap) == [
        "Ada takes a wound in the trunk.",
        capitalised(recap.patients[0].sheet.wounds[0].look) + ".",
        "Ada's wound in the trunk stabilises.",
    ]
    assert (recap.clock, [wound.state for wound in recap.patients[0].sheet.wounds]) == (120, ["stable"])


def test_a_downtime_tells_the_healing_without_each_night(story):
    recap = period_recap(story.views, 1, downtime=True)
    assert any(text.startswith("Ada's wound in the trunk heals after") for text in told(recap))
    assert not any("regains" in text or "hit" in text for text in told(recap))
    assert [wound.state for wound in recap.patients[0].sheet.wounds] == ["healed"]
    with pytest.raises(Refused, match="still going on"):
        period_recap(story.views, 2, downtime=True)


def test_a_character_has_a_chapter_for_each_period(story):
    assert [chapter.title for chapter in character_recap(story.views, "ada").chapters] == [
        "Before the first game session",
        "Game session 1 · Rain",
        "Downtime after game session 1",
        "Game session 2 · Hail",
    ]


@pytest.mark.parametrize("form", WRITERS)
def test_the_default_shows_the_last_session_the_figure_and_the_outlook(story, form):
    play(story, a.AddSequela("Ada", "limp", "left-leg"))
    shown = page(party_recap(story.views), form)
    # At gravity 4: 60 % to worsen and then 50 % to die, or else 40 % to die.
    for words in ("Game session 2 · Hail", "#2 Trunk · piercing · gravity 4", "46 % risk of death", "Limp (left leg)"):
        assert words in shown.text
    assert "Rain" not in shown.text
    assert shown.tags.count("path") == 6 if form == "html" else "trunk  ▲ #2" in shown.text
    assert not {"src", "href"} & shown.attributes
    assert "url(" not in shown.text


def every_recap(views):
    periods = [period_recap(views, 1), period_recap(views, 1, downtime=True), period_recap(views, 2)]
    return [party_recap(views), character_recap(views, "Ada"), *periods]


def test_the_players_copy_is_the_same_with_or_without_secrets(story):
    def copies(views):
        return [write(recap) for recap in every_recap(views) for write in WRITERS.values()]

    before = copies(story.views.for_players())
    play(story, a.EditCharacter("Ada", {"secret": f"{MARKER} sheet"}))
    play(story, a.EditSession(2, {"notes": f"{MARKER} session"}))
    play(story, a.WriteNote(f"{MARKER} note", secret=True))
    play(story, a.AddCharacter(f"{MARKER} sniper", {"endurance": 2, "points": 5, "npc": True, "hidden": True}))
    shoot(story, f"{MARKER} sniper", 9)
    assert copies(story.views.for_players()) == before

    shoot(story, "Ada", 2, by=f"{MARKER} sniper")
    play(story, a.EndSession(f"{MARKER} session ends"))
    assert not any(MARKER in copy for copy in copies(story.views.for_players()))
    for write in WRITERS.values():
        assert all(
            f"{MARKER} {what}" in write(party_recap(story.views)) for what in ("sheet", "session", "note", "sniper")
        )
    with pytest.raises(Refused, match="Nobody is called"):
        character_recap(story.views.for_players(), MARKER)


def test_players_read_no_number_of_an_npc(silicium):
    play(silicium, a.AddCharacter("Ganger", {"endurance": 2, "points": 37, "npc": True}))
    shoot(silicium, "Ganger", 42, "unconscious=99")
    views = silicium.views.for_players()
    for recap in (party_recap(views), character_recap(views, "Ganger")):
        text = WRITERS["md"](recap)
        assert ("wounded" in text, "gravity" in text, "37" in text) == (True, False, False)


def test_users_text_stays_text(silicium):
    def pages(words):
        name = words.replace("\n", " ")
        steps = [
            a.AddCharacter(name, {"endurance": 2, "points": 5, "secret": words}),
            a.StartSession(name, notes=words),
            a.WriteNote(words),
            a.EnterWound(name, "head", "fire", {"gravity": 1}, "stable", description=words),
            a.AddSequela(name, location="head", label=name, description=words),
        ]
        silicium.perform(a.Batch(steps))
        found = [page(party_recap(silicium.views), form) for form in WRITERS]
        silicium.undo()
        return found

    harmless = pages("plain")
    for words in HOSTILE:
        for shown, model in zip(pages(words), harmless, strict=True):
            assert (shown.tags, shown.attributes) == (model.tags, model.attributes), words
            assert " ".join(shown.text.split()).count(" ".join(words.split())) >= 7, words


@pytest.mark.parametrize("text", ["#1 Trunk, 22:05", "Éloïse d'Haëne (left arm): -5"])
def test_ordinary_text_is_left_readable(text):
    assert literal(text) == text


def test_the_command(cli, neon):
    cli(["note", "neon", MARKER, "--secret"])
    assert MARKER in cli("report neon --gm").out
    assert MARKER not in cli("report neon").out
    assert "cannot go together" in cli("report neon --gm --players").err
    cli("add neon Sniper endurance=2 points=5 --npc --hidden")
    assert "Sniper is hidden from the players. Add --gm" in cli("report neon --character sniper").err
    assert cli("report neon --character sniper --gm").out.startswith("# Sniper\n")
    assert MARKER not in cli("report neon --players --format html").out
    assert cli("report neon --character eloise").out.startswith("# Éloïse\n")
    assert cli("report neon --downtime 0 --json --lang fr --format html").value["text"].count('<html lang="fr">') == 1
    for options in ("--session 1", "--session x", "--downtime 9", "--format pdf", "--downtime 0 --character eloise"):
        result = cli(f"report neon {options}")
        assert (result.code, result.out) == (2, "")


def test_days_follow_the_calendar_even_if_it_was_set_later(story):
    play(story, a.ChangeRules({"calendar.start": "2087-03-30"}))
    text = WRITERS["md"](period_recap(story.views, 1, downtime=True))
    assert ("30 Mar 2087 – 3 Apr 2087" in text, "As things stand: 3 Apr 2087" in text, "day 5" in text) == (
        True,
        True,
        False,
    )


def test_a_change_of_rules_is_no_part_of_the_story(silicium):
    play(silicium, a.ChangeRules({"armour.only_best_counts": True}))
    assert party_recap(silicium.views).chapters == []
