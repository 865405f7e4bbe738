"""The working copy that one action changes, with its dice and the events so far."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from sequelae.rules.dice import Dice, Die, Roll
from sequelae.rules.events import Audience, Event
from sequelae.rules.state import Character, World, Wound

if TYPE_CHECKING:
    from sequelae.rules.game import AnyGame


@dataclass
class RulesContext:
    world: World
    game: "AnyGame"
    dice: Dice
    last_ids: Counter[str] = field(default_factory=Counter)
    """The highest id ever given, by table."""
    events: list[Event] = field(default_factory=list)

    @property
    def now(self) -> int:
        return self.world.clock

    def new_id(self, table: str) -> int:
        self.last_ids[table] += 1
        return self.last_ids[table]

    def roll(self, character: Character, purpose: str, die: Die, target: int | None = None) -> Roll:
        return self.dice.roll(character, purpose, die, target)

    def record(
        self,
        kind: str,
        character: Character | None = None,
        wound: Wound | None = None,
        /,
        *,
        rolls: Iterable[Roll | None] = (),
        rule: str | None = None,
        secret: bool = False,
        **data: Any,
    ) -> None:
        """Add an event. `rule` is the key, in the tables, of the rule behind it."""
        audience: Audience = "all"
        if secret or (character and character.hidden):
            audience = "gm"
        elif character and character.npc:
            audience = "npc"
        if wound:
            data = {"location": wound.location, "type": wound.type} | data
        event = Event(
            kind=kind,
            at=self.now,
            character=character.id if character else None,
            name=character.name if character else "",
            wound=wound.number if wound else None,
            data=data,
            rolls=tuple(roll for roll in rolls if roll),
            origin=self.game.origin(rule) if rule else None,
            audience=audience,
        )
        self.events.append(event)

    def move_last_event(self, index: int, at: int | None = None) -> None:
        """Put a headline, which could only be written last, before the events that it sums up."""
        event = self.events.pop()
        self.events.insert(index, event if at is None else replace(event, at=at))
