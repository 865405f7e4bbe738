"""What a game is to the rules core: a name, rule tables, and the parts that it has. See `parts/`."""

import inspect
from pathlib import Path
from typing import ClassVar, Generic, get_args

from sequelae.rules.calendar import Calendar, read_calendar
from sequelae.rules.events import Event
from sequelae.rules.fields import Field
from sequelae.rules.parts import OptionalPart, Part, PartSlot
from sequelae.rules.parts.actions import GameAction
from sequelae.rules.parts.aid import FirstAid
from sequelae.rules.parts.anatomy import Anatomy
from sequelae.rules.parts.armour import Armour
from sequelae.rules.parts.care import Nursing
from sequelae.rules.parts.combat import Combat
from sequelae.rules.parts.crisis import Crisis
from sequelae.rules.parts.harm import Harm
from sequelae.rules.parts.hazards import Effort, Exposures, Falls, Holds
from sequelae.rules.parts.odds import Odds
from sequelae.rules.parts.sheet import Sheet
from sequelae.rules.parts.surgery import Surgery
from sequelae.rules.parts.turns import TurnOrder
from sequelae.rules.parts.words import Words
from sequelae.rules.parts.wounds import Wounds
from sequelae.rules.raw_tables import Data, leaves, list_at, merged, nested, read_tables, table_at
from sequelae.rules.tables import validated
from sequelae.rules.type_variables import T, W

FILE_PREFIX = "file:"
"""The start of the id of a game that comes from a file. The game's title follows it."""


class Game(Generic[W, T]):
    """One game's rules, bound to one campaign's tables.

    A game subclasses `Game[ItsWound, ItsTables]`, which sets its `wound_type` and its `tables_type`.
    """

    id: str
    title: str
    address: str
    credit: str = ""
    """A message that credits the source of an openly licensed game."""
    is_published: bool = True
    """Whether the attributes, damage types and grades are fixed in code. In a game file they are in the tables."""
    folder: Path | None = None
    """The folder that holds the game's TOML tables. By default, it is the folder of the game's class."""
    tables_type: type[T]
    wound_type: type[W]
    event_types: ClassVar[tuple[type[Event], ...]] = ()
    """The kinds of event that this game has besides those of every game."""
    parts: ClassVar[tuple[type[Part], ...]]
    """The game's subclass of each part that it has. Every game has a `Sheet`, a `Harm`, a `Wounds` and an `Odds`."""
    actions: ClassVar[tuple[type[GameAction], ...]] = ()
    """The actions that only this game has."""
    types_of_single_games: ClassVar[set[type[Event]]] = set()
    """The event classes that belong to one particular game, and so are not available in every game."""

    words: PartSlot[Words[W, T]] = PartSlot(Words)
    sheet: PartSlot[Sheet[W, T]] = PartSlot(Sheet)  # type: ignore[type-abstract]
    anatomy: PartSlot[Anatomy[W, T]] = PartSlot(Anatomy)
    armour: PartSlot[Armour[W, T]] = PartSlot(Armour)
    harm: PartSlot[Harm[W, T]] = PartSlot(Harm)  # type: ignore[type-abstract]
    falls: PartSlot[Falls[W, T]] = PartSlot(Falls)
    exposures: PartSlot[Exposures[W, T]] = PartSlot(Exposures)
    holds: PartSlot[Holds[W, T]] = PartSlot(Holds)
    effort: PartSlot[Effort[W, T]] = PartSlot(Effort)
    wounds: PartSlot[Wounds[W, T]] = PartSlot(Wounds)  # type: ignore[type-abstract]
    crisis: PartSlot[Crisis[W, T]] = PartSlot(Crisis)
    aid: PartSlot[FirstAid[W, T]] = PartSlot(FirstAid)
    care: PartSlot[Nursing[W, T]] = PartSlot(Nursing)
    surgery: PartSlot[Surgery[W, T]] = PartSlot(Surgery)
    turns: PartSlot[TurnOrder[W, T]] = PartSlot(TurnOrder)
    combat: PartSlot[Combat[W, T]] = PartSlot(Combat)
    odds: PartSlot[Odds[W, T]] = PartSlot(Odds)  # type: ignore[type-abstract]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        Game.types_of_single_games.update(cls.event_types)
        if Game in cls.__bases__:
            cls.wound_type, cls.tables_type = get_args(vars(cls)["__orig_bases__"][0])
            cls.folder = vars(cls).get("folder", Path(inspect.getfile(cls)).parent)

    def __init__(self, base: Data | None = None, overrides: Data | None = None) -> None:
        self.base = self.shipped_tables() if base is None else base
        self.overrides = overrides or {}
        self._changed = [key for key, _value in leaves(self.overrides)]
        self.tables: T = validated(
            self.tables_type, self.base, self.overrides, type(self).harm.types, list(type(self).armour.columns)
        )

    @classmethod
    def shipped_tables(cls) -> Data:
        """Return the game's tables as they come with the program, before any house rule.

        A type of damage that is like one of the shared types is added to that type's complications and sequelae.
        """
        tables = read_tables(cls.folder)
        models = {key: kind.afflicts_like or kind.like for key, kind in cls.harm.types.items()}
        widened: Data = {}
        for name in ("complications", "sequelae") if any(models.values()) else ():
            for key, row in table_at(tables, name).items():
                types = list_at(row, "types")
                widened[f"{name}.{key}.types"] = [*types, *(own for own, model in models.items() if model in types)]
        return merged(tables, nested(widened)) if widened else tables

    def origin(self, key: str) -> str:
        """Return where the rule under a dotted key comes from, as a key of `ORIGINS`."""
        if any(f"{changed}.".startswith(f"{key}.") for changed in self._changed):
            return "table"
        while key and key not in self.tables.origins:
            key = key.rpartition(".")[0]
        return self.tables.origins.get(key, "house")

    @property
    def calendar(self) -> Calendar:
        return read_calendar(self.tables.calendar.start, self.tables.calendar.months)

    @classmethod
    def wound_options(cls) -> tuple[Field, ...]:
        """Return the fields of a wound that any campaign may have. The command line needs them before it opens one."""
        return cls().wounds.fields()

    @property
    def treatment(self) -> bool:
        """Whether a patient can be treated at all, by first aid or by one of the game's own actions."""
        return bool(self.aid or self.actions)

    def has(self, part: OptionalPart | None) -> bool:
        """Return whether the game has the part of that name. Every game has what needs no part."""
        return part is None or bool(getattr(self, part))

    def require(self, name: OptionalPart | None) -> None:
        """Refuse if the game lacks the part of that name."""
        if name and not self.has(name):
            raise getattr(self, name).missing()
