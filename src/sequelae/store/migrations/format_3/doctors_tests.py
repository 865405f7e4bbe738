"""A step of format 3: a wound of a game file remembers its doctor's test. No existing wound has had one."""

from pydantic import JsonValue

from sequelae.store.migrations.rewriting import as_object, rewrite_json_column


def _untested(detail: JsonValue) -> JsonValue:
    """Add the key to a wound of a game file, which is known by its `own_grade`."""
    fields = as_object(detail)
    return fields | {"doctor_succeeded": None} if "own_grade" in fields else fields


def add_doctors_tests() -> None:
    rewrite_json_column("wounds", "detail", _untested)
