"""Handouts: what a sheet shows, to whom, and in which formats."""

import html
import re
from pathlib import Path

import pytest

from tests.reuse import demo_path

PARTY = """
    new --rules silicium --seed 1 --title Rain
    add Ada endurance=3 points=10 dex=48 Pistols=62 money=4000 --notes Courier --secret Zanzibar
    armour Ada vest --covers trunk --protection 2/5/1
    armour Ada cap --covers head --protection 1/0/3
    weapon Ada Pistol --damage 9 --with firearm --ammo rounds
    item add Ada rounds --count 24
    item add Ada Medikit --note expired
    sequela add Ada --label Limp --location right-leg --effects dex=-5
    add Razor endurance=2 points=5 Knives=77 --npc --notes Zanzibar
    add Ghost endurance=2 points=5 --npc --hidden
    add Rex endurance=2 points=5 body=quadruped
    armour Rex harness --covers trunk --protection 1/3/2
"""


@pytest.fixture
def rain(cli):
    result = cli("run rain -", PARTY)
    assert result.code == 0, result.err


def sheet_in(page):
    """Return the markup of the sheet that a page holds."""
    return html.unescape(re.search(r'<article class="sheet">.*?</article>', page, re.DOTALL)[0])


def words_of(page):
    text = re.sub(r"<[^>]*>", " ", sheet_in(page)).replace("\u200b", "")
    return " ".join(text.split())


def test_the_page_holds_the_whole_sheet_and_fetches_nothing(cli, rain):
    page = cli("sheet rain Ada").out
    words = words_of(page)
    for expected in ("Dex 48 → 43", "Pistols 62", "rounds × 24", "4,000 credits", "expired", "Limp", "Courier"):
        assert expected in words
    assert "Head 1/0/3" in words
    assert "Trunk 2/5/1" in words
    assert "Left leg –" in words
    assert not re.search(r"<script|src=|href=|url\(|@import", page)
    # A style sheet does not decode character references, so it must have needed none.
    assert "&#" not in page[: page.index("</style>")].partition("<style>")[2]


def test_markdown_holds_the_whole_sheet(cli, rain):
    text = cli("sheet rain Ada --format md").out
    assert text.startswith("# Ada\n")
    for expected in ("Pistols 62", "- trunk · energy 2 · ballistic 5 · impact 1", "rounds × 24", "> Courier"):
        assert expected in text


def test_another_body_shows_its_armour_on_a_chart(cli, rain):
    assert "Left foreleg – Trunk 1/3/2 Right hind leg –" in words_of(cli("sheet rain Rex").out)


@pytest.mark.parametrize("form", ["html", "md"])
def test_only_the_gms_copy_has_secrets(cli, rain, form):
    players = cli(f"sheet rain Ada --format {form}")
    assert "Zanzibar" not in players.out
    assert "leaves out the secrets of Ada" in players.err
    npc = cli(f"sheet rain Razor --format {form}")
    assert not re.search("Zanzibar|Knives|Wound points", npc.out)
    assert "only their state" in npc.err
    hidden = cli(f"sheet rain Ghost --format {form}")
    assert hidden.out == ""
    assert "Add --gm" in hidden.err
    for name in ("Ada", "Razor"):
        copy = cli(f"sheet rain {name} --format {form} --gm").out
        assert "Zanzibar" in copy
        assert "it holds secrets" in copy


def test_the_site_shows_the_same_sheet(cli, rain):
    assert cli("site rain out").code == 0
    page = Path("out/character-ada.html").read_text(encoding="utf-8")
    assert page.count("Courier") == 1
    assert sheet_in(page) == sheet_in(cli("sheet rain Ada").out)


def test_users_text_stays_text(cli, rain):
    markup = '<u>"[a](b)'
    assert cli(["item", "rain", "add", "Ada", markup, "--note", markup]).code == 0
    assert cli(["edit", "rain", "Ada", "--notes", markup]).code == 0
    page = cli("sheet rain Ada").out
    assert "<u>" not in page
    assert html.unescape(page).count(markup) == 3
    assert cli("sheet rain Ada --format md").out.count(r'\<u\>"\[a\](b)') == 3


@pytest.mark.parametrize("demo", ["neon-rain", "les-marches-de-cendre"])
def test_every_character_of_a_demo_has_a_sheet_in_french(cli, demo):
    path = str(demo_path(f"{demo}.txt"))
    for character in cli(["show", path, "--json"]).value["characters"]:
        page = cli(["sheet", path, character["name"], "--gm", "--lang", "fr"]).out
        assert character["name"] in words_of(page)
        assert "Santé" in words_of(page)


def test_the_freeform_game_has_a_sheet(cli):
    assert cli("run free -", "new --rules any\nadd Ada points=10 Climbing=3").code == 0
    assert "Climbing 3" in words_of(cli("sheet free Ada").out)
