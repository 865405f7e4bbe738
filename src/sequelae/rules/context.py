"""The working copy that one action changes, with its dice and the events so far."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic

from sequelae.rules.dice import Die, Roll, Test, TestRule
from sequelae.rules.events import Audience, Doer, Event
from sequelae.rules.questions import PlayerRollNeeded, RollNeeded
from sequelae.rules.rolling import Dice
from sequelae.rules.state import Character, Dealer, Wound
from sequelae.rules.type_variables import T, W
from sequelae.rules.world import World
from sequelae.value import replace

if TYPE_CHECKING:
    from sequelae.rules.game import Game


_GMS_PURPOSES = ("complication", "sequela")
"""The kinds of roll that the GM always makes, even though they have a target number as a player's rolls do."""
_OWN_PURPOSES = ("initiative",)
"""The kinds of roll that a character's player makes in every game, even though they have no target number."""
_ROUTINE_PURPOSES = ("remedy", "surgery")
"""The kinds of roll, apart from those of passing time, for which nobody waits when the action is routine."""


def dealer_of(character: Character | None) -> Dealer | None:
    """Return the record that a harm keeps of the character who causes it now."""
    return Dealer(character.id, character.hidden) if character else None


@dataclass
class RulesContext(Generic[W, T]):
    """What one action works on: a copy of the world, the game, the dice and the events so far."""

    world: World
    game: "Game[W, T]"
    dice: Dice
    last_ids: Counter[str] = field(default_factory=Counter)
    """The highest id that was ever given, by database table."""
    events: list[Event] = field(default_factory=list)
    rolled: list[tuple[int, Roll]] = field(default_factory=list, init=False)
    """Every roll so far, with the id of the character whom it was about."""
    is_routine: bool = field(default=False, init=False)
    """Whether the players may be away, so that the app rolls for their recovery unless a life hangs on the die."""
    dealer: Dealer | None = field(default=None, init=False)
    """Who is behind the harm that is being resolved, if anyone."""
    _attacker: Character | None = field(default=None, init=False)
    _story: dict[int, list[str]] = field(default_factory=dict, init=False)

    @property
    def now(self) -> int:
        return self.world.clock

    @property
    def sees_everyone(self) -> bool:
        """Return whether the world holds the hidden characters too. Without them, the order of turns is incomplete."""
        return True

    def wound(self, character: Character, number: int) -> W:
        """Return a character's wound by its number, whether or not it has healed."""
        return self.game.wounds.numbered(character, number)

    def every_wound(self, character: Character) -> list[Wound]:
        """Return all of a character's wounds, including healed ones that are not loaded."""
        return character.wounds

    def new_id(self, table: str) -> int:
        self.last_ids[table] += 1
        return self.last_ids[table]

    def roll(
        self,
        character: Character,
        purpose: str,
        die: Die,
        target: int | None = None,
        *,
        over: bool = False,
        by: Character | None = None,
        test: bool = False,
    ) -> Roll:
        """Make a roll that concerns a character, or raise a `Question` if a person must roll real dice.

        `by` is the character who makes the roll, if that is someone else.
        """
        label = self.game.words.purpose(purpose)
        if purpose in self.game.harm.roll_purposes:
            owner = by or self._attacker
        else:
            is_test = target is not None and purpose not in _GMS_PURPOSES
            is_own = is_test or purpose in (*_OWN_PURPOSES, *self.game.sheet.own_rolls)
            owner = (by or character) if is_own else None
        roller = owner or by or character
        asked = self.dice.who_rolls(
            character, purpose, None if self.is_routine and purpose in _ROUTINE_PURPOSES else owner
        )
        if asked == "player":
            risk = target is not None and not test
            raise PlayerRollNeeded(purpose, str(die), character.id, roller.id, target, over, risk, purpose == "death")
        if asked:
            story = self._story.get(character.id, [])
            raise RollNeeded(purpose, label, die, character.name, target, over, roller.id, roller.name, story)
        value, faces, typed = self.dice.roll(character, purpose, die)
        die.check(value, label)
        self.rolled.append((character.id, roll := Roll(purpose, str(die), value, target, typed, over, faces)))
        return roll

    def rule_for(self, chance: int | TestRule) -> TestRule:
        """Return the game's rule for testing a chance. A rule is returned as it is."""
        return chance if isinstance(chance, TestRule) else self.game.sheet.test_rule(chance)

    def test(self, character: Character, purpose: str, chance: int | TestRule, *, by: Character | None = None) -> Test:
        """Roll against a chance, by the game's rule for tests, or else by the rule that is given."""
        rule = self.rule_for(chance)
        return rule.judge(self.roll(character, purpose, rule.die, rule.target, over=rule.over, by=by, test=True))

    @contextmanager
    def attack_by(self, attacker: Character | None) -> Iterator[None]:
        """Treat everything inside the `with` block as one hit by that attacker, with its own counters of dice rolls."""
        self.world.attacks += 1
        self._attacker = attacker
        try:
            with self.dice.attack(self.world.attacks, self.game.harm.roll_purposes), self.harm_by(dealer_of(attacker)):
                yield
        finally:
            self._attacker = None

    @contextmanager
    def harm_by(self, dealer: Dealer | None) -> Iterator[None]:
        """Attribute to a dealer every wound, crisis and death inside the `with` block."""
        earlier = self.dealer
        self.dealer = dealer
        try:
            yield
        finally:
            self.dealer = earlier

    def character_with_id(self, character_id: int) -> Character | None:
        """Return the character who has an id, or None if there is none."""
        return self.world.characters.get(character_id)

    def narrate(self, character: Character, words: str, *, afresh: bool = False) -> None:
        """Add text to the prompt that asks for the next real die about a character.

        `afresh` clears the earlier text.
        """
        self._story[character.id] = [*([] if afresh else self._story.get(character.id, [])), words]

    def end_narration(self, character: Character) -> None:
        """Clear the text of the prompt about a character, so that it does not go with a later die."""
        self._story.pop(character.id, None)

    def record(
        self,
        event: Event,
        character: Character | None = None,
        wound: Wound | None = None,
        /,
        *,
        by: Character | None = None,
        rolls: Iterable[Roll | None] = (),
        rule: str | None = None,
        term_origins: Mapping[str, str] | None = None,
        secret: bool = False,
    ) -> None:
        """Add an event about a character and one of their wounds.

        `by` is who dealt the blow or gave the care, and `rule` is the key, in the tables, of the rule behind the event.
        `term_origins` gives the origin of single terms or rolls of its arithmetic, by name. The event keeps those that
        are neither printed nor of its own origin, so that each can be marked where it stands.
        """
        origin = self.game.origin(rule) if rule else None
        marks = {term: mark for term, mark in (term_origins or {}).items() if mark not in (origin, "printed", "file")}
        audience: Audience = "all"
        if secret or (character and character.hidden):
            audience = "gm"
        elif character and character.npc:
            audience = "npc"
        if wound:
            event = replace(event, location=event.location or wound.location, type=event.type or wound.type)
        if character and by and event.group == "hits" and self.world.fight_started_at is not None:
            event = replace(event, side=character.side, by_side=by.side)
        event = replace(
            event,
            at=self.now,
            character=character.id if character else None,
            name=character.name if character else "",
            wound=wound.number if wound else None,
            by=Doer.of(by),
            term_origins=marks or None,
            rolls=tuple(roll for roll in rolls if roll),
            rule_origin=origin,
            audience=audience,
        )
        self.events.append(event)

    def move_last_event(self, index: int, at: int | None = None) -> None:
        """Move the most recent event to position `index`, and change its time to `at` if that is given.

        This lets a summary event, which is recorded last, appear before the events that it summarises.
        """
        event = self.events.pop()
        self.events.insert(index, event if at is None else replace(event, at=at))
