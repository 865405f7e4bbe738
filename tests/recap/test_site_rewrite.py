"""Writing a site again, and reading the whole journal at once for it."""

from pathlib import Path

from sequelae.campaign import Campaign
from sequelae.campaign import actions as do
from sequelae.campaign.chronicle import Chronicle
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
    ("undo", ""),
    ("void 11 --reason mistake", ""),
    ("edit Ada name=Adele", ""),
    ("notes edit Harbour --title Docks", ""),
    ("fight retell 'The thugs scatter.'", ""),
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
