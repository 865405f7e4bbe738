"""The base class of plain data that cannot be changed once it is made."""

import dataclasses
from typing import TYPE_CHECKING, dataclass_transform

import msgspec

__all__ = ["Value", "replace"]


@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class Value(msgspec.Struct, frozen=True):
    """A frozen record. A subclass lists its fields as a dataclass does, and `replace` makes a changed copy.

    These classes cost far less to define than frozen dataclasses, and the program defines hundreds at every start.
    """


if TYPE_CHECKING:
    # mypy checks the names and types of the fields only in calls to this very function.
    from dataclasses import replace
else:

    def replace(original, /, **changes):
        """Return a copy of a value or of a dataclass, with the given fields replaced."""
        if isinstance(original, msgspec.Struct):
            return msgspec.structs.replace(original, **changes)
        return dataclasses.replace(original, **changes)
