"""A campaign that is played at random through the command line, with secrets planted in it."""

import json
import random
from itertools import count

from sequelae.campaign import Campaign, Viewer
from sequelae.cli.call import Invocation
from sequelae.cli.commands import COMMANDS
from sequelae.cli.dispatch import execute
from sequelae.i18n import language

SECRET = "Zqsecret"
"""Every text that only the GM may read holds this word."""
SECRET_POINTS = 73129
"""The maximum points of a visible NPC."""
SECRET_SKILL = 917
"""Every skill of that NPC."""
SKILLS = ("first_aid", "medicine", "surgery", "melee", "archery", "dodge")
NUMBERS = {"damage": (1, 22), "gravity": (1, 8), "modifier": (-5, 5), "penalty": (-3, -1), "skill": (5, 90)}
"""The range of each option that needs more than a small number."""
TEXTS = {"heals_in": "3 days", "uses": "melee", "ammo": ""}


def secret_defences(game):
    """Return the armour class of that NPC by its key, in a game that has one. No other character's is as high."""
    return {field.key: min(field.maximum, SECRET_SKILL) for field in game.sheet.fields if field.key == "ac"}


class RandomTable:
    """A campaign, and the choices that the moves in `moves.py` make about it."""

    def __init__(self, path, rules, seed):
        self.path = path
        self.rules = rules
        self.random = random.Random(seed)
        self.commands = []
        self._numbers = count(1)
        self._invocation = Invocation(COMMANDS, str(path), scripted=True)
        self.run("new", "--rules", rules, "--seed", seed, "--title", "Crossing")

    def close(self):
        self._invocation.__exit__()

    @property
    def campaign(self):
        return self._invocation.open()

    @property
    def game(self):
        return self.campaign.game

    def run(self, *words):
        """Run one command as the GM, and return its JSON."""
        return json.loads(json.dumps(self.reply(*words).value))

    def reply(self, *words):
        self.commands.append([str(word) for word in words])
        return execute(self._invocation, self.commands[-1], language())

    def as_player(self, characters):
        """Open another connection, for a player who has the characters with these ids."""
        return Campaign.open(self.path, author="alice", viewer=Viewer(characters=frozenset(characters)))

    def characters(self):
        return self.campaign.views.table().characters

    def pick(self, things):
        """Choose one thing. With none to choose from, the move cannot be made now."""
        things = list(things)
        if not things:
            raise NothingToPick
        return self.random.choice(things)

    def chance(self, probability):
        return self.random.random() < probability

    def someone(self, wanted=lambda character: True):
        """Choose a living character. Player characters, visible NPCs and hidden NPCs are equally likely."""
        groups = {}
        for character in self.characters():
            if character.active and wanted(character):
                groups.setdefault((character.npc, character.hidden), []).append(character)
        return self.pick(self.pick(groups.values()))

    def name(self, stem):
        """Make a name that is new, and that would break a page if it were taken for markup."""
        return f"{stem} [b]<i>{next(self._numbers)}x"

    def secret(self):
        return self.name(SECRET)

    def words_about(self, character, stem):
        """Make a label, which is a secret if the character is one who will never be revealed."""
        return self.secret() if SECRET in character.name else self.name(stem)

    def location(self, character):
        return self.pick(character.body.locations)

    def location_on(self, character, part):
        """Return the character's first location that is a `trunk`, a `head`, an `arm` or a `leg`, or else any."""
        locations = list(character.body.locations)
        return next((key for key in locations if self.game.anatomy.part_of(key) == part), locations[0])

    def place(self, location):
        """Give the options that say where a wound is and of what type, as far as the game has either."""
        where = ["--location", location] if self.game.anatomy else []
        types = self.game.harm.types
        return [*where, "--type", self.pick(types)] if len(types) > 1 else where

    def points(self, value):
        """Give the correction of a character's points, or none in a game that has no points."""
        return [f"points={value}"] if self.game.sheet.has_points else []

    def limb(self, character):
        limbs = [key for key in character.body.locations if self.game.anatomy.part_of(key) not in ("head", "trunk")]
        return self.pick(limbs)

    def value(self, field):
        if field.kind in ("choice", "choices"):
            return self.pick(field.choices)
        if field.key in TEXTS:
            return TEXTS[field.key]
        if field.kind == "flag":
            return "yes"
        low, high = NUMBERS.get(field.key, (1, 6))
        if field.kind == "numbers":
            return "/".join([str(max(low, field.minimum))] * field.count)
        lowest = 0 if field.kind == "text" else field.minimum
        return min(max(self.random.randint(low, high), lowest), field.maximum)

    def options(self, fields, *always):
        """Give the required fields and those that are named a value, and a few of the others too."""
        chosen = [field for field in fields if field.required or field.key in always or self.chance(0.1)]
        return [f"--set={field.key}={self.value(field)}" for field in chosen]

    def sheet(self):
        """Make the values of a sheet whose owner fails about as often as they succeed."""
        skill = 60 if self.game.sheet.test_rule(50).die.highest == 100 else 7
        required = {field.key: self.value(field) for field in self.game.sheet.fields if field.required}
        numbers = [field for field in self.game.sheet.fields if field.is_figure]
        attributes = {field.key: min(skill, field.maximum) for field in numbers}
        tested = {key: value for key, value in attributes.items() if key in self.game.sheet.test_keys}
        values = dict.fromkeys(SKILLS, skill) | tested | required
        if "points" in attributes:
            values["points"] = self.random.randint(8, 30)
        if len(self.game.anatomy.bodies) > 1 and self.chance(0.25):
            values["body"] = self.pick(self.game.anatomy.bodies)
        return values

    def add(self, name, *options, **values):
        """Add an armed character, and return them."""
        values = self.sheet() | values
        if not any(field.key == "points" for field in self.game.sheet.fields):
            values.pop("points", None)
        for field in self.game.sheet.fields:
            if field.kind == "number" and field.key in values:
                values[field.key] = min(values[field.key], field.maximum)
        if len(self.game.anatomy.bodies) == 1:
            values.pop("body", None)
        pairs = [f"{key}={value}" for key, value in values.items()]
        self.run("add", name, *pairs, "--secret", self.secret(), *options)
        for weapon in list(self.game.tables.catalogue.weapons)[:3]:
            self.run("weapon", name, weapon)
        return self.campaign.views.character(name)

    def newcomer(self, **values):
        """Add a player character, a visible NPC or a hidden NPC."""
        stem, options = self.pick([("Éloïse", []), ("Guard", ["--npc"]), (SECRET, ["--npc", "--hidden"])])
        return self.add(self.name(stem), *options, **values)


class NothingToPick(Exception):
    """A move needs something that the campaign does not have at the moment."""


def ref(character):
    return f"@{character.id}"
