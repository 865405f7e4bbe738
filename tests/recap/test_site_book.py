"""The site as a book: linked names, the index of people, the notes, the whole chronicle and the search."""

import json
import re
from base64 import b64encode
from hashlib import sha256

import pytest

from sequelae.campaign.chronicle import Chronicle
from sequelae.exchange.site.names import Names
from tests.recap.test_site import SITE, pages, play

MARKUP = "</script><!--<img src=x>"
STORY = f"""
new --rules silicium --seed 1 --title Rain
add Ada endurance=2 points=10
note --title Harbour "Ada owes money here. {MARKUP}"
note --title Zanzibar "A trap." --secret
session start Halcyon
hit Ada --damage 1 --with firearm --roll location=40 --roll damage=1
session end --summary "Ada got the case out."
session start Hail
hit Ada --damage 1 --with firearm --roll location=40 --roll damage=1
note "The café burns."
"""
PAGES = [("Ada", "a"), ("Ada Byron", "b"), ("Guard", "g"), ("le Borgne", "l"), ("<b>", "t"), ("Bo", "1"), ("Bo", "2")]


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("Ada Byron sees Ada.", '<a href="b">Ada Byron</a> sees <a href="a">Ada</a>.'),
        ("Ada falls. Ada rises.", '<a href="a">Ada</a> falls. Ada rises.'),
        ("Mort d’Ada", 'Mort d’<a href="a">Ada</a>'),
        ("Le Borgne fuit.", '<a href="l">Le Borgne</a> fuit.'),
        ("Bo hits the guard.", 'Bo hits <a href="g">the guard</a>.'),
        ("Adam, Ada-Lou, Guard 2, a guard and Bo", "Adam, Ada-Lou, Guard 2, a guard and Bo"),
        ("<i> & <b>", '&lt;i&gt; &amp; <a href="t">&lt;b&gt;</a>'),
    ],
)
def test_a_name_is_linked_once_and_only_where_it_can_mean_nobody_else(text, html):
    assert Names(PAGES).paragraph().linked(text) == html


def test_the_book_the_indexes_and_the_notes_hold_the_story_and_no_secret(cli):
    play(cli, "rain", STORY)
    site = pages(cli, "site rain out")
    book = site["book.html"].text
    assert book.index("Ada got the case out.") < book.index("The café burns.")
    assert {"#session-1", "#session-2", "#notes", "#people"} <= set(site["book.html"].links)
    assert "Ada 1–2" in site["people.html"].text
    assert f"Ada owes money here. {MARKUP}" in site["notes.html"].text
    assert "character-ada.html" in site["notes.html"].links
    assert '<a class="newest" href="session-2.html">' in (SITE / "index.html").read_text(encoding="utf-8")
    assert not any("Zanzibar" in page.text or "img" in page.tags for page in site.values())

    search = (SITE / "search.html").read_text(encoding="utf-8")
    data, script = re.findall("<script[^>]*>(.*?)</script>", search, flags=re.DOTALL)
    assert f"script-src 'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'\"" in search
    index = json.loads(data)
    assert ["notes.html#note-1", "Harbour", f"Ada owes money here. {MARKUP}"] in index
    assert [address.partition("#")[0] for address, _title, text in index if "café" in text] == ["session-2.html"]
    for address, _title, _text in index:
        page, _hash, anchor = address.partition("#")
        assert page in site
        assert not anchor or anchor in site[page].ids

    assert "A trap." in pages(cli, "site rain secret --gm")["notes.html"].text


def test_each_chapter_is_told_once_for_all_the_pages(cli, monkeypatch):
    play(cli, "rain", STORY)
    told = []
    tell = Chronicle.chapter

    def counting(chronicle, number, *, downtime=False):
        told.append((number, downtime))
        return tell(chronicle, number, downtime=downtime)

    monkeypatch.setattr(Chronicle, "chapter", counting)
    pages(cli, "site rain out --gm")
    assert told.count((1, False)) == 1
    assert told.count((2, False)) == 1


def test_a_former_name_is_linked_and_indexed(cli):
    play(cli, "rain", STORY + "edit Ada name=Wren")
    site = pages(cli, "site rain out")
    assert "Ada 1–2" in site["people.html"].text
    assert "Wren 1–2" in site["people.html"].text
    (page,) = {link for link in site["people.html"].links if link.startswith("character")}
    assert f'<a href="{page}">Ada</a> owes money' in (SITE / "notes.html").read_text(encoding="utf-8")


def test_a_former_name_is_indexed_with_the_sessions_in_which_it_was_borne(cli):
    hit = "hit Wren --damage 1 --with firearm --roll location=40 --roll damage=1"
    play(cli, "rain", f"{STORY}edit Ada name=Wren\nsession end\nsession start\n{hit}\nsession end\nedit Wren name=Zoe")
    index = pages(cli, "site rain out")["people.html"].text
    assert re.findall(r"(Ada|Wren|Zoe) (\d–\d)", index) == [("Ada", "1–2"), ("Wren", "2–3"), ("Zoe", "1–3")]


def test_a_former_name_leads_to_the_present_one_and_an_introduction_can_be_found(cli):
    play(cli, "rain", f'{STORY}edit Ada name=Byron introduction="A courier."')
    site = pages(cli, "site rain out")
    assert "Ada 1–2 (now known as Byron)" in site["people.html"].text
    assert site["people.html"].text.count("now known as") == 1
    assert '["character-ada.html", "Ada", "Now known as Byron"]' in site["search.html"].text
    assert '["character-ada.html", "Byron", "A courier."]' in site["search.html"].text
    assert "Ada is now known as Byron." in site["character-ada.html"].text
    assert "character-ada.html" not in site["character-ada.html"].links
