"""Writing a site again, and reading the whole journal at once for it."""

import stat
from pathlib import Path

import pytest

from sequelae.campaign import Campaign
from sequelae.campaign import actions as do
from sequelae.campaign.chronicle import Chronicle
from sequelae.exchange.site import write_site
from sequelae.i18n import cache_folder
from sequelae.library import find
from tests.recap.test_site import SITE, files, play
from tests.store.support import add, shoot

STORY = """
new --rules fer-et-verbe --seed 1 --title Rain
add Ada
note "Ada owes money here." --title Harbour
note "A trap." --secret
session start Halcyon --date 2026-01-10
fight start
wound Ada --location trunk --type fire --grade serious --stable
fight end
session end
"""
# Each step has the commands to play, and then the options with which the site is written.
CHANGES = [
    ("session start Hail --date 2026-01-17\nadd Bo\nadd Cy", ""),
    ("void 11 --reason mistake", ""),
    ("notes edit Harbour --title Docks", ""),
    ("rules set grades.moderate.enabled=true", ""),
    ("", "--lang fr"),
    ("", "--gm"),
    ("", ""),
]


def test_a_rewrite_equals_a_fresh_write_after_each_change(cli):
    play(cli, "rain", STORY)
    assert cli(f"site rain {SITE}").code == 0
    for number, (commands, options) in enumerate(CHANGES):
        if commands:
            play(cli, "rain", commands)
        fresh = Path(f"fresh-{number}")
        assert cli(f"site rain {SITE} --force {options}").code == 0
        assert cli(f"site rain {fresh} {options}").code == 0
        assert files(SITE) == files(fresh), (commands, options)


OLD_TIMES = """
new --rules any --seed 1 --title Rain
add Ada points=20
session start Halcyon --date 2026-01-10
note "Nobody has met Cy yet." --title Rumour
note "Ada owes money here." --title Harbour
add Razor points=20 --npc
add Moth points=20 --npc
fight start
hit Razor --damage 2 --by Ada
hit Ada --damage 5 --location head --heals-in 10d --by Razor
fight end
retire Razor
correct Moth status=dead --reason fire
retire Moth
add Sniper points=20 --npc --hidden
session end
session start Hail --date 2026-01-17
fight start
hit Ada --damage 1 --by Sniper
session end
session start Sleet --date 2026-01-24
"""
# Each of these changes a page about the past, from a later game session.
LATER_CHANGES = [
    "reveal Sniper\nfight end",
    "fight retell 'The thugs scatter.' --action 8",
    "edit Razor introduction='A barber.'",
    "undo",
    "add Cy points=20",
    "edit Ada name=Adele",
    "correct Adele --wound 1 location=trunk --reason typo",
    "notes edit Harbour --secret",
    "epitaph Moth 'Drawn to the light.'",
    "void 22 --reason mistake",
]


def write(folder):
    with Campaign.open(find("rain")) as campaign:
        write_site(campaign.views, Path(folder), players=True, force=True)
    return files(Path(folder))


@pytest.fixture
def first_site(cli):
    play(cli, "rain", OLD_TIMES)
    return write(SITE)


def test_a_rewrite_follows_later_changes_to_the_past(cli, first_site):
    before = first_site
    for number, commands in enumerate(LATER_CHANGES):
        play(cli, "rain", commands)
        after = write(SITE)
        assert after != before, commands
        assert after == write(f"fresh-{number}"), commands
        before = after


def test_a_rewrite_does_not_tell_again_what_has_not_changed(cli, first_site, monkeypatch):
    told = []
    with_downtime = Chronicle.with_downtime
    life = Chronicle.life
    monkeypatch.setattr(Chronicle, "with_downtime", lambda book, key: told.append(key) or with_downtime(book, key))
    monkeypatch.setattr(Chronicle, "life", lambda book, key: told.append(book.sheet(key).name) or life(book, key))
    play(cli, "rain", "advance 1h\nwound Ada --location left-arm --heals-in 3w")
    write(SITE)
    assert {3, "Ada"} <= set(told)
    assert not {1, "Razor", "Moth"} & set(told)


def test_a_deleted_page_and_a_damaged_cache_change_nothing(first_site):
    [cache] = (cache_folder() / "sites").iterdir()
    assert stat.S_IMODE(cache.stat().st_mode) == 0o600
    whole = cache.read_bytes()
    middle = len(whole) // 2
    for content in (whole, whole[:middle], whole[:middle] + b"damage" + whole[middle + 6 :]):
        cache.write_bytes(content)
        Path(SITE, "character-razor.html").unlink()
        Path(SITE, "session-1.html").write_text("Edited.")
        assert write(SITE) == first_site


def test_the_whole_journal_knows_which_chapters_start_in_a_fight(tmp_path):
    with Campaign.create(tmp_path / "rain.sequelae", "silicium", seed=1, author="gm") as campaign:
        add(campaign)
        for bound in (do.StartFight(), do.EndFight(), do.WriteNote("Calm.")):
            campaign.perform(do.StartSession())
            shoot(campaign, 1)
            campaign.perform(bound)
            campaign.perform(do.EndSession())
        whole = Chronicle(campaign.views)
        whole.read_whole()
        assert [whole.chapter(number).passages[0].kind for number in (1, 2, 3)] == ["events", "fight", "events"]
        assert list(whole.chapters()) == list(Chronicle(campaign.views).chapters())
