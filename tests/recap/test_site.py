"""The site: what its pages tell, to whom, and what it does to a folder."""

import re
from html.parser import HTMLParser
from itertools import count
from pathlib import Path

import pytest

from sequelae.campaign.chronicle import Actor
from sequelae.errors import Refused
from sequelae.exchange.site import folder
from sequelae.exchange.site.addresses import character_files
from sequelae.exchange.site.pages import Book
from tests.cli.test_third_game import SCRIPT as TINY
from tests.rules import tiny_game

SITE = Path("out")
WOUNDING = "--damage 13 --with firearm --roll location=40 --roll damage=1 --roll unconscious=99 --roll delay=3"
# A line with a star is only played in the campaign that has secrets.
STORY = f"""
new --rules silicium --seed 1 --title Rain
add Ada endurance=2 points=10
*add Zanzibar endurance=2 points=5 --npc --hidden
*add Zanzibar-template endurance=2 points=5 --npc --hidden
*bestiary save Zanzibar-template
*encounter save Zanzibar-ambush Zanzibar-template=2
add Doc endurance=2 points=5 first_aid=90
*edit Ada --secret Zanzibar
add Razor endurance=2 points=5 --npc
session start Halcyon --date 2026-01-10
note "The rain never stops."
*note Zanzibar --secret
*hit Zanzibar --damage 3 --with firearm
*say Zanzibar
add Thug endurance=2 points=5 --npc
bestiary save Thug
encounter save Pair Thug=2
*encounter start Pair --hidden
encounter start Pair
hit "Thug 2" --damage 1 --with firearm --roll location=40 --roll damage=1
hit Ada --by Razor {WOUNDING}
fight end
aid Ada --by Doc --wait --roll aid=11 --roll complication=99
session end --summary "They got the case out."
*session edit 1 notes=Zanzibar
sequela add Ada limp --location left-leg
session start Hail --date 2026-01-17
correct Doc status=dead --reason fell
"""


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.ids, self.text = [], [], [], ""
        self.feed(re.sub("<style>.*?</style>", "", html, flags=re.DOTALL))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]
        self.ids += [value for name, value in attributes if name == "id"]

    def handle_data(self, data):
        self.text += data


def files(path=SITE):
    return {str(one.relative_to(path)): one.is_file() and one.read_bytes() for one in path.rglob("*")}


def pages(cli, line):
    """Those that the command writes, once it is seen that every link leads to a place in them."""
    written = cli(f"{line} --json").value
    found = {one.name: Page(one.read_text(encoding="utf-8")) for one in Path(written["path"]).parent.glob("*.html")}
    assert len(found) == written["pages"]
    for name, page in found.items():
        assert page.tags.count("script") == (2 if name == "search.html" else 0)
        for target, _hash, anchor in (link.partition("#") for link in page.links):
            assert not anchor or found[target or name].ids.count(anchor) == 1
            assert not target or target in found
    return found


def play(cli, name, script):
    assert cli(f"run {name} - --json", script).values


@pytest.fixture
def rain(cli):
    play(cli, "rain", STORY.replace("\n*", "\n"))


def test_it_tells_the_sessions_the_lives_and_the_dead_even_once_closed(cli, rain):
    assert cli("close rain").code == 0
    site = pages(cli, "site rain out --gm")
    front, session, ada = site["index.html"], site["session-1.html"], site["character-ada.html"]
    assert {"session-1.html", "session-2.html", "character-ada.html#wound-1", "memorial.html"} <= set(front.links)
    for words in ("They got the case out.", "The rain never stops.", "Razor wounds Ada in the trunk", "Blow by blow"):
        assert words in session.text
    assert "Downtime after game session 1" in session.text
    assert {"#wound-1", "#sequela-1"} <= set(ada.links)
    for words in (
        "Limp (left leg)",
        "Razor inflicts the wound.",
        "The wound is tended by Doc.",
        "GM-only notes Zanzibar",
    ):
        assert words in " ".join(ada.text.split())
    assert "Has tended Ada." in site["character-doc.html"].text
    assert "character-doc.html" in site["memorial.html"].links
    assert all("The GM's copy" in page.text for page in site.values())
    assert "Ligne de vie" in pages(cli, "site rain out --force --lang fr")["character-ada.html"].text


def test_the_players_site_is_the_one_that_a_campaign_without_secrets_would_give(cli, rain):
    play(cli, "plain", re.sub(r"\n\*.*", "", STORY))
    for line in ("invite rain ana --passphrase", "say rain Zanzibar --to ana", "note rain Zanzibar"):
        assert cli(line).code == 0
    assert cli(f"void rain {cli('log rain --json').value[-1]['action']} --reason Zanzibar").code == 0
    assert "character-zanzibar.html" in pages(cli, "site rain out --gm")
    (SITE / "CNAME").write_text("mine")
    warning = cli("site rain out --force").err
    for words in ("what concerns Zanzibar", "one GM-only note", "your notes on the game session", "secrets of Ada"):
        assert words in warning
    pages(cli, "site plain plain-site --players")
    assert files() == files(Path("plain-site")) | {"CNAME": b"mine"}


def test_refreshing_a_site_adds_no_secret_unless_it_is_asked_for_and_then_says_so(cli, rain):
    pages(cli, "site rain out --players")
    published = files()
    assert cli("site rain out --force --json").value["gm"] is False
    assert "cannot go together" in cli("site rain out --force --gm --players").err
    assert files() == published
    assert not any(b"Zanzibar" in content for content in published.values())
    assert "do not publish this folder" in cli("site rain out --force --gm").err
    assert b"Zanzibar" in files()["session-1.html"]


def test_users_text_stays_text(cli, neon):
    text = '"><script>a</script><img src=x>{{ 7 * 7 }}&amp;'
    for line in (
        ["add", "neon", text, "endurance=2", "points=5"],
        ["session", "neon", "start", text],
        ["note", "neon", text],
    ):
        assert cli(line).code == 0
    assert cli(["session", "neon", "end", "--summary", text, "--notes", text]).code == 0
    assert cli(["sequela", "neon", "add", text, "limp", "--location", "left-leg", "--description", text]).code == 0
    site = pages(cli, "site neon out --gm")
    assert all(text in site[name].text for name in ("index.html", "session-1.html"))
    assert sum(text in page.text for name, page in site.items() if name.startswith("character")) == 1
    assert not any("img" in page.tags for page in site.values())


def test_file_names_suit_every_system_and_never_collide():
    names = ["Guard", "GUÀRD!", "Guard 2", "Guard--2", "CON", "../a:b?", "李", "王", "index", "x" * 300]
    assert list(character_files(Actor(7 * n, name, False) for n, name in enumerate(names)).values()) == [
        f"character{stem}.html"
        for stem in (
            "-guard",
            "-guard--2",
            "-guard-2",
            "-guard-2--2",
            "-con",
            "-a-b",
            "",
            "--2",
            "-index",
            "-" + "x" * 40,
        )
    ]


def test_another_body_is_a_chart_of_its_places(cli, monkeypatch):
    tiny_game.install(monkeypatch)
    play(cli, "eyrie", TINY)
    pip = pages(cli, "site eyrie out --players")["character-pip.html"]
    assert ("Wing 1 ●1" in " ".join(pip.text.split()), "Belly" in pip.text, "path" in pip.tags) == (True, True, False)


def test_a_game_file_has_a_site_from_its_first_day(cli):
    game = Path(__file__).parents[2] / "campaigns" / "last-shift.toml"
    assert cli(["new", "shift", "--rules", str(game)]).code == 0
    assert set(pages(cli, "site shift out")) == {
        "index.html",
        "memorial.html",
        "people.html",
        "book.html",
        "search.html",
    }
    play(cli, "shift", "add Ada\nsession start")
    assert "Ada joins the party." in pages(cli, "site shift out --force")["session-0.html"].text


def test_it_replaces_only_its_own_pages_and_only_when_forced(cli, neon):
    Path("theirs").mkdir()
    Path("theirs/index.html").write_text("precious")
    for path in ("theirs", "theirs/index.html"):
        assert "never replaced" in cli(f"site neon {path} --force").err
    assert files(Path("theirs")) == {"index.html": b"precious"}
    SITE.mkdir()
    pages(cli, "site neon out")
    assert "Add --force" in cli("site neon out").err
    (SITE / "session-1.html").write_text("precious")
    before = files()
    assert cli("session neon start").code == 0
    assert "session-1.html, which Sequelae did not write" in cli("site neon out --force").err
    assert files() == before


def test_a_failure_at_any_point_leaves_the_old_site_whole(cli, neon, monkeypatch):
    def full(*_arguments):
        raise OSError(28, "No space left")

    pages(cli, "site neon out")
    before, replace = files(), Path.replace
    with monkeypatch.context() as patch:
        patch.setattr(Book, "_character", full)
        assert "No space left" in cli("site neon out --force --players").err
        assert (cli("site neon other").code, Path("other").exists()) == (2, False)
    assert files() == before

    def write(failing, calls):
        with monkeypatch.context() as patch, folder.replacing(SITE, force=True) as draft:
            patch.setattr(Path, "replace", lambda *paths: (full if next(calls) == failing else replace)(*paths))
            (draft / "index.html").write_text("new")

    # Two lists of the pages, and a move for each of the seven old pages and the new one.
    for failing in range(10):
        with pytest.raises(Refused, match="No space left"):
            write(failing, count())
        assert files() == before


def test_what_a_killed_run_left_is_cleared(cli, neon):
    (abandoned := SITE / ".sequelae-draft-x").mkdir(parents=True)
    (abandoned / "character-secret.html").touch()
    pages(cli, "site neon out --players")
    assert not abandoned.exists()


def test_a_long_one_shows_its_progress(cli, neon, monkeypatch):
    monkeypatch.setattr("sequelae.cli.commands.site.monotonic", count(step=3).__next__)
    shown = re.findall(r"Writing the site: (\d+) %", cli("site neon out --gm").err)
    assert shown == [str(100 * done // 7) for done in range(1, 8)]
