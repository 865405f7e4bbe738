"""The dice of one action, which are either rolled from the campaign's seed or rolled by people and typed in."""

import hashlib
import re
import secrets
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import accumulate
from typing import Literal, TypeVar

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.dice import Die, Pool, Roll
from sequelae.rules.questions import (
    Answers,
    DecisionNeeded,
    FacesGiven,
)
from sequelae.rules.state import Character
from sequelae.rules.vocabulary import find_key
from sequelae.text import shortened
from sequelae.value import replace

T = TypeVar("T")
TypedRoll = int | tuple[int, ...]
"""What a person has typed for real dice. A tuple is one whole roll: every face, or else only the result."""


def parse_roll_value(text: str) -> int:
    """Parse one typed result. On percentile dice, `00` means 100."""
    text = text.strip()
    if not re.fullmatch(r"[0-9]{1,6}", text):
        raise Refused(_("A roll is a whole number, not “{text}”.").format(text=shortened(text)), field="roll")
    return 100 if text == "00" else int(text)


def parse_typed_roll(text: str) -> TypedRoll:
    """Parse what was typed for one roll: its result, or its faces with spaces or commas between them."""
    values = tuple(map(parse_roll_value, text.replace(",", " ").split() or [text]))
    return values[0] if len(values) == 1 else values


def parse_rolls(texts: Iterable[str], purposes: Mapping[str, str] | None = None) -> dict[str, list[TypedRoll | None]]:
    """Parse real dice written as `damage=6,2`. If `purposes` is given, each text must name one, in any language."""
    rolls: dict[str, list[TypedRoll | None]] = {}
    for text in texts:
        word, equals, values = text.partition("=")
        purpose = word if purposes is None else find_key(word, purposes)
        if purpose is None or not equals:
            message = _("“{text}” is not a roll. Write PURPOSE=VALUE, where the purpose is one of {purposes}.")
            raise Refused(message.format(text=shortened(text), purposes=", ".join(purposes or ())), field="roll")
        rolls.setdefault(purpose, []).extend(parse_roll_value(value) for value in values.split(","))
    return rolls


class Dice:
    """The dice of one action.

    A roll is a hash of the seed, the character, the purpose and a counter, so that what happens to one character
    changes nobody else's future. `salt` is how many times the GM has rerolled this action. With no seed, the dice
    are fresh entropy and move no counter.
    """

    def __init__(self, seed: int | None, answers: Answers | None = None, salt: int = 0) -> None:
        self._key = secrets.token_hex() if seed is None else f"{seed}/{salt}"
        self._own_counters: dict[str, int] | None = {} if seed is None else None
        self._answers = answers or Answers()
        self._used: Counter[str] = Counter()
        self._decided = 0
        self._typed: dict[str, list[Die]] = {}
        self._replayed: Counter[tuple[int, str]] = Counter()
        self._attack: tuple[str, dict[str, int], Collection[str]] | None = None
        self._made: Counter[tuple[int, str]] = Counter()
        self.players = self._answers.players
        """The ids of the characters whose players are being asked for their own rolls at present."""
        self.defences = dict(self._answers.defences)
        """The defence that is settled for each target so far, by character id, whether or not anyone was asked."""

    def again(self, answers: Answers) -> "Dice":
        """Return dice with the same seed and salt, for another action that has its own answers."""
        dice = Dice(0, answers)
        dice._key = self._key
        return dice

    @contextmanager
    def attack(self, number: int, purposes: Collection[str]) -> Iterator[None]:
        """Inside the `with` block, count rolls for these purposes per attack rather than per character.

        A hit then gets the same dice if it is undone and redone against another target.
        """
        self._attack = (f"attack {number}", {}, purposes)
        try:
            yield
        finally:
            self._attack = None

    @contextmanager
    def asking(self, players: frozenset[int]) -> Iterator[None]:
        """Ask only these characters' players for their own rolls, while inside the block."""
        before = self.players
        self.players = players
        try:
            yield
        finally:
            self.players = before

    def who_rolls(self, character: Character, purpose: str, owner: Character | None) -> Literal["player", "table", ""]:
        """Return who must be asked for the next roll about a character: `player`, `table`, or an empty string for
        nobody.

        `owner` is the character whose player would make the roll, if there is one.
        """
        answers = self._answers
        key = (character.id, purpose)
        if not (answers.ask_rolls or self.players) or self._replayed[key] < len(answers.earlier.get(key, ())):
            return ""
        if self._used[purpose] < len(answers.rolls.get(purpose, ())) or (*key, self._made[key]) in answers.set_aside:
            return ""
        return "player" if owner and owner.id in self.players else "table" if answers.ask_rolls else ""

    def who_chooses_defence(self, defender: Character) -> Literal["player", "table", ""]:
        """Return who must be asked for a character's defence: `player`, `table`, or an empty string for nobody."""
        if defender.id in self.defences:
            return ""
        if defender.id in self._answers.defenders:
            return "player"
        return "table" if self._answers.ask_rolls and self._answers.ask_decisions else ""

    def roll(self, character: Character, purpose: str, die: Die) -> tuple[int, tuple[int, ...], bool]:
        """Return the result of the next roll for that purpose, its faces as `Roll` has them, and if it was typed."""
        owner = character.dice_key
        counters = character.dice_counts if self._own_counters is None else self._own_counters
        if self._attack and purpose in self._attack[2]:
            owner, counters, _purposes = self._attack
        counters[purpose] = counters.get(purpose, 0) + 1

        key = (character.id, purpose)
        earlier = self._earlier(key) or self._answers.set_aside.get((*key, self._made[key]))
        self._made[key] += 1
        if earlier and earlier.dice == str(die):
            return earlier.value, earlier.faces, earlier.typed
        given = self._supplied(purpose, die)
        if isinstance(given, int):
            return given, (), True
        stream = f"{self._key}/{owner}/{purpose}/{counters[purpose]}"
        faces = given or tuple(_face(f"{stream}/{n}", die.sides) for n in range(die.count))
        return die.read(faces), faces if die.count > 1 else (), given is not None

    def _supplied(self, purpose: str, die: Die) -> int | tuple[int, ...] | None:
        """Return the total or the faces that were typed for the next roll of that purpose, or None."""
        faces = self._answers.faces
        index = self._used[purpose]
        left = self._answers.rolls.get(purpose, [])[index:]
        first = left[0] if left else None
        if isinstance(first, tuple):
            self._used[purpose] += 1
            if len(first) == 1:
                return first[0]
            if len(first) != die.count:
                raise _neither_total_nor_faces(purpose, die)
            return first
        numbers = [value for value in left[: die.count] if isinstance(value, int)]
        is_whole_pool = isinstance(die, Pool) and len(numbers) == die.count
        if is_whole_pool or (left and faces and purpose in faces):
            given = [value for value in numbers if 1 <= value <= die.sides]
            if len(given) < die.count:
                raise _neither_total_nor_faces(purpose, die)
            self._used[purpose] += die.count
            return tuple(given)
        self._used[purpose] += 1
        if first is None:
            return None
        if len(left) > 1 and not die.gives(first) and self._may_be_faces(purpose, [die]):
            raise FacesGiven(purpose)
        dice = self._typed.setdefault(purpose, [])
        dice.append(die)
        has_every_face = len(self._answers.rolls[purpose]) >= sum(typed.count for typed in dice)
        if has_every_face and not die.gives(first) and self._may_be_faces(purpose, dice):
            raise FacesGiven(purpose)  # In a sum such as 2d10 + d4, a face of the first dice was taken for their total.
        return first

    def _may_be_faces(self, purpose: str, dice: list[Die]) -> bool:
        if self._answers.faces is None or all(die.count == 1 for die in dice):
            return False
        sides = max(die.sides for die in dice)
        return all(isinstance(value, int) and 1 <= value <= sides for value in self._answers.rolls[purpose])

    def check_totals(self, *, time_passed: bool) -> None:
        """Check for leftover typed values, which may mean that the user typed individual dice rather than totals.

        Raise `FacesGiven` if the number of values matches the number of dice rolled. Otherwise refuse, unless
        `time_passed`: a wait can need fewer rolls than were typed, so leftover totals are allowed there.
        """
        for purpose in self.unused():
            dice = self._typed.get(purpose, [])
            if not self._may_be_faces(purpose, dice):
                continue
            given = len(self._answers.rolls[purpose])
            counts = list(accumulate(die.count for die in dice))
            if given in (counts[-1:] if time_passed else counts):
                raise FacesGiven(purpose)
            if not time_passed:
                raise _neither_total_nor_faces(purpose, max(dice, key=lambda die: die.count))

    def _earlier(self, key: tuple[int, str]) -> Roll | None:
        """Return the next of the rolls that a replayed action had the first time, or None if they are used up."""
        rolls = self._answers.earlier.get(key, ())
        if (index := self._replayed[key]) >= len(rolls):
            return None
        self._replayed[key] += 1
        return rolls[index]

    def decide(self, character: Character, prompt: str, topic: str = "") -> bool:
        """Return the GM's answer to a yes-or-no question. The answer is no when there is nobody to ask.

        If one action can ask different questions about a character, `topic` is the kind of event that a yes records.
        """
        if (character.id, topic) in self._answers.agreed:
            return True
        self._decided += 1
        if self._decided <= len(self._answers.decisions):
            return self._answers.decisions[self._decided - 1]
        if self._answers.ask_decisions:
            raise DecisionNeeded(prompt)
        return False

    def unused(self) -> dict[str, list[int]]:
        """Return the typed values that no roll has used, by purpose."""
        left = {
            purpose: [number for value in values[self._used[purpose] :] for number in _numbers_in(value)]
            for purpose, values in self._answers.rolls.items()
        }
        return {purpose: values for purpose, values in left.items() if values}


def _numbers_in(typed: TypedRoll | None) -> tuple[int, ...]:
    return (typed,) if isinstance(typed, int) else typed or ()


def _neither_total_nor_faces(purpose: str, die: Die) -> Refused:
    message = _("The “{purpose}” roll is {dice}: give its total, or each of its {count} faces.")
    return Refused(message.format(purpose=purpose, dice=die.words, count=die.count), field="roll")


def with_totals_or_faces(answers: Answers, act: Callable[[Answers], T]) -> T:
    """Call `act` with the answers. Call it again if some typed values turn out to be individual dice, not totals."""
    faces = frozenset[str]()
    while True:
        try:
            return act(replace(answers, faces=faces))
        except FacesGiven as given:
            faces |= {given.purpose}


def _face(stream: str, sides: int) -> int:
    # Stored campaigns owe their future dice to this formula: it must never change.
    return int.from_bytes(hashlib.blake2b(stream.encode(), digest_size=16).digest(), "big") % sides + 1
