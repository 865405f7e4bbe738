"""A whole game in one file, unlike both of ours: wyverns, one armour number, d20 rolled high, and venom."""

from dataclasses import dataclass
from functools import cache

from sequelae.cli.parser import tree
from sequelae.rules import aid, limbs, registry, skills, vitals, wounds
from sequelae.rules.clock import DAY, HOUR
from sequelae.rules.damage import DamageType, Lingering
from sequelae.rules.dice import D6, Die, TestRule
from sequelae.rules.events import Attempt, Event, PartyOnly, Wording
from sequelae.rules.fields import SKILL, FlagField, NumberField
from sequelae.rules.game import Game
from sequelae.rules.odds import HitOdds, locations
from sequelae.rules.parts.aid import FirstAid
from sequelae.rules.parts.armour import Armour
from sequelae.rules.parts.care import Nursing
from sequelae.rules.parts.combat import Combat
from sequelae.rules.parts.harm import Harm
from sequelae.rules.parts.hazards import Exposures, Falls
from sequelae.rules.parts.odds import Odds
from sequelae.rules.parts.sheet import Sheet
from sequelae.rules.parts.turns import TurnOrder
from sequelae.rules.parts.words import Words
from sequelae.rules.parts.wounds import Outlook, Wounds
from sequelae.rules.raw_tables import merged
from sequelae.rules.state import Wound
from sequelae.rules.tables import CoreTables, Positive
from sequelae.rules.terms import total

DAMAGE_TYPES = {
    "rending": DamageType("rending"),
    "poison": DamageType("poison", lingers=Lingering("envenomed", "suck it out")),
}
TABLES = {
    "gash_from": 3,
    "usual_body": "wyvern",
    "bodies": {
        "wyvern": {"name": "wyvern", "dice": "d6", "locations": {"maw": [1, 1], "wing": [2, 4], "belly": [5, 6]}}
    },
    "anatomy": {
        "maw": {"name": "maw", "part": "head"},
        "wing": {"name": {"en": "wing", "fr": "aile"}, "part": "arm"},
        "belly": {"name": "belly", "part": "trunk"},
    },
}


class Mauled(Event):
    kind = "knock"
    group = "hits"
    shown = "of anyone"

    loss: PartyOnly[int]

    def describe(self, game):
        return Wording(f"{self.name} is mauled", f"{self.loss} grit", tone="bad")


class Bandaged(Attempt):
    kind = "bandage"
    group = "care"
    shown = "of the party"
    told = "never"

    def describe(self, game):
        return Wording(f"The bandage on {self.name} {'holds' if self.success else 'slips'}")


class Omen(Event):
    kind = "omen"

    def describe(self, game):
        return Wording(f"The stars frown on {self.name}")


@dataclass(kw_only=True)
class Gash(Wound):
    depth: int


class TinyTables(CoreTables):
    gash_from: Positive


class Brawl(Combat):
    defences = {"dodge": "swerve"}  # noqa: RUF012

    def family(self, weapon):
        return "talons"

    def dodge_terms(self, defender):
        return skills.own_terms(self.game, defender, "talons")


class TinyWords(Words):
    points = "Grit"
    purposes = {"dodge": "last-second dodge"}  # noqa: RUF012
    rule_names = {"gash_from": "loss that leaves a gash"}  # noqa: RUF012


class TinySheet(Sheet):
    fields = (NumberField("points", "Grit", required=True, minimum=1),)
    vital_keys = ("points",)
    dies_without_points = True

    def test_rule(self, chance):
        return TestRule(Die(1, 20), 15 - chance, over=True)


class TinyArmour(Armour):
    columns = {"hide": "hide"}  # noqa: RUF012


class TinyHarm(Harm):
    types = DAMAGE_TYPES
    weapon_fields = (NumberField("force", "Force", required=True), FlagField("venom", "Venom"))

    def hit(self, context, target, blow):
        damage_type = "poison" if blow.options.get("venom") else "rending"
        self.game._hurt(context, target, blow.options["force"], blow.location, damage_type)

    def explain_hit(self, target, blow):
        return [f"{blow.options['force']} - hide"]

    def explain_weapon(self, options):
        return f"force {options['force']}"


class TinyFalls(Falls):
    def resolve(self, context, target, metres, location):
        roll = context.roll(target, "dodge", D6)
        context.record(Omen(), target, rolls=[roll])
        self.game._hurt(context, target, metres - roll.value, location, "rending")


class TinyExposures(Exposures):
    def strike(self, context, target, exposure):
        self.game._lose(context, target, 1)


class TinyWounds(Wounds):
    def fields(self):
        return (NumberField("depth", "Depth", required=True, minimum=1),)

    def penalty(self, wound):
        return -1

    def urgency(self, wound):
        return wound.depth

    def outlook(self, character, wound):
        return Outlook(f"depth {wound.depth}", {"unstable": "bleeds", "stable": "heals"}.get(wound.state, ""))

    def enter(self, context, character, common, options):
        basics = wounds.next_wound(context, character, "serious")
        wound = Gash(due_at=context.now + HOUR, **basics, **common, **options)
        character.wounds.append(wound)
        return wound

    def amend(self, context, character, wound, state, options):
        wound.depth = options["depth"]
        if state == "unstable":
            wound.due_at = context.now + HOUR

    def base_risk(self, wound):
        return None

    def healing_period(self, character, wound):
        return wound.depth * DAY

    def resolve(self, context, character, wound):
        if wound.state == "stable":
            wounds.heal(context, character, wound)
        else:
            wound.due_at = context.now + HOUR
            self.game._lose(context, character, 1)

    def danger(self, context, character, at):
        due = [item for item in (*character.exposures, *self.of(character, "unstable")) if item.due_at == at]
        return "the last of their grit" if len(due) >= character.points else None


class TinyFirstAid(FirstAid):
    skill = "first_aid"
    fields = (SKILL, NumberField("medikit", "Herbs"))

    def terms(self, context, wound, medic):
        return [*aid.skill_terms(context, medic, self.skill), ("herbs", medic.options.get("medikit", 0))]

    def give(self, context, patient, wound, medic):
        test = context.test(patient, "aid", total(self.terms(context, wound, medic)))
        context.record(Bandaged(success=test.success), patient, wound, rolls=[test.roll])
        if test.success:
            wounds.stabilise(context, patient, wound, None)


class TinyNursing(Nursing):
    levels = {"camp": "in camp"}  # noqa: RUF012

    def recovery(self, character):
        return 1


class TinyOdds(Odds):
    def hit(self, target, blow):
        death = mean_loss = 0
        for location, chance in locations(self.game, target, blow.location):
            loss = max(0, blow.options["force"] - self.game.armour.protection(target, location, "hide").total)
            death += chance * (loss >= target.points)
            mean_loss += chance * loss
        return HitOdds(critical=0, death=float(death), mean_loss=float(mean_loss), knock_out=0)


class TinyTurnOrder(TurnOrder):
    pass


class Tiny(Game[Gash, TinyTables]):
    """A blow costs its force less hide, and 3 or more leaves a gash, which costs 1 grit an hour. Bandaged, it heals
    in a day for each point of depth. A test is d20 plus the skill, to reach 15."""

    id = "tiny"
    title = "Tiny"
    address = "example.org/tiny"
    event_types = (Mauled, Bandaged, Omen)
    parts = (
        TinyWords,
        TinySheet,
        TinyArmour,
        TinyHarm,
        TinyFalls,
        TinyExposures,
        TinyWounds,
        TinyFirstAid,
        TinyNursing,
        TinyTurnOrder,
        Brawl,
        TinyOdds,
    )

    @classmethod
    def shipped_tables(cls):
        return merged(super().shipped_tables(), TABLES)

    def _hurt(self, context, target, force, chosen, damage_type):
        location, where = wounds.locate(context, target, chosen)
        loss, wound = max(0, force - self.armour.protection(target, location, "hide").total), None
        if loss >= self.tables.gash_from and self.anatomy.is_artificial(target, location):
            limbs.break_prosthesis(context, target, location)
        elif loss >= self.tables.gash_from:
            wound = self.wounds.enter(context, target, {"location": location, "type": damage_type}, {"depth": loss})
        self._lose(context, target, loss, where, wound)

    def _lose(self, context, target, loss, roll=None, wound=None):
        target.points = max(0, target.points - loss)
        context.record(Mauled(loss), target, wound, rolls=[roll])
        if not target.points:
            vitals.kill(context, target, "points")


def install(monkeypatch):
    """Make the game playable for the length of one test."""
    monkeypatch.setitem(registry.games(), Tiny.id, Tiny)
    # The parser keeps the options of the games that there were when it was built.
    monkeypatch.setattr(tree, "_root", cache(tree._root.__wrapped__))
