"""`sequelae.run` gives the players' copy by default, and prints nothing."""

import shlex
from itertools import count

import pytest

import sequelae
from tests.cli.test_commands import SILICIUM


def test_no_command_prints_anything(capfd, monkeypatch):
    monkeypatch.setattr("sequelae.cli.commands.site.monotonic", count(step=3).__next__)
    monkeypatch.setattr("sequelae.campaign.Views.unindexed", lambda views: 1_000_000)
    talkative = ["note plugh --secret", "report", "site out", "site out --gm --force", "log --search plugh"]
    for line in [*(line for line, _facts in SILICIUM), *talkative, "advance 1r --roll damage=3"]:
        sequelae.run("tour", *shlex.split(line))
    for line in ("--help", "show --help", "play", "serve", "run -", "wake nobody"):
        with pytest.raises(sequelae.Refused):
            sequelae.run("tour", *line.split())
    assert capfd.readouterr() == ("", "")


def test_a_recap_holds_secrets_only_when_they_are_asked_for(neon):
    sequelae.run("neon", "note", "plugh", "--secret")
    shared = sequelae.run("neon", "report")
    whole = sequelae.run("neon", "report", "--gm")
    assert ("plugh" in shared["text"], shared["gm"]) == (False, False)
    assert ("plugh" in whole["text"], whole["gm"]) == (True, True)


def test_a_failed_backup_is_told_in_the_value_since_nothing_is_printed(tmp_path):
    campaign = tmp_path / "heist.sequelae"
    sequelae.run(campaign, "new", "--rules", "silicium")
    (tmp_path / "heist.sequelae.backups").write_text("This file is in the way of the folder.")
    assert sequelae.run(campaign, "session", "start")["warnings"] == []
    (warning,) = sequelae.run(campaign, "session", "end")["warnings"]
    assert "its backup failed" in warning
