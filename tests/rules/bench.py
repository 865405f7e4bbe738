"""A campaign in memory: the real actions on a real context, with no file behind them."""

from collections import Counter
from copy import deepcopy
from functools import cache

from sequelae.campaign import actions as a
from sequelae.campaign.access.viewer import GM
from sequelae.campaign.context import CampaignContext
from sequelae.errors import Refused
from sequelae.rules import scheduler
from sequelae.rules.questions import Answers
from sequelae.rules.registry import game_type
from sequelae.rules.rolling import Dice, parse_rolls
from sequelae.rules.world import World

MINUTE, HOUR, DAY = 60, 3600, 86400
LOCATIONS = ("head", "right-arm", "left-arm", "trunk", "right-leg", "left-leg")
DAMAGE_TYPES = ("slashing", "piercing", "blunt", "fire", "acid", "cold", "electric")


@cache
def shipped(rules):
    return game_type(rules)()


class _Everyone:
    """Stands in for the store's loader."""

    def __init__(self, world):
        self.character = world.characters.get
        self._characters = world.characters.values()
        self.note_count = lambda: len(world.kept_notes)
        self.session = {session.number: session for session in world.sessions}.get

    def absent(self, presence, ref=None):
        return [character for character in self._characters if character.presence == presence]

    def wounds(self, character, number=None):
        """All of them are there already."""

    def claim_dice_key(self, key):
        return all(character.dice_key != key for character in self._characters)


class Bench:
    def __init__(self, rules, switches=None, seed=1):
        self.game, self.world, self.seed = shipped(rules), World(title="Bench"), seed
        self.events, self.danger, self._ids = [], None, Counter()
        if switches:
            self.do(a.ChangeRules(switches))

    def do(self, action, rolls="", **answers):
        """Perform an action with real dice such as `damage=6,2 confirm=10`, all of which must be used."""
        world, dice = deepcopy(self.world), Dice(self.seed, Answers(parse_rolls(rolls.split()), **answers))
        context = CampaignContext(world, self.game, dice, self._ids.copy(), loader=_Everyone(world), viewer=GM)
        action.apply(context)
        scheduler.settle(context)
        assert dice.unused() == {}
        assert all(event.describe(context.game).text for event in context.events)
        self.world, self.game, self._ids = world, context.game, context.last_ids
        self.events, self.danger = context.events, context.danger
        return self

    def attempt(self, action):
        try:
            self.do(action)
        except Refused:
            return False
        return True

    def add(self, name, **values):
        return self.do(a.AddCharacter(name, values))

    def wait(self, seconds, rolls=""):
        """Through any danger."""
        return self.do(a.Advance(f"{seconds}s", risks=None), rolls)

    def set(self, name, **values):
        return self.do(a.CorrectCharacter(name, values, "set-up"))

    def __getitem__(self, name):
        return next(character for character in self.world.characters.values() if character.name == name)

    @property
    def ada(self):
        return self["Ada"]

    @property
    def wound(self):
        """Ada's first."""
        return self.ada.wounds[0]

    def due_in(self, number=1, name="Ada"):
        return self[name].wounds[number - 1].due_at - self.world.clock

    @property
    def kinds(self):
        return [event.kind for event in self.events]

    @property
    def purposes(self):
        return [roll.purpose for event in self.events for roll in event.rolls]

    def event(self, kind):
        return next(event for event in self.events if event.kind == kind)

    def target(self, purpose):
        """What the last action's first roll of that purpose had to be at or under."""
        return next(roll.target for event in self.events for roll in event.rolls if roll.purpose == purpose)


class Silicium(Bench):
    """Ada has Endurance 3 and 6 points, unless told otherwise."""

    def __init__(self, switches=None, **sheet):
        super().__init__("silicium", switches)
        self.add("Ada", **{"endurance": 3, "points": 6} | sheet)

    def add(self, name, **values):
        return super().add(name, **{"endurance": 3, "points": 6} | values)

    def hit(self, damage, rolls="", location="trunk", attack="firearm", name="Ada", by=None, **options):
        return self.do(a.Hit([name], {"damage": damage, "with": attack} | options, by, location=location), rolls)

    def critical(self, gravity, delay=6, name="Ada"):
        return self.do(a.EnterWound(name, "trunk", "piercing", {"gravity": gravity}), f"delay={delay}")

    def stable(self, gravity, kind="piercing", name="Ada", **more):
        return self.do(a.EnterWound(name, "trunk", kind, {"gravity": gravity}, state="stable", **more))

    def care(self, level, **options):
        return self.do(a.SetCare("Ada", level, options=options))

    def aid(self, rolls, **options):
        return self.do(a.GiveAid("Ada", options={"skill": 70} | options, wait=True), rolls)


class Fer(Bench):
    """Ada has vigour 10 and 50 points, unless told otherwise."""

    def __init__(self, switches=None, **sheet):
        super().__init__("fer-et-verbe", switches)
        self.add("Ada", **{"vigour": 10, "points": 50} | sheet)

    def hit(self, damage, kind="slashing", location="trunk", rolls="", **options):
        return self.do(a.Hit(["Ada"], {"damage": damage, "type": kind} | options, location=location), rolls)

    def enter(self, grade, kind="slashing", location="trunk", **more):
        return self.do(a.EnterWound("Ada", location, kind, {"grade": grade}, **more))

    def aid(self, rolls, **options):
        return self.do(a.GiveAid("Ada", options={"skill": 12} | options), rolls)

    def active(self):
        return self.do(a.SetCare("Ada", "active"))
