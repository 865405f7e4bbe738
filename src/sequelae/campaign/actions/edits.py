"""Actions that change values which a form showed, and which someone else may have changed in the meantime."""

from collections.abc import Sequence

import msgspec

from sequelae.campaign.actions.base import Action
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.events import Event
from sequelae.rules.fields import Field, RawValues
from sequelae.rules.wording.descriptions import Changes
from sequelae.text import shortened
from sequelae.value import replace


class Edit(Action, kw_only=True):
    """An action that refuses to overwrite a value which has changed since its form was opened."""

    expected: RawValues = msgspec.field(default_factory=dict)
    """The values that the form showed, by key."""

    def overwriting(self, present: RawValues) -> Action:
        return replace(self, expected={**self.expected, **present})

    def replayed(self, events: Sequence[Event]) -> Action:
        """Return a copy without the `expected` values, so that a replay does not check for edit conflicts."""
        return replace(self, expected={})


class Conflict(Refused):
    """The refusal of an edit to a value that someone else changed while a form was open."""

    def __init__(self, field: Field, present: object) -> None:
        message = _("{field} was changed to “{value}” while you were editing. Nothing was saved.")
        super().__init__(
            message.format(field=_(field.label), value=shortened(field.show(present), 200)), field=field.key
        )
        self.present = {field.key: present}


def check_unchanged(field: Field, expected: RawValues, present: object) -> None:
    """Refuse to overwrite a value that has changed since a form showed it."""
    if field.key in expected and _blank(expected[field.key]) not in (_blank(present), field.show(present)):
        raise Conflict(field, present)


def _blank(value: object) -> object:
    return None if value == "" else value


def edit(target: object, fields: Sequence[Field], values: RawValues, expected: RawValues) -> Changes:
    """Set the attributes of `target` that `values` names. Return the old and the new value of each that changed."""
    changes: Changes = {}
    for field in fields:
        if field.key in values:
            old = getattr(target, field.key)
            new = field.parse(values[field.key])
            check_unchanged(field, expected, old)
            if new != old:
                setattr(target, field.key, new)
                changes[field.key] = [old, getattr(target, field.key)]
    return changes
