"""A whole third game in one file: a blow costs its force less armour, and 3 or more leaves a gash."""

from dataclasses import dataclass

from sequelae.rules import aid, registry, vitals, wounds
from sequelae.rules.clock import DAY, HOUR
from sequelae.rules.dice import D6
from sequelae.rules.events import Wording, Writers
from sequelae.rules.fields import SKILL, Field
from sequelae.rules.game import Game, Outlook, Test
from sequelae.rules.state import Wound
from sequelae.rules.tables import CoreTables, Positive

writers = Writers()


@writers.of("knock")
def _knock(event, game):
    return Wording(f"{event.name} loses {event['loss']} grit", tone="bad")


@writers.of("bandage")
def _bandage(event, game):
    return Wording(f"The bandage on {event.name} {'holds' if event['success'] else 'slips'}")


@dataclass(kw_only=True)
class Gash(Wound):
    depth: int


class TinyTables(CoreTables):
    gash_from: Positive


class Tiny(Game[Gash, TinyTables]):
    """An open gash costs 1 grit an hour. Bandaged on a d6, it heals in a day for each point of depth."""

    id = "tiny"
    title = "Tiny"
    address = "example.org/tiny"
    tables_type = TinyTables
    wound_type = Gash
    writers = writers

    points_label = "Grit"
    armour_columns = {"hide": "hide", "wood": "wood", "iron": "iron"}  # noqa: RUF012
    care_levels = {"camp": "in camp"}  # noqa: RUF012
    aid_skill = "first_aid"
    sheet_fields = (Field("points", "number", "Grit", required=True, minimum=1),)
    vital_keys = ("points",)
    weapon_fields = (Field("force", "number", "Force", required=True),)
    aid_fields = (SKILL,)
    dies_without_points = True

    @classmethod
    def shipped_tables(cls):
        return super().shipped_tables() | {"gash_from": 3}

    def wound_fields(self):
        return (Field("depth", "number", "Depth", required=True, minimum=1),)

    def wound_penalty(self, wound):
        return -1

    def urgency(self, wound):
        return wound.depth

    def outlook(self, character, wound):
        return Outlook(f"depth {wound.depth}", {"unstable": "bleeds", "stable": "heals"}.get(wound.state, ""))

    def test(self, context, character, purpose, chance):
        roll = context.roll(character, purpose, D6, chance)
        return Test(roll, roll.value <= chance)

    def hit(self, context, target, blow):
        self._hurt(context, target, blow.options["force"], blow.location, "slashing")

    def fall(self, context, target, metres, location):
        self._hurt(context, target, metres, location, "blunt")

    def strike(self, context, target, exposure):
        self._lose(context, target, 1)

    def _hurt(self, context, target, force, chosen, damage_type):
        location, where = wounds.locate(context, target, chosen)
        loss = max(0, force - self.protection(target, location, "hide").total)
        if loss >= self.tables.gash_from:
            self.enter_wound(context, target, {"location": location, "type": damage_type}, {"depth": loss})
        self._lose(context, target, loss, where)

    def _lose(self, context, target, loss, roll=None):
        target.points = max(0, target.points - loss)
        context.record("knock", target, rolls=[roll], loss=loss)
        if not target.points:
            vitals.kill(context, target, "points")

    def explain_hit(self, target, blow):
        return [f"{blow.options['force']} - hide"]

    def explain_weapon(self, options):
        return f"force {options['force']}"

    def enter_wound(self, context, character, common, options):
        return wounds.add_wound(context, character, Gash, "serious", due_at=context.now + HOUR, **common, **options)

    def amend_wound(self, context, character, wound, state, options):
        wound.depth = options["depth"]
        if state == "unstable":
            wound.due_at = context.now + HOUR

    def base_risk(self, wound):
        return None

    def healing_period(self, character, wound):
        return wound.depth * DAY

    def resolve_wound(self, context, character, wound):
        if wound.state == "stable":
            wounds.heal(context, character, wound)
        else:
            wound.due_at = context.now + HOUR
            self._lose(context, character, 1)

    def danger(self, context, character, at):
        due = [item for item in (*character.exposures, *self.wounds(character, "unstable")) if item.due_at == at]
        return "the last of their grit" if len(due) >= character.points else None

    def recovery(self, character):
        return 1

    def aid_terms(self, context, wound, medic):
        return aid.skill_terms(context, medic, self.aid_skill)

    def aid(self, context, patient, wound, medic):
        test = self.test(context, patient, "aid", sum(value for _key, value in self.aid_terms(context, wound, medic)))
        context.record("bandage", patient, wound, rolls=[test.roll], success=test.success)
        if test.success:
            wounds.stabilise(context, patient, wound, None)


def install(monkeypatch):
    """Make the game playable for the length of one test."""
    monkeypatch.setitem(registry.games(), Tiny.id, Tiny)
