import tomllib
from pathlib import Path

import pytest

import sequelae
from sequelae.cli import demos
from sequelae.i18n import speaking
from sequelae.library import campaign_folder
from sequelae.rules.registry import games
from tests.reuse import demo_path


def states(one):
    wounds, in_play = one["wounds"], one["presence"] == "in-play" and one["status"] != "dead"
    found = {
        "unhurt": one["points"] == one["max_points"] and not wounds,
        "hurt": 0 < one["points"] < one["max_points"],
        "unstable": any(wound["state"] == "unstable" for wound in wounds),
        "complication": any(wound["state"] == "stable" and wound["complication"] for wound in wounds),
        "in care": one["care"]["level"] in ("normal", "intensive"),
        "treated": one["treatment"],
        **{key: one[key] for key in ("treating", "sequelae", "hidden", "secret", "away", "conditions")},
        one["side"]: True,
        one["body"]: True,
        **{harm["kind"]: True for harm in one["ongoing"]},
    }
    return {one["status"], one["presence"]} | {state for state, holds in found.items() if holds and in_play}


COMMON = {"unhurt", "hurt", "unstable", "complication", "sequelae", "hidden", "secret", "unconscious", "dead", "out"}
COMMON |= {"away", "conditions", "party", "ally", "foe", "neutral", "quadruped"}
LONG_DEMOS = demos.scripts()[:3]
"""The demos that show every state. The others are short."""
OWN = {"silicium": {"treated", "treating", "in care"}, "fer-et-verbe": {"loss", "fire"}}


@pytest.mark.parametrize("script", LONG_DEMOS, ids=lambda script: script.file)
def test_a_demo_holds_every_state_and_is_sound(cli, script):
    played = cli(["run", "demo", str(script.path), "--lang", script.language])
    assert (played.code, played.err) == (0, "")
    table = sequelae.run("demo", "show")
    everyone = table["characters"]
    assert set().union(*map(states, everyone)) >= COMMON | OWN[table["rules"]]
    assert (table["title"], table["session"]["number"], table["session"]["ended_at"]) == (script.title, 4, None)
    assert table["round"]
    in_the_fight = [one for one in everyone if one["presence"] == "in-play" and one["status"] != "dead"]
    assert len(in_the_fight) <= 9
    (actor,) = (one for one in everyone if one["name"] == table["turn"])
    assert not actor["npc"]
    assert actor["weapons"][0]["options"]["uses"].lower() in map(str.lower, actor["skills"])
    assert [sum(one["members"].values()) for one in sequelae.run("demo", "encounter", "list")] == [6]
    assert max(len(one["name"]) for one in everyone) <= 14
    assert sum(bool(not one["npc"] and one["armour"] and one["weapons"] and one["skills"]) for one in everyone) == 4
    assert any(not one["npc"] for one in sequelae.run("demo", "show", "--retired")["characters"])
    assert all(session["summary"] for session in sequelae.run("demo", "session")[:3])
    assert sequelae.run("demo", "check")["ok"]
    for one in everyone:
        assert cli(["show", "demo", one["name"]]).out.startswith(one["name"])
    foe = next(one["name"] for one in in_the_fight if one["side"] == "foe")
    attack = sequelae.run("demo", "attack", foe, "--by", actor["name"], "--defend", "dodge")
    assert attack["entries"][0]["kind"] == "attack"


@pytest.mark.parametrize("script", LONG_DEMOS, ids=lambda script: script.file)
def test_a_demo_has_possessions(script):
    everyone = sequelae.run(demo_path(script.file), "show")["characters"]
    party = [character for character in everyone if not character["npc"]]
    assert all(character["money"] and character["xp"] and character["items"] for character in party)
    assert any(character["npc"] and character["money"] and character["items"] for character in everyone)
    assert any(piece["wear"] for character in party for piece in character["armour"])
    supplies = [
        (weapon["options"]["ammo"], [item["name"] for item in character["items"] if item["count"]])
        for character in everyone
        for weapon in character["weapons"]
        if "ammo" in weapon["options"]
    ]
    assert supplies
    assert all(ammunition in carried for ammunition, carried in supplies)


@pytest.mark.parametrize("script", LONG_DEMOS, ids=lambda script: script.file)
def test_a_demo_has_a_bill_a_complication_to_treat_and_a_date(script):
    path = demo_path(script.file)
    party = [character for character in sequelae.run(path, "show")["characters"] if not character["npc"]]
    patient = next(character for character in party if "complication" in states(character))
    assert "care-paid" in {entry["kind"] for entry in sequelae.run(path, "log")}
    assert sequelae.run(path, "treat", patient["name"], "--skill", 5)["entries"][0]["kind"] == "remedy"
    entries = sequelae.run(path, "advance", "10d", "--through")["entries"]
    assert [bool(entry["data"]["title"]) for entry in entries if entry["kind"] == "note-due"] == [True]


def test_demos_are_offered_in_the_readers_language():
    assert [demo.title for demo in demos.demos()[:2]] == ["Neon Rain", "Les Marches de Cendre"]
    assert {demo.game for demo in demos.demos()} == {game.title for key, game in games().items() if key != "any"}
    with speaking("fr"):
        assert [demo.title for demo in demos.demos()[:2]] == ["Pluie de néon", "Les Marches de Cendre"]
        assert {demo.game for demo in demos.demos()} == {game.title for key, game in games().items() if key != "any"}


def test_a_demo_needs_nothing_outside_the_folder_of_its_game(tmp_path, monkeypatch):
    (tmp_path / "heist.txt").write_text("new --rules blades --title Heist\nadd Ada")
    (tmp_path / "demos.toml").write_text(
        '[[demos]]\ngame.en = "Thieves"\nsummary.en = "One night."\n'
        'scripts = [{ file = "heist.txt", title = "Heist", language = "en" }]'
    )
    lists = [tmp_path / "demos.toml", *demos.demo_lists()]
    monkeypatch.setattr(demos, "demo_lists", lambda: lists)
    last = demos.demos()[-1]
    assert (last.title, last.game, last.summary) == ("Heist", "Thieves", "One night.")
    assert [character["name"] for character in sequelae.run(last.create(), "show")["characters"]] == ["Ada"]


def test_creating_a_demo_never_overwrites():
    campaign_folder().mkdir(parents=True)
    (campaign_folder() / "Les Marches de Cendre.sequelae").write_text("mine")
    path = demos.demos()[1].create()
    assert path.name == "Les Marches de Cendre 2.sequelae"
    assert (campaign_folder() / "Les Marches de Cendre.sequelae").read_text() == "mine"
    assert sequelae.run(path, "check")["ok"]
    assert sequelae.run(path, "show", "alienor")["armour"][0]["name"] == "Haubert"


def test_a_demo_that_fails_leaves_no_file(tmp_path, home):
    (tmp_path / "bad.txt").write_text("new --rules silicium\nwake nobody")
    with pytest.raises(sequelae.Refused, match="Line 2"):
        demos.create(demos.Script(str(tmp_path / "bad.txt"), "Bad", "en"))
    assert list(home.rglob("*.sequelae*")) == []


def test_the_wheel_ships_every_demo():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))
    included = project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    assert included[demos.FOLDER.name] == "sequelae/campaigns"
    assert all(script.path.is_file() for script in demos.scripts())


@pytest.mark.parametrize("script", demos.scripts(), ids=lambda script: script.file)
def test_a_demo_plays_in_the_other_language(cli, script):
    other = "en" if script.language == "fr" else "fr"
    played = cli(["run", "demo", str(script.path), "--lang", other])
    assert (played.code, played.err) == (0, "")


@pytest.mark.parametrize("name", ["Pistolet lourd", "lourd", "heavy-pistol"])
def test_starter_gear_on_a_sheet_answers_to_its_name_in_the_other_language(cli, name):
    cli("new gear --rules silicium")
    cli("add gear Ana endurance=3 points=6")
    cli("weapon gear Ana heavy-pistol")
    assert cli(["gear", "gear", "edit", "Ana", name, "damage=9"]).code == 0
    (ana,) = cli("show gear --json").value["characters"]
    assert [(weapon["name"], weapon["options"]["damage"]) for weapon in ana["weapons"]] == [("Heavy pistol", 9)]
