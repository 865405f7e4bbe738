"""Whatever is typed is either taken as text or refused with a message."""

import os
from itertools import islice

import pytest
from msgspec.structs import asdict

from sequelae import i18n
from sequelae.campaign import Requests, Talk, Viewer
from sequelae.campaign import actions as do
from sequelae.campaign.campaign import Campaign
from sequelae.errors import Refused
from sequelae.text import clean, is_plain
from sequelae.value import replace
from tests.store.support import add, refused, shoot, shot

NASTY = ["", "9" * 5000, "x" * 20_001, "-1", "{0} [/] %s", "\x1b[2J\0\u202e!", "a" + chr(0xD800)]
STRIDE = 1 if os.environ.get("FUZZ") else 4
"""Only one variant in so many is tried, unless FUZZ is set."""
GUN = {"damage": 5, "with": "firearm"}
SOUND = [
    do.AddCharacter("Milo", {"endurance": 3, "points": 6, "notes": "n"}, copies=2),
    do.CopyCharacter("Kira", "Twin", 2),
    do.EditCharacter("Kira", {"Hacking": 4}),
    do.SetPresence("Kira", "retired"),
    do.RollTest("Kira", "dex", 5),
    do.AddArmour("Kira", "cap", "head", "1/1/1"),
    do.EditArmour("Kira", "vest", {"worn": "no"}),
    do.EditWeapon("Kira", "gun", {"damage": 9}),
    do.SetComplication("Kira", 1, "custom", "Fever"),
    do.AddSequela("Kira", "", "head", 1, "Tic", "Slight", "Dex -5"),
    do.EditSequela("Kira", 1, {"effects": "Dex -1"}),
    do.EditSession(1, {"date": "2031-01-01"}),
    do.EndSession("Rain"),
    do.WriteNote("Rain"),
    do.Advance("1s"),
    do.ChangeRules({"waking.dice": "d8"}),
    do.SetCare("Kira", "normal", "Kira", {"skill": 50}),
]
FIGHTS = [
    do.Attack(["Kira"], {"skill": 99}, "Kira", "gun", "head", "Bang", "dodge"),
    do.AddCondition("Kira", "Fever", {"penalty": -5, "lasts": "1h", "loses": 1, "every": "1r", "resist": "dex"}),
    do.EndCondition("Kira", "dazed"),
    do.MoveInOrder("Kira", 1),
    do.SaveTemplate("Kira", "Thug"),
    do.SaveEncounter("Raid", [("Thug", 2)], "Ambush"),
    do.StartEncounter("Ambush"),
    do.FitProsthesis("Kira", 2, {"label": "Hook", "protection": "1/1/1", "effects": "Dex -1"}),
    do.Amputate("Kira", "left-leg", "Doc", {"skill": 99, "gravity": 1}),
    do.StrikeOut(8, "Slip"),
]


def variants(action):
    """The action with each of its inputs, and each key of its values, spoilt in turn."""
    for name, value in asdict(action).items():
        for nasty in NASTY:
            if isinstance(value, dict) and value:
                yield replace(action, **{name: value | {nasty: 1}})
                yield from (replace(action, **{name: value | {key: nasty}}) for key in value)
            elif isinstance(value, str | int) and name not in ("risks", "hidden"):
                yield replace(action, **{name: nasty})


def test_no_input_raises_anything_but_a_readable_refusal(silicium):
    add(silicium, dex=40, ag=40, i=40)
    shoot(silicium, 8)
    gear = [do.AddArmour("Kira", "vest", "trunk", "1/1/1"), do.AddWeapon("Kira", "gun", GUN)]
    silicium.perform(do.Batch([*gear, do.AddSequela("Kira", location="head", label="Scar"), do.StartSession()]))
    add(silicium, "Doc", medicine=50)
    bestiary = [do.SaveTemplate("Kira", "Thug"), do.SaveEncounter("Ambush", [("Thug", 2)])]
    silicium.perform(do.Batch([*bestiary, do.AddCondition("Kira", "dazed")]))
    silicium.perform(do.AddSequela("Kira", "amputated-arm", "left-arm"))
    silicium.perform(do.WriteNote("Rain"))
    table, unreadable = silicium.views.table(), []
    for sound in SOUND + FIGHTS:
        silicium.preview(sound)
        for action in islice(variants(sound), 0, None, STRIDE):
            try:
                words = [entry.text + entry.detail for entry in silicium.perform(action).entries]
                silicium.undo()
            except Refused as error:
                words = [str(error)]
            unreadable += [ascii(text)[:200] for text in words if not is_plain(text) or len(text) > 6000]
    assert unreadable == []
    assert (silicium.views.table(), silicium.check()) == (table, [])


def test_nor_does_any_request_or_message_of_a_player(silicium):
    kira = add(silicium, ct=40, first_aid=40)
    silicium.perform(do.AddWeapon("Kira", "gun", GUN))
    shoot(silicium, 7, unconscious=[100])
    asked = [
        do.Attack(["Kira"], {"burst": False}, "Kira", "gun", "head", "Bang"),
        do.GiveAid("Kira", "Kira", {"medikit": ""}, 1),
        do.SetCare("Kira", "none", "Kira"),
        do.Release("Kira", "fire", "head"),
        do.AddCharacter("Milo", {"endurance": 3, "points": 6, "notes": "n"}),
    ]
    words = []
    for own, sounds in (({kira}, asked[:-1]), ((), asked[-1:])):
        with Campaign.open(silicium.path, author=f"ana{len(own)}", viewer=Viewer(characters=frozenset(own))) as player:
            requests = Requests(player)
            for action in islice((action for sound in sounds for action in variants(sound)), 0, None, STRIDE):
                try:
                    request = requests.withdraw(requests.propose(action).id)
                    words.append(request.news + request.details)
                except Refused as error:
                    words.append(str(error))
            for nasty in NASTY:
                try:
                    words.append(Talk(player).say(nasty).text)
                except Refused as error:
                    words.append(str(error))
    words += [request.news + request.details for request in Requests(silicium).all(None)]
    assert [ascii(text)[:200] for text in words if not is_plain(text) or len(text) > 6000] == []
    assert {request.kind for request in Requests(silicium).all(None)} >= {"attack", "sheet"}


def test_a_refusal_names_the_field_and_what_it_accepts(silicium):
    add(silicium)
    for action, field, message in [
        (shot(damage=10**30), "damage", "Damage takes a whole number from 0 to 99999"),
        (do.EditCharacter("Kira", {"points": "1e3"}), "points", "Wound points takes a whole number from 1 to 99999"),
        (do.EditCharacter("Kira", {"name": "x" * 81}), "name", "Name takes text of at most 80 characters"),
        (do.EditCharacter("Kira", {"name": "\x07\u200b "}), "name", "Name is required"),
        (do.EditCharacter("Kira", {"npc": "perhaps"}), "npc", "NPC takes yes or no"),
        (do.EditCharacter("Kira", {f"skill {n}": 1 for n in range(201)}), "skills", "at most 200 skills"),
        (do.CopyCharacter("Kira", copies=201), "copies", "Copies takes a whole number from 1 to 200"),
        (do.SetPresence("Kira", "gone"), "presence", "one of in-play, out, retired"),
        (do.AddArmour("Kira", "cap", "nose", "1/1/1"), "covers", "Covers takes one of head"),
        (do.AddArmour("Kira", "cap", "head", "1/1"), "protection", "Protection takes three whole numbers"),
        (do.WriteNote("x" * 20_001), "text", "Note takes text of at most 20000 characters"),
        (do.StartSession(date="yesterday"), "date", "Date takes YYYY-MM-DD"),
        (do.Advance("101y"), "duration", "from 1 second to 100 years"),
    ]:
        error = refused(silicium, action)
        assert error.field == field
        assert message in str(error)
    with i18n.speaking("fr"):
        message = str(refused(silicium, shot(damage="x")))
    assert message == "Le champ Dommages attend un nombre entier de 0 à 99999, pas « x »."


def test_names_appear_as_typed(silicium):
    for name in (
        "a[/]b",
        "[b]Bob",
        "Cœur",
        "{braces}",
        "{name} %s",
        "Éloïse d'Haëne",
        "x'; DROP TABLE events;--",
        "李",
    ):
        add(silicium, name)
        silicium.perform(do.AddArmour(name, name, "head", "1/1/1"))
        assert silicium.views.character(name).armour[0].name == name
        for code, words in (("en", "{0} puts on “{0}”"), ("fr", "{0} met « {0} »")):
            with i18n.speaking(code):
                assert silicium.views.journal(limit=1)[0].text == words.format(name)


def test_text_loses_only_what_a_terminal_would_obey():
    assert clean(" \x1b[31mRe\u0301d\x07\tA\nB\u202e\ufeff" + chr(0xDC80)) == "Réd A B\ufffd"
    assert clean("one\r\ntwo", multiline=True) == "one\ntwo"


@pytest.mark.parametrize(
    ("options", "field"), [({"rules": "chess"}, "rules"), ({"seed": 2**63}, "seed"), ({"title": "x" * 81}, "title")]
)
def test_a_campaign_that_cannot_be_made_leaves_no_file(tmp_path, options, field):
    with pytest.raises(Refused) as caught:
        Campaign.create(tmp_path / "new.sequelae", **{"rules": "silicium"} | options)
    assert (caught.value.field, list(tmp_path.iterdir())) == (field, [])
