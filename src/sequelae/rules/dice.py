"""Dice, which are either rolled from the campaign's seed or rolled by real people and typed in."""

import hashlib
import re
import secrets
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from typing import Literal, TypeVar

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.state import Character
from sequelae.rules.vocabulary import find_key
from sequelae.text import shortened
from sequelae.value import Value, replace

T = TypeVar("T")
TypedRoll = int | tuple[int, ...]
"""What a person has typed for real dice. A tuple is one whole roll: every face, or else only the result."""


class Die(Value):
    """A roll of `count` dice with `sides` faces each, added up."""

    count: int
    sides: int

    def __str__(self) -> str:
        return f"{self.count if self.count > 1 else ''}d{self.sides}"

    @property
    def words(self) -> str:
        """The dice as a reader is told to roll them."""
        return str(self)

    def read(self, faces: Iterable[int]) -> int:
        """Return the result that these faces make."""
        return sum(faces)

    @property
    def lowest(self) -> int:
        return self.count

    @property
    def highest(self) -> int:
        return self.count * self.sides

    @classmethod
    @lru_cache(maxsize=256)
    def parse(cls, text: str) -> "Die":
        """Parse text such as `d6` or `2d5`, or raise `ValueError`."""
        if text == str(D66):
            return D66
        if pool := re.fullmatch(r"([1-9][0-9]?)d([2-9]|[1-9][0-9]{1,2})k([hl])", text):
            return Pool(int(pool[1]), int(pool[2]), keeps_best=pool[3] == "h")
        found = re.fullmatch(r"([1-9][0-9]?)?d([1-9][0-9]{0,2}|1000)", text)
        if not found or found[2] == "1":
            raise ValueError(_("“{text}” is not dice such as d6 or 2d5").format(text=shortened(text)))
        return cls(int(found[1] or 1), int(found[2]))

    def gives(self, value: int) -> bool:
        """Return whether the value is a possible result."""
        return self.lowest <= value <= self.highest

    def check(self, value: int, label: str) -> None:
        """Refuse a typed value that is not a possible result. `label` names the purpose of the roll."""
        if not self.gives(value):
            message = _("The {purpose} roll is {dice}, which gives {low} to {high}, not {value}.")
            details = {"dice": self.words, "low": self.lowest, "high": self.highest, "value": value}
            raise Refused(message.format(purpose=_(label), **details), field="roll")

    def checked(self, typed: TypedRoll, label: str) -> TypedRoll:
        """Return what was typed for this one roll, or refuse it unless it is a possible result or every face."""
        if isinstance(typed, int):
            self.check(typed, label)
            # A pool's result is wrapped, so that it is never read as a face together with the next one.
            return (typed,) if isinstance(self, Pool) else typed
        if len(typed) == 1:
            return self.checked(typed[0], label)
        if len(typed) != self.count or not all(1 <= face <= self.sides for face in typed):
            message = _("The {purpose} roll is {dice}: give its result, or each die from 1 to {sides}.")
            raise Refused(message.format(purpose=_(label), dice=self.words, sides=self.sides), field="roll")
        return typed


class Pool(Die):
    """Several dice of which only the best counts, or only the worst. It is written `2d20kh` or `2d20kl`."""

    keeps_best: bool = True

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}k{'h' if self.keeps_best else 'l'}"

    @property
    def words(self) -> str:
        dice = Die(self.count, self.sides)
        if self.count == 1:
            return str(dice)
        form = _("{dice}, keep the best") if self.keeps_best else _("{dice}, keep the worst")
        return form.format(dice=dice)

    def read(self, faces: Iterable[int]) -> int:
        return max(faces) if self.keeps_best else min(faces)

    @property
    def lowest(self) -> int:
        return 1

    @property
    def highest(self) -> int:
        return self.sides


class _TensAndUnits(Die):
    """Two six-sided dice that are read as the tens and the units of a number."""

    lowest = 11
    highest = 66

    def __str__(self) -> str:
        return "D66"  # With a small letter, it is one die of 66 sides.

    def read(self, faces: Iterable[int]) -> int:
        tens, units = faces
        return 10 * tens + units

    def gives(self, value: int) -> bool:
        return all(1 <= face <= self.sides for face in divmod(value, 10))

    def check(self, value: int, label: str) -> None:
        if not self.gives(value):
            message = _("The {purpose} roll is D66, which gives two figures from 1 to 6, like 35, not {value}.")
            raise Refused(message.format(purpose=_(label), value=value), field="roll")


D6 = Die(1, 6)
D66 = _TensAndUnits(2, 6)
D100 = Die(1, 100)


class Roll(Value):
    """A roll that has been made, as the journal keeps it."""

    purpose: str
    dice: str
    value: int
    target: int | None = None
    """The number to roll at or under, if the roll is a test."""
    typed: bool = False
    """Whether a person rolled real dice and typed the value."""
    over: bool = False
    """Whether the roll must be at or over the target, instead of at or under it."""
    faces: tuple[int, ...] = ()
    """What each of several dice showed. It is empty for a single die, and if only the result was typed."""

    @property
    def passes(self) -> bool:
        return self.target is not None and (self.value >= self.target if self.over else self.value <= self.target)


class Test(Value):
    """The result of a roll against a chance. A `special` result is an unusually good or bad one."""

    roll: Roll
    special: bool = False

    @property
    def success(self) -> bool:
        return self.roll.passes

    @property
    def level(self) -> int:
        """The result as a number, from 0 for a special failure to 3 for a special success."""
        return 2 + self.special if self.success else 1 - self.special

    def beats(self, other: "Test") -> bool:
        """Return whether this test wins against another. It must succeed, and between equals the higher die wins."""
        return self.success and (self.level, self.roll.value) > (other.level, other.roll.value)


class TestRule(Value):
    """The die and the target with which a game tests a given chance."""

    die: Die
    target: int
    over: bool = False
    specials: Collection[int] = ()
    """The rolls that make a success or a failure special."""

    def with_natural_results(self, *, succeeding: int = 0, failing: int = 0) -> "TestRule":
        """Return the rule under which so many of the best results always succeed, and of the worst always fail."""
        die = self.die
        if self.over:
            easiest = die.lowest + failing
            hardest = die.highest + 1 - succeeding
            return replace(self, target=min(max(self.target, easiest), hardest))
        hardest = die.lowest - 1 + succeeding
        easiest = die.highest - failing
        return replace(self, target=min(max(self.target, hardest), easiest))

    def judge(self, roll: Roll) -> Test:
        return Test(roll, roll.value in self.specials)


@dataclass
class Answers:
    """The real dice and decisions given so far. An action that needs more raises a `Question`, and is run again."""

    rolls: dict[str, list[TypedRoll | None]] = field(default_factory=dict)
    """The typed results for each purpose, in order. None leaves that one roll to the app."""
    decisions: list[bool] = field(default_factory=list)
    """The GM's answers to yes-or-no questions, in the order in which they are asked."""
    ask_rolls: bool = False
    ask_decisions: bool = False
    earlier: dict[tuple[int, str], list[Roll]] = field(default_factory=dict)
    """The rolls that a replayed action had the first time, by character id and purpose."""
    set_aside: dict[tuple[int, str, int], Roll] = field(default_factory=dict)
    """The app's rolls that came after a die that was stepped back. Each stands if the action comes to it again.

    The key is the character's id, the purpose, and the number of earlier rolls with that character and purpose.
    """
    agreed: frozenset[tuple[int, str]] = frozenset()
    """The character's id and the topic of each yes that the GM gave when a replayed action was first performed."""
    players: frozenset[int] = frozenset()
    """The ids of the characters whose players roll their own dice."""
    defences: dict[int, str] = field(default_factory=dict)
    """The defence that has been chosen for each target of an attack, by character id."""
    defenders: frozenset[int] = frozenset()
    """The ids of the characters whose players choose their defence, whoever rolls the dice."""
    faces: frozenset[str] | None = None
    """The roll purposes whose typed values are individual dice rather than totals. None allows only totals."""


@dataclass
class FacesGiven(Exception):
    """Raised when the typed values for a roll turn out to be individual dice rather than totals.

    The action is then run again, reading the values as individual dice.
    """

    purpose: str


class Question(Exception):
    """Raised when an action needs a die or a decision from a person. Nothing has been saved."""


@dataclass
class RollNeeded(Question):
    """A request for the person who is performing the action to roll real dice."""

    purpose: str
    label: str
    """The name of the purpose, as a message to translate."""
    die: Die
    name: str
    """The name of the character whom the roll is about."""
    target: int | None
    over: bool
    roller_id: int
    roller: str
    """The name of the character who rolls, such as the attacker for a hit or the helper for aid."""
    story: list[str]
    """What the earlier dice of the action have decided, such as `right arm`."""


@dataclass
class PlayerRollNeeded(Question):
    """A request for a player to roll their own dice later. It is stored, so its fields are permanent."""

    purpose: str
    dice: str
    about: int
    """The id of the character whom the roll is about."""
    roller: int
    """The id of the character whose player rolls."""
    target: int | None
    over: bool
    risk: bool
    """Whether meeting the target number is bad for the character, as in a roll for death."""
    deadly: bool = False
    """Whether the character could die of this roll, or of the rolls that it leads to."""


class DefenceOffer(Value):
    """A defence that a target may choose. A request stores it, so its fields are permanent."""

    defence: str
    chance: float | None
    """The chance that its roll succeeds, or None for the choice not to defend."""


@dataclass
class DefenceNeeded(Question):
    """A request to choose how a target defends against an attack that has hit."""

    defender: int
    name: str
    """The name of the defender."""
    offers: tuple[DefenceOffer, ...]
    """The possible choices. The first is the default."""
    die: Die
    """The die with which a defence is rolled."""
    of_player: bool
    """Whether the defender's player is asked, through a request. Otherwise the GM is asked at once."""
    story: str
    """Who has hit and with what, in words that are for the GM only."""


@dataclass
class DecisionNeeded(Question):
    """A yes-or-no question for the GM."""

    prompt: str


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
