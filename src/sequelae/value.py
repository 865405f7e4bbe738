"""The base of plain data that is never changed once made."""

from dataclasses import Field, dataclass, fields
from operator import attrgetter
from typing import Any, ClassVar, dataclass_transform


@dataclass_transform(frozen_default=True)
class Value:
    """Each subclass is a dataclass, which mypy holds frozen.

    `@dataclass(frozen=True)` compiles six methods for each class, at every start. Here they share all but `__init__`.
    """

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]
    _compared: ClassVar["attrgetter[Any]"]

    def __init_subclass__(cls, *, kw_only: bool = False) -> None:
        super().__init_subclass__()
        dataclass(eq=False, repr=False, kw_only=kw_only)(cls)
        cls._compared = attrgetter("__class__", *(field.name for field in fields(cls) if field.compare))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Value) and bool(self._compared(self) == other._compared(other))

    def __hash__(self) -> int:
        return hash(self._compared(self))

    def __repr__(self) -> str:
        shown = (f"{field.name}={getattr(self, field.name)!r}" for field in fields(self) if field.repr)
        return f"{type(self).__name__}({', '.join(shown)})"
