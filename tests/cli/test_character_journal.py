"""A character's journal holds what they did, as well as what befell them."""

import pytest

from sequelae import library
from sequelae.campaign import Campaign

BLOWS = {
    "silicium": ("endurance=3 points=30", "--damage 9 --with firearm"),
    "fer-et-verbe": ("points=50", "--damage 20 --type slashing"),
    "any": ("points=30", "--damage 5 --type slashing"),
}


def kinds(cli, options):
    return [(entry["kind"], entry["name"]) for entry in cli(f"log tale --json {options}").value]


def test_a_doctors_journal_has_the_aid_that_they_gave_once_each_and_in_pages(cli):
    script = """
        new --rules fer-et-verbe --seed 1
        add Nessa
        add Tam surgery=9
        wound Nessa --location trunk --type slashing --grade serious
        aid Nessa --by Tam --roll aid=2
        wound Tam --location trunk --type slashing --grade serious
        aid Tam --by Tam --roll aid=2
    """
    assert cli("run tale -", script).code == 0
    entries = cli("log tale --json --character Tam").value
    ids = [entry["id"] for entry in entries]
    assert ids == sorted(set(ids))
    assert [entry["name"] for entry in entries if entry["rolls"] and entry["data"].get("by")] == ["Nessa", "Tam"]
    assert [name for _kind, name in kinds(cli, "--character Tam --search nessa")] == ["Nessa"]
    assert kinds(cli, "--character Tam --kind care")[0][1] == "Nessa"
    assert cli(f"log tale --json --character Tam --after {ids[0]} --limit 2").value == entries[1:3]
    assert cli(f"log tale --json --character Tam --before {ids[3]} --limit 2").value == entries[1:3]


@pytest.mark.parametrize("game", BLOWS)
def test_an_attackers_journal_has_their_blows_but_players_miss_those_dealt_unseen(cli, game):
    sheet, blow = BLOWS[game]
    script = f"""
        new --rules {game} --seed 1
        add Ada {sheet}
        add Razor {sheet} --npc --hidden
        hit Ada --by Razor --location left-arm {blow}
        edit Razor hidden=no
        hit Ada --by Razor --location right-arm {blow}
    """
    assert cli("run tale -", script).err == ""
    assert kinds(cli, "--character Razor").count(("hit", "Ada")) == 2
    with Campaign.open(library.find("tale")) as campaign:
        razor = campaign.views.character("Razor").id
        seen = campaign.views.for_players().journal(character=razor)
    assert [entry.event.location for entry in seen if entry.event.kind == "hit"] == ["right-arm"]
