"""Seeded mutations of good input: each is taken, or refused in plain words. FUZZ=50 makes fifty times as many."""

import os
import random
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import sequelae
from sequelae import i18n
from sequelae.campaign.actions.afflictions import parse_effects
from sequelae.errors import Refused
from sequelae.rules import clock, dice, rolling
from sequelae.rules.durations import TimeScale, parse_duration
from sequelae.rules.game_fields import protection_field
from sequelae.text import is_plain
from tests.store.support import add, everything

FUZZ = int(os.environ.get("FUZZ", "1"))
SPLINTERS = [
    *("0", "00", "-1", "1.5", "1,000", "1e9", "nan", "inf", "true", "--", "@1", "{0}", "[/]"),
    *"٣²½−éßİ💀/=,;.-+%#'\"\\[]{}dh",
    *("", " ", "\t", "\n", "\r", "\0", "\x1b[2J", "\u202e", "\ufeff", "\udcff", "9" * 20, "9" * 5000),
]


def mutations(samples, count):
    """Each is a sample with a few of its words or signs replaced, doubled or cut off."""
    chance = random.Random(1)
    for _draw in range(count * FUZZ):
        parts = re.findall(r"[0-9]+|[^\W\d]+|.", chance.choice(samples), re.DOTALL)
        for _edit in range(chance.choice([1, 1, 2, 3])):
            at, splinter = chance.randrange(len(parts)), chance.choice([*SPLINTERS, *chance.choices(parts, k=20)])
            parts[at] = chance.choice([splinter, splinter, parts[at] + splinter])
        yield "".join(parts[: chance.randrange(len(parts))] if chance.random() < 0.05 else parts)


def taken(parse, samples, count):
    """What `parse` gives for the mutations that it does not refuse. It must take each sample as it is."""
    for sample in samples:
        parse(sample)
    return taken_mutations(parse, samples, count)


def taken_mutations(parse, samples, count):
    values = []
    for number, text in enumerate(mutations(samples, count)):
        try:
            with i18n.speaking(("en", "fr")[number % 2]):
                values.append(parse(text))
        except Refused as refusal:
            message = str(refusal)
        except Exception as error:
            error.add_note(f"input: {text[:500]!a}")
            raise
        else:
            continue
        assert 0 < len(message) < 3000, ascii(text)
        assert all(map(is_plain, message.split("\n"))), ascii(message)
    assert len(values) < count * FUZZ
    return values


def test_durations():
    values = taken(
        lambda text: parse_duration(text, TimeScale(3)).shortest, ["3r", "1h30", "2 jours 5 h", "1w2d3h4min5s"], 500
    )
    assert values
    for seconds in values:
        assert 1 <= seconds <= 36525 * 86400
        assert parse_duration(clock.format_duration(seconds), TimeScale(3)).shortest == seconds


def test_dice():
    def parse(text):
        try:
            return dice.Die.parse(text)
        except ValueError as error:  # As the validation of rule tables expects.
            raise Refused(str(error)) from error

    values = taken(parse, ["d6", "2d5", "10d100"], 500)
    assert values
    assert all(die.count >= 1 and die.sides >= 2 and parse(str(die)) == die for die in values)


def test_real_rolls():
    values = taken(lambda text: rolling.parse_rolls([text]), ["damage=6,2", "aid=00", "sequela-table=41"], 500)
    rolls = [roll for parsed in values for rolls in parsed.values() for roll in rolls]
    assert rolls
    assert all(type(roll) is int and roll >= 0 for roll in rolls)


def test_armour_triples(silicium):
    field = protection_field(silicium.game)
    values = taken(field.parse, ["2/5/1", "10 0 3", "2-5-1", "2 / 5 / 1"], 500)
    assert values
    for triple in values:
        assert [type(number) is int and 0 <= number <= 99_999 for number in triple] == [True] * 3
        assert field.parse(field.show(triple)) == triple


def test_effects(silicium):
    add(silicium)
    with silicium.views.now() as play:
        samples = ["dex=-5, movement=-1", "Dex - 5 %", "Stealth +10"]
        values = taken(lambda text: parse_effects(play.game, play.active("Kira"), text), samples, 300)
    effects = [effect for parsed in values for effect in parsed.items()]
    assert effects
    assert all(key and is_plain(key) and type(number) is int and abs(number) <= 999 for key, number in effects)


@pytest.fixture(params=["street", "keep"])
def campaign(request):
    return request.getfixturevalue(request.param)


def assert_accepted(cli, campaign, words, name, sample):
    """A sample that is always refused would test nothing. It is tried on a copy, so that it hinders no other."""
    with TemporaryDirectory(dir=".") as folder:
        copy = Path(folder, "copy.sequelae")
        campaign.backup(copy)
        Path(name).write_text(sample, encoding="utf-8")
        result = cli([words[0], str(copy), *words[1:], name])
    assert result.code == 0, (sample, result.err)


def feed(cli, campaign, words, name, samples, count):
    """Give each mutation to a command, as a file. A refusal changes nothing, and the campaign stays sound."""

    def parse(text):
        Path(name).write_bytes(text.encode(errors="surrogateescape"))
        before = everything(campaign.path)
        result = cli([words[0], str(campaign.path), *words[1:], name])
        if result.code:
            assert result.code == 2
            assert words == ["run"] or everything(campaign.path) == before
            raise Refused(result.err)
        assert cli(["show", str(campaign.path)]).code == 0

    for sample in samples:
        assert_accepted(cli, campaign, words, name, sample)
    taken_mutations(parse, samples, count)
    assert campaign.check() == []


LINES = [
    "armour @1 vest --covers trunk,arms \\\n --protection 2/5/1",
    "sequela add @2 --label Limp --location left-leg --effects Stealth=-5",
    "correct @1 points=3 --reason slip",
    "rules set waking.dice=d8",
    "log --search trunk --limit 3",
    "fall @2 3",
    "advance 1h30min",
    "condition add @1 Fever --loses 1 --every 10min --for 2h",
    "fight start\nmove @1 --places 1\nturn",
    "bestiary save @2 --as Thug\nencounter save Ambush Thug=2\nencounter start Ambush --hidden",
    "sequela add @1 amputated-arm --location left-arm\nprosthesis fit @1 Hook --sequela 1 --protection 1/2/3",
    "send @1 --to other.sequelae",
    "say 'Roll for it'",
]
GAME_LINES = {
    "silicium": [
        'add "Zoé d\'Arc" endurance=3 points=10 --copies 2 # a comment',
        "hit @1 --damage 15 --with firearm --roll damage=4",
        "attack @1 --by @2 --skill 40 --damage 9 --with firearm --defend dodge",
        "switches own-dice=yes\nask @1 dex --modifier 10\nrequests roll 1 42",
        "session edit 1 date=2026-01-11",
        "show @1 --session 1",
        "fall @1 2\nvoid 10 --reason slip",
    ],
    "fer-et-verbe": [
        "add Zed re=6 sa=7 --npc",
        "hit @1 --damage 15 --type slashing --location head",
        "fall @1 2\nvoid 6 --reason slip",
    ],
}


def test_scripts(cli, campaign):
    sequelae.run("other.sequelae", "new", "--rules", campaign.game.id)
    feed(cli, campaign, ["run"], "script.txt", LINES + GAME_LINES[campaign.game.id], 20)


def exported(campaign, name, *words):
    sequelae.run(campaign.path, *words, name, "--force")
    return Path(name).read_text(encoding="utf-8-sig")


def test_rosters(cli, campaign):
    samples = [exported(campaign, "a.csv", "export"), exported(campaign, "a.tsv", "export", "--template")]
    feed(cli, campaign, ["import"], "roster.csv", samples, 6)


def test_house_rules(cli, campaign):
    tables = re.findall(r"^\[.*?\n\n", exported(campaign, "a.toml", "rules", "export", "--all"), re.M | re.S)
    others = [table for table in tables if not table.startswith("[waking]")]
    chosen = random.Random(1).sample(others, min(6 * FUZZ, len(others)))
    # A file that changes nothing is refused, so each has one house rule.
    samples = [f"{table}[waking]\nminutes = 7\n" for table in chosen]
    feed(cli, campaign, ["rules", "import"], "rules.toml", samples, 6)


def test_exports(campaign):
    """With the checksum waived, so that the damage gets past it."""
    document = re.sub(r'"checksum": "\w+"', '"checksum": null', exported(campaign, "a.json", "export"))
    copy = Path("restored", "copy.sequelae")

    def restore(text):
        Path("a.json").write_bytes(text.encode(errors="surrogateescape"))
        sequelae.run(copy, "restore", "a.json")
        try:
            return [sequelae.run(copy, word) for word in ("show", "log", "undo", "check")][-1]["ok"]
        finally:
            copy.unlink()

    assert all(taken(restore, [document], 4))
    assert list(copy.parent.glob("*")) == []


def test_campaign_files(cli, campaign):
    """A few bytes go bad. SQLite has no checksums, so a command may well succeed; none may end in a traceback."""
    campaign.close()
    sound, chance = campaign.path.read_bytes(), random.Random(1)
    used = [at for at, byte in enumerate(sound) if byte]
    for _draw in range(3 * FUZZ):
        spoilt = bytearray(sound)
        for at in chance.sample(used, chance.choice([1, 3, 10])):
            spoilt[at] ^= 1 << chance.randrange(8)
        campaign.path.write_bytes(spoilt)
        for command, *words in (["check"], ["show", "@1"], ["log"], ["undo"], ["fall", "@1", "3"]):
            result = cli([command, str(campaign.path), *words])
            assert result.code == 0 or (result.code == 2 and result.err)
