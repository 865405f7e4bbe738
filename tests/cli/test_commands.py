"""Every command does its job, in both languages."""

import shlex

import pytest

from sequelae.campaign import actions
from tests.cli.declared import COMMANDS
from tests.cli.test_worked_cases import look_up

# Each line, then what `show` says afterwards of the first character.
SILICIUM = [
    ("new --rules silicium --seed 1 --title Neon", None),
    ("add Ana endurance=3 points=10 first_aid=40 --secret spy", {"secret": "spy", "skills.first_aid.base": 40}),
    ("session start Opening --date 2025-01-31", {}),
    ("edit ana points=12 name=Anna --notes tall", {"name": "Anna", "max_points": 12, "notes": "tall"}),
    ("armour anna vest --covers trunk --protection 2/5/1", {"protection.trunk.ballistic": 5}),
    ("wear anna vest --off", {"protection.trunk.ballistic": 0}),
    ("wear anna vest", {"protection.trunk.ballistic": 5}),
    ("gear edit anna vest protection=1/4/1", {"protection.trunk.ballistic": 4}),
    ("catalogue armour cap --covers head --protection 0/0/2", {}),
    ("catalogue edit cap protection=0/0/3", {}),
    ("armour anna cap", {"protection.head.impact": 3}),
    ("catalogue remove cap", {"protection.head.impact": 3}),
    ("gear remove anna cap", {"protection.head.impact": 0}),
    ("weapon anna heavy-pistol --ammo Slugs", {"weapons.0.options.ammo": "Slugs"}),
    ("gear remove anna 'heavy pistol'", {"weapons": []}),
    ("catalogue weapon gun --damage 6 --with firearm", {}),
    ("catalogue list", {}),
    ("weapon anna gun", {"weapons.0.options.damage": 6}),
    ("gear edit anna gun damage=7", {"weapons.0.options.damage": 7}),
    ("add Thug endurance=3 points=5 --npc --copies 2", {}),
    ("weapon 'thug 1' gun --from anna", {}),
    ("copy anna Twin", {}),
    ("fight start", {}),
    ("hit anna twin --by 'thug 1' --weapon gun --location trunk --roll damage=2,3", {"points": 10}),
    ("reroll --reason cocked --roll damage=5,1", {"points": 7}),
    ("undo", {"points": 12}),
    ("redo", {"points": 7}),
    ("round", {}),
    ("move anna --places 1", {}),
    ("turn", {}),
    ("attack anna --by 'thug 1' --skill 40 --range long --roll attack=21", {"points": 7}),
    ("condition add anna dazed", {"conditions.0.ends_in": 9, "penalty": -10}),
    ("condition end anna dazed", {"conditions": []}),
    ("condition add anna Pox --secret --onset 2d", {"conditions.0.secret": True, "conditions.0.starts_in": 172800}),
    ("condition reveal anna pox", {"conditions.0.secret": False}),
    ("condition end anna pox", {"conditions": []}),
    ("bestiary save 'thug 1'", {}),
    ("bestiary list", {}),
    ("encounter save Backup thug=1", {}),
    ("encounter list", {}),
    ("encounter start backup --hidden", {}),
    ("reveal", {}),
    ("void 26 --dry-run", {}),
    ("void 26 --reason mistake", {}),
    ("encounter remove backup", {}),
    ("bestiary remove thug", {}),
    ("out 'thug 1' --reason flees", {}),
    ("back 'thug 1'", {}),
    ("fight end", {}),
    ("fight retell 'The thugs scatter.'", {}),
    ("retire twin", {}),
    ("fall anna 3 --location head --roll damage=1", {"points": 5}),
    ("correct anna status=dead cause=Hanged", {"status": "dead"}),
    ("epitaph anna Missed", {}),
    ("undo", {}),
    ("undo", {}),
    ("correct anna points=12 status=unconscious --reason asleep", {"points": 12, "status": "unconscious"}),
    ("wake anna", {"status": "conscious"}),
    ("wound anna --location left-leg --type blunt --gravity 2 --roll delay=6", {"wounds.0.next_check_in": 108000}),
    ("test anna first_aid --modifier -10", {"skills.first_aid.effective": 30}),
    ("aid anna --by anna --modifier -10", {"treatment.ends_in": 120}),
    ("stop-aid anna", {"treatment": None}),
    ("aid anna --medikit 9 --roll complication=99", {}),
    ("next --roll aid=1 --roll complication=99", {"wounds.0.state": "stable"}),
    ("complication set anna 1 infection", {"wounds.0.complication": "infection"}),
    ("treat anna --skill 90 --roll remedy=1", {"wounds.0.complication": None}),
    ("complication roll anna 1", {}),
    ("complication clear anna 1", {"wounds.0.complication": None}),
    ("correct anna gravity=1 --wound 1 --reason misread", {"wounds.0.gravity": 1}),
    ("care anna normal --skill 90", {"care.level": "normal"}),
    ("advance 5d --roll healing=1", {"wounds.0.state": "healed"}),
    ("sequela add anna limp --wound 1", {"sequelae.0.name": "limp"}),
    ("sequela edit anna 1 label=Hobble effects=dex=-5", {"sequelae.0.label": "Hobble", "sequelae.0.effects.dex": -5}),
    ("sequela roll anna 1", {"sequelae.0.number": 2}),
    ("sequela clear anna 2", {"sequelae": []}),
    ("sequela add anna --label Brand --location head", {"sequelae.0.location": "head"}),
    ("surgery anna --sequela 3 --gravity 2 --skill 90 --roll surgery=1", {"sequelae": [], "wounds.1.gravity": 2}),
    ("amputate anna --location left-arm --gravity 1 --skill 90 --roll surgery=10", {"sequelae.0.takes_limb": True}),
    ("prosthesis fit anna Claw --sequela 4 --protection 1/2/3", {"protection.left-arm.energy": 1}),
    ("prosthesis break anna 4", {"sequelae.0.prosthesis.broken": True}),
    ("prosthesis repair anna 4", {"sequelae.0.prosthesis.broken": False}),
    ("prosthesis remove anna 4", {"sequelae.0.prosthesis": None}),
    (
        "surgery anna --sequela 4 --prosthesis chrome-arm --gravity 1 --skill 90 --roll surgery=10",
        {"sequelae.0.prosthesis.name": "chrome-arm"},
    ),
    ("note 'It rains' --secret", {}),
    ("note 'Pay the landlord' --title Rent --due 3d", {}),
    ("notes edit rent --due 4d", {}),
    ("notes list", {}),
    ("notes show rent", {}),
    ("agenda", {}),
    ("notes remove rent", {}),
    ("diary anna 'The wound itches'", {}),
    ("switches real-dice=yes", {}),
    ("ask anna first_aid --modifier 10", {}),
    ("ask * first_aid", {}),
    ("requests list --all", {}),
    ("requests roll 1 12", {}),
    ("requests decline 2 --reason Later", {}),
    ("roll 2d6+1 --reason weather --roll dice=4,2", {}),
    ("say Welcome", {}),
    ("talk --last 5", {}),
    ("unsay 1", {}),
    ("session end --notes Done", {}),
    ("session edit 1 title=Overture", {}),
    ("session list", {}),
    ("show anna", {}),
    ("log --limit 3", {}),
    ("backup copy.sequelae", {}),
    ("odds anna --damage 9 --with beam", {}),
    ("prognosis anna", {}),
    ("report --players", {}),
    ("sheet anna --format md", {}),
    ("site chronicle --players --force", {}),
    ("add Mule endurance=3 points=5 --npc", {}),
    ("gear damage anna vest", {"armour.0.wear": 1}),
    ("gear repair anna vest", {"armour.0.wear": 0}),
    ("award anna --money 50 --xp 10", {"money": 50, "xp": 10}),
    ("item add anna Rope --count 3", {"items.0.count": 3}),
    ("item use anna rope", {"items.0.count": 2}),
    ("give anna rope --to mule", {"items.0.count": 1}),
    ("loot mule --to anna", {"items.0.count": 2}),
    ("item drop anna rope", {"items": []}),
    ("export roster.csv --force", {}),
    ("import roster.csv --dry-run", {}),
    ("downtime --for 1h", {}),
    ("close", {}),
    ("reopen", {}),
    ("check", {}),
]
FER = [
    ("new --rules fer-et-verbe --seed 1", None),
    ("add Konrad vigour=15 points=50", {}),
    ("rules set grades.moderate.enabled=true waking.dice=2d6", {}),
    ("rules list waking", {}),
    ("rules export house.toml --force", {}),
    ("wound konrad --location head --type slashing --grade moderate --stable", {"wounds.0.grade": "moderate"}),
    ("effort konrad", {"wounds.0.state": "unstable"}),
    ("rules reset waking", {}),
    ("rules import house.toml", {}),
    # The game's example: power 11, a normal blow and a short sword at margin -1 give 10, which is light here.
    ("hit konrad --type piercing --fixed 4 --variable 3 --margin -1 --set power=11", {"points": 48}),
    ("expose konrad --type fire --damage 2 --location trunk --fed", {"ongoing.0.kind": "fire"}),
    ("spread konrad --location head", {"ongoing.1.location": "head"}),
    ("release konrad --location trunk", {"ongoing.0.location": "head"}),
    ("add Ogre vigour=15 points=50 --npc", {}),
    ("hold ogre --target konrad --damage 1 --location trunk", {}),
]
BLADES = [
    ("new --rules blades --seed 1", None),
    ("add Arlyn prowess=2", {}),
    ("do push arlyn", {"tracks.stress.value": 2}),
    ("hit arlyn --level 2 --description Stabbed", {"wounds.0.level": 2}),
    ("do recover arlyn --dice 2 --roll recover=4,1", {"tracks.clock.value": 2}),
]


def script_of(steps):
    return "\n".join(line if facts is None else f"{line}\nshow --json" for line, facts in steps)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("steps", [SILICIUM, FER, BLADES], ids=["silicium", "fer-et-verbe", "blades"])
def test_each_command_does_its_job(cli, steps, language):
    outputs = cli(f"run tour - --json --lang {language}", script_of(steps)).values
    for (line, facts), table in zip(steps[1:], outputs[2::2], strict=True):
        assert {path: look_up(table["characters"][0], path) for path in facts} == facts, line


def test_the_tours_use_every_command_and_every_action(cli, monkeypatch):
    lines = [shlex.split(line) for line, _facts in SILICIUM + FER + BLADES]
    unused = [words for words in COMMANDS if not any(tuple(line[: len(words)]) == words for line in lines)]
    unused.remove(("requests", "defend"))  # It takes a player too.
    unused.remove(("requests", "back"))  # It takes a typed die of a player, which tests/players has.
    unused.remove(("requests", "accept"))  # It takes a player, whom tests/players has.
    # These cannot be lines of a script, or are about the host; each has tests of its own.
    assert {words[0] for words in unused} == {"play", "run", "restore", "invite", "revoke", "guests", "serve", "send"}

    kinds = set()
    request = actions.Action.as_stored
    monkeypatch.setattr(actions.Action, "as_stored", lambda action: kinds.add(type(action).__name__) or request(action))
    texts = []
    for name, steps, language in (("one", SILICIUM, "fr"), ("two", FER, "en"), ("three", BLADES, "en")):
        result = cli(f"--lang {language} run {name} -", "\n".join(line for line, _facts in steps))
        assert result.code == 0, result.err
        texts.append(result.out)
    # These group other actions into one undo step, or are made by a command that is tested apart.
    declared = {
        action_type.__name__
        for action_type in actions.ACTION_TYPES.values()
        if action_type.__module__.startswith("sequelae.")
    }
    assert declared - kinds == {"AddEquipped", "Arrive", "Batch"}
    assert "Le fichier est sain" in texts[0]
    assert "2d6" in texts[1]


def without_words(value):
    if isinstance(value, dict):
        worded = ("label", "text", "detail", "complication_label")
        return {key: without_words(item) for key, item in value.items() if key not in worded}
    return [without_words(item) for item in value] if isinstance(value, list) else value


def test_json_does_not_follow_the_language(cli, neon):
    cli("wound neon eloise --location trunk --type fire --gravity 2 --stable --complication dehydration")
    cli("sequela neon add eloise limp --location left-leg")
    for command in ("show", "log", "rules", "session", "check"):
        english, french = (cli(f"{command} neon --json --lang {code}").value for code in ("en", "fr"))
        assert without_words(english) == without_words(french)
    assert cli("show neon eloise --json --lang fr").value["sequelae"][0]["label"] != "limp"


def test_show_has_the_promised_keys(cli, neon):
    rolls = "--roll damage=4 --roll unconscious=99 --roll delay=3"
    cli(f"hit neon eloise --damage 16 --with firearm --location trunk {rolls}")
    sheet = cli("--json show neon eloise").value
    wound = {"number": 1, "location": "trunk", "type": "piercing", "grade": "serious", "gravity": 2}
    wound |= {"state": "unstable", "next_check_in": 54000, "complication": None}
    assert sheet["wounds"][0].items() >= wound.items()
    whole = {"name": "Éloïse", "status": "conscious", "points": 0, "max_points": 10, "penalty": -10, "sequelae": []}
    assert sheet.items() >= whole.items()


def test_text_spells_out_the_arithmetic_and_marks_the_undone(cli, neon):
    hit = cli("hit neon eloise --damage 10 --with firearm --location trunk --roll damage=4,2")
    assert all(part in hit.out for part in ("Endurance 3", "ballistic 5", "vest", "= 6", "[printed rule]"))
    assert (hit.code, hit.err) == (0, "Warning: these rolls were not used: damage=2\n")
    cli("undo neon")
    assert "(undone) Éloïse" in cli("log neon --search ballistic").out


def test_a_stopped_advance_says_why_and_names_next(cli, neon):
    cli("wound neon eloise --location trunk --type blunt --gravity 1 --roll delay=1")
    text = cli("advance neon 3w").out
    assert all(part in text for part in ("Éloïse could die", "wound #1", "“next”"))
    stopped = cli("advance neon 3w --json").value
    assert (stopped["stopped"], stopped["clock"], stopped["danger"]["in"]) == (True, 5 * 3600 - 1, 1)


def test_the_past_and_the_retired_can_be_shown(cli, neon):
    cli("run neon -", "session start\nsession end\ncorrect eloise points=1 --reason x\nretire eloise")
    assert cli("show neon eloise --session 1 --json").value["points"] == 10
    assert cli("show neon --json").value["characters"] == []
    assert [one["points"] for one in cli("show neon --retired --json").value["characters"]] == [1]


def test_rules_are_listed_with_their_origin_and_reset(cli, neon):
    cli("rules neon set 'waking={minutes = 5}'")
    assert cli("rules neon --json list waking.minutes").value == [
        {"key": "waking.minutes", "value": 5, "origin": "table"}
    ]
    cli("rules neon reset waking")
    assert cli("rules neon list waking.minutes").out == "house rule  waking.minutes = 10\n"


def test_the_starter_set_is_labelled_as_ours(cli, neon):
    cli("catalogue neon armour mine --covers head --protection 1/1/1")
    lines = cli("catalogue neon").out.splitlines()
    assert [" ours " in line for line in lines if line.startswith(("  mine", "  Kevlar"))] == [False, True]


def test_kind_tells_armour_from_a_weapon_of_the_same_name(cli, neon):
    cli("weapon neon eloise vest --damage 1 --with thrown")
    assert "--kind" in cli("gear neon remove eloise vest").err
    cli("gear neon remove eloise vest --kind weapon")
    sheet = cli("show neon eloise --json").value
    assert (len(sheet["armour"]), sheet["weapons"]) == (1, [])


def test_a_template_is_made_from_nothing(cli, neon):
    assert cli("add neon Rat endurance=1 points=2 body=quadruped --template --copies 2").code == 2
    assert cli("add neon Rat endurance=1 points=2 body=quadruped --template").code == 0
    (rat,) = cli("bestiary neon list --json").value
    assert (rat["name"], rat["body"], rat["presence"]) == ("Rat", "quadruped", "template")
    assert "Rat" not in cli("show neon").out


def test_time_folds_the_nights_for_a_reader_and_not_for_a_program(cli, neon):
    assert cli("correct neon eloise points=4 --reason test").code == 0
    assert "Éloïse regains 3 points over 3 nights (7/10)" in cli("advance neon 3d").out
    assert [entry["kind"] for entry in cli("advance neon 3d --json").value["entries"]].count("recovered") == 3


def test_a_sheet_gives_a_wound_one_description(cli, neon):
    cli("hit neon eloise --damage 14 --with firearm --location left-arm --description Ragged --roll damage=3")
    assert "Ragged" in map(str.strip, cli("show neon eloise").out.splitlines())


def test_failures_to_resist_a_poison_are_folded_with_its_losses(cli):
    assert cli("run keep -", "new --rules fer-et-verbe\nadd Aude\ncondition add Aude hemlock").code == 0
    told = cli("advance keep 15min --roll resist=10,10,10").out
    assert (told.count("cannot fight it off"), told.count("loses 12 points in 3 goes")) == (1, 1)
