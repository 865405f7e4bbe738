"""The types of the columns that hold JSON."""

import msgspec
from pydantic import JsonValue
from sqlalchemy import JSON, Dialect, TypeDecorator

JsonObject = dict[str, JsonValue]


class Json(JSON):
    """A column of plain JSON, in which None is SQL's null."""

    def __init__(self) -> None:
        super().__init__(none_as_null=True)


class InvalidJson(ValueError):
    """A column holds JSON that does not have the shape of its struct."""


class StructJson(TypeDecorator[msgspec.Struct]):
    """A JSON column that holds a struct, which is validated when it is read.

    None is stored as SQL's null or, with `never_null`, as an empty object.
    """

    impl = Json
    cache_ok = True

    def __init__(self, struct: type[msgspec.Struct], never_null: bool = False) -> None:
        super().__init__()
        self.struct = struct
        self.never_null = never_null

    def process_bind_param(self, value: msgspec.Struct | None, dialect: Dialect) -> object:
        return {} if value is None and self.never_null else msgspec.to_builtins(value)

    def process_result_value(self, value: object, dialect: Dialect) -> msgspec.Struct | None:
        if value is None or (self.never_null and value == {}):
            return None
        try:
            return msgspec.convert(value, self.struct)
        except msgspec.ValidationError as error:
            raise InvalidJson(f"{self.struct.__name__}: {error}") from error
