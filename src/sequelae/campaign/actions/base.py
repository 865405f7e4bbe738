"""An action is a request, as plain data. Its values may be raw text: it checks them as it applies itself."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from msgspec.structs import asdict

from sequelae.campaign.context import CampaignContext
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import scheduler
from sequelae.rules.events import Event
from sequelae.rules.fields import Field
from sequelae.text import clean, shortened
from sequelae.value import Value

Raw = Mapping[str, Any]
Number = int | str
_KINDS: dict[str, type["Action"]] = {}


class Action(Value):
    kind: ClassVar[str]
    """Stored with the action, so it is permanent, as are the names of its fields."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "kind" in vars(cls):
            _KINDS[cls.kind] = cls

    @abstractmethod
    def apply(self, context: CampaignContext) -> None:
        """Change the world, recording at least one event; the first is the action's headline."""

    def knowing(self, present: Raw) -> "Action":
        """The same action, from someone who has now seen those values and means to replace them."""
        values = asdict(self)
        return type(self)(**values | {"expected": {**values["expected"], **present}}) if "expected" in values else self

    def request(self) -> dict[str, Any]:
        return {key: _storable(value) for key, value in asdict(self).items()}

    @classmethod
    def from_request(cls, request: dict[str, Any]) -> "Action":
        return cls(**request)

    def changed(self, **values: Any) -> "Action":
        """The same action with those of these values that it has."""
        return type(self)(**{key: values.get(key, value) for key, value in asdict(self).items()})

    def rerolled(self) -> "Action":
        """To be rolled afresh: the GM has agreed to none of the dangers that new dice bring."""
        return self.changed(risks=0) if asdict(self).get("risks") else self

    def replayed(self, events: Sequence[Event]) -> "Action":
        """To be played again on another past, given what it did. The forms that it came from are long closed."""
        return self.changed(expected={})


def load_action(kind: str, request: dict[str, Any]) -> Action:
    return _KINDS[kind].from_request(request)


def _storable(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {clean(str(key)): _storable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_storable(item) for item in value]
    return clean(value, multiline=True) if isinstance(value, str) else value


class Batch(Action):
    """Several actions as one undo step. It ends early if time stops short of a danger."""

    kind = "batch"
    actions: Sequence[Action]

    def apply(self, context: CampaignContext) -> None:
        if not self.actions:
            raise NothingChanged()
        for action in self.actions:
            mark = len(context.events)
            action.apply(context)
            scheduler.settle(context, mark)
            if context.danger:
                return

    def knowing(self, present: Raw) -> Action:
        return type(self)([action.knowing(present) for action in self.actions])

    def rerolled(self) -> Action:
        return type(self)([action.rerolled() for action in self.actions])

    def replayed(self, events: Sequence[Event]) -> Action:
        return type(self)([action.replayed(events) for action in self.actions])

    def request(self) -> dict[str, Any]:
        return {"actions": [[action.kind, action.request()] for action in self.actions]}

    @classmethod
    def from_request(cls, request: dict[str, Any]) -> Action:
        return cls([load_action(kind, inner) for kind, inner in request["actions"]])


class NothingChanged(Refused):
    def __init__(self) -> None:
        super().__init__(_("That changes nothing."))


class Conflict(Refused):
    """Someone else changed a value while a form was open."""

    def __init__(self, field: Field, present: Any) -> None:
        message = _("{field} was changed to “{value}” while you were editing. Nothing was saved.")
        super().__init__(
            message.format(field=_(field.label), value=shortened(field.show(present), 200)), field=field.key
        )
        self.present = {field.key: present}


def check_unchanged(field: Field, expected: Raw, present: Any) -> None:
    """Refuse to overwrite a value that has changed since a form showed it."""
    if field.key in expected and _blank(expected[field.key]) not in (_blank(present), field.show(present)):
        raise Conflict(field, present)


def _blank(value: Any) -> Any:
    return None if value == "" else value


def edit(target: object, fields: Sequence[Field], values: Raw, expected: Raw) -> dict[str, list[Any]]:
    """Set the attributes of `target` that `values` names, and return each one's old and new value."""
    changes = {}
    for field in fields:
        if field.key in values:
            old, new = getattr(target, field.key), field.parse(values[field.key])
            check_unchanged(field, expected, old)
            if new != old:
                changes[field.key] = [old, new]
                setattr(target, field.key, new)
    return changes


def refuse_others(values: Raw, fields: Sequence[Field], *more: str) -> None:
    known = [*(field.key for field in fields), *more]
    if unknown := [key for key in values if key not in known]:
        message = _("There is no value “{name}” here. There are: {candidates}.")
        raise Refused(message.format(name=shortened(unknown[0]), candidates=", ".join(known)), field=unknown[0])
