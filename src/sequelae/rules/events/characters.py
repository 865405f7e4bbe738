"""The events of characters who come and go, of their tests, and of their gear."""

from typing import Annotated, Literal, Self

import msgspec

from sequelae.i18n import N_, _
from sequelae.rules.events import Attempt, Event, Mark, PartyOnly, Public, Tone, Wording
from sequelae.rules.events.conditions import UNNAMED, ConditionEvent, ConditionName, ConditionResisted
from sequelae.rules.events.harm import Died
from sequelae.rules.events.statements import Statement
from sequelae.rules.fields import Values
from sequelae.rules.game import Game
from sequelae.rules.state import Piece, Presence, Weapon
from sequelae.rules.terms import Terms
from sequelae.rules.wording.descriptions import (
    piece_text,
)
from sequelae.rules.wording.phrases import (
    joined,
    special_result,
    test_text,
    with_asides,
)
from sequelae.value import Value, replace


class CharacterAdded(Event):
    kind = "added"
    group = "fates"
    shown = "of anyone"

    npc: Public[bool]
    points: PartyOnly[int]

    def is_notable(self, tone: Tone) -> bool:
        return not self.npc

    def describe(self, game: Game) -> Wording:
        form = _("{name} enters the scene") if self.npc else _("{name} joins the party")
        return Wording(form.format(name=self.name))


OutReason = Literal["flees", "surrenders", "down"]


class PresenceChanged(Event):
    kind = "presence"
    group = "fates"
    shown = "of anyone"

    presence: Public[Presence]
    previous: Public[Presence | None] = None
    dead: Public[bool] = False
    reason: Public[OutReason | None] = None
    """Why the character is out of the fight, if the GM said."""

    def is_notable(self, tone: Tone) -> bool:
        return self.audience == "all" or self.presence == "out"

    def describe(self, game: Game) -> Wording:
        if self.reason:
            reasons = {"flees": _("{name} flees"), "surrenders": _("{name} surrenders"), "down": _("{name} is down")}
            return Wording(reasons[self.reason].format(name=self.name))
        if self.dead:
            gone = _("{name} is laid to rest") if self.audience == "all" else _("{name}'s body is left behind")
        else:
            gone = _("{name} retires") if self.audience == "all" else _("{name} leaves the scene")
        forms = {"in-play": _("{name} is back in play"), "out": _("{name} is out of the fight"), "retired": gone}
        return Wording(forms[self.presence].format(name=self.name))


class Revealed(Statement):
    kind = "revealed"
    group = "fates"
    shown = "of anyone"
    sentence = N_("{name} comes into sight")


class TemplateSaved(Statement):
    kind = "template"
    told = "never"
    sentence = N_("{name} is kept in the bestiary")

    npc: bool
    points: int


class TemplateRemoved(Statement):
    kind = "template-removed"
    told = "never"
    sentence = N_("{name} leaves the bestiary")


class Arrived(Event):
    kind = "arrived"
    group = "fates"
    shown = "of the party"

    campaign: Public[str] = msgspec.field(name="origin")
    """The title of the campaign that the character comes from."""

    def describe(self, game: Game) -> Wording:
        return Wording(_("{name} comes from another campaign, {title}").format(name=self.name, title=self.campaign))


class Carried(Event):
    """An event of another campaign, which came with a character as part of the story of a wound or a sequela."""

    kind = "carried"
    shown = "of the party"
    told = "never"

    campaign: Public[str] = msgspec.field(name="origin")
    event: Public[Event]
    """The original event. `secrecy.public_event` replaces it with its own public copy."""

    @property
    def retold(self) -> Event:
        return self.event

    def describe(self, game: Game) -> Wording:
        old = self.event.describe(game)
        return Wording(joined(old.text, self.campaign), old.details, old.tone)


class CarriedCondition(Carried):
    """An event of another campaign, which came with a character as part of the story of a condition."""

    kind = "carried-condition"
    group = "conditions"

    condition: Annotated[Public[ConditionName], Mark.INLINE]
    """The condition, with its beginning dated on this campaign's clock."""

    def redacted(self) -> Self:
        """Return a copy without the condition's name, if the event that is retold keeps it from players."""
        return replace(self, condition=UNNAMED) if condition_of(self.retold) in (None, UNNAMED) else self


def condition_of(event: Event) -> ConditionName | None:
    """Return the condition in whose story an event belongs, if there is one."""
    return event.condition if isinstance(event, ConditionEvent | ConditionResisted | CarriedCondition | Died) else None


class SkillTested(Attempt):
    kind = "test"
    shown = "of the party"
    told = "never"

    terms: Public[Terms]
    """The first term names the skill or the attribute."""

    def describe(self, game: Game) -> Wording:
        skill = game.sheet.label(self.terms[0][0])
        form = _("{name} passes a test of {skill}") if self.success else _("{name} fails a test of {skill}")
        text = with_asides(form.format(name=self.name, skill=skill), special_result(self, game))
        if result := game.sheet.test_result(self.rolls[0]):
            text = _("{name} rolls {skill}: {result}").format(name=self.name, skill=skill, result=result)
        return Wording(text, test_text(self.terms, self, game), "good" if self.success else "bad")


GearChange = Literal["added", "edited", "removed", "worn", "taken-off"]


class RecordedPiece(Value):
    """A piece of armour as it was at the time of an event."""

    name: str
    covers: list[str]
    protection: list[int]
    against: dict[str, int]
    worn: bool


class RecordedWeapon(Value):
    """A weapon as it was at the time of an event."""

    name: str
    options: Values


class GearChanged(Event):
    """A change to a character's gear or, if the event is about nobody, to the catalogue."""

    group = "gear"
    shown = "of the party"
    told = "never"

    change: Public[GearChange]

    @staticmethod
    def of(change: GearChange, item: Piece | Weapon) -> "GearChanged":
        if isinstance(item, Weapon):
            return WeaponChanged(change, RecordedWeapon(item.name, dict(item.options)))
        piece = RecordedPiece(item.name, list(item.covers), list(item.protection), dict(item.against), item.worn)
        return ArmourChanged(change, piece)

    def headline(self, item: str, *, worn: bool = False) -> str:
        if self.character is None:
            forms = {"removed": _("{item} leaves the catalogue"), "added": _("{item} joins the catalogue")}
            return forms.get(self.change, _("{item} changes in the catalogue")).format(item=item)
        forms = {
            "added": _("{name} puts on “{item}”") if worn else _("{name} gets “{item}”"),
            "worn": _("{name} puts on “{item}”"),
            "taken-off": _("{name} takes off “{item}”"),
            "edited": _("{name} alters “{item}”"),
            "removed": _("{name} parts with “{item}”"),
        }
        return forms[self.change].format(name=self.name, item=item)


class ArmourChanged(GearChanged):
    kind = "armour"

    item: Public[RecordedPiece]

    def describe(self, game: Game) -> Wording:
        return Wording(self.headline(self.item.name, worn=self.item.worn), piece_text(game, self.item))


class WeaponChanged(GearChanged):
    kind = "weapon"

    item: Public[RecordedWeapon]

    def describe(self, game: Game) -> Wording:
        return Wording(self.headline(self.item.name), game.harm.explain_weapon(self.item.options))
