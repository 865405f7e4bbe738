"""The forms and palette entries that are generated from the declarations of actions."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial

from sequelae.campaign import CharacterView, form_fields
from sequelae.campaign.actions import (
    ACTION_TYPES,
    Action,
    Argument,
    CharacterOption,
    DeclaredInput,
    GameOptions,
    Group,
    PaletteEntry,
    Subject,
)
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.fields import Field
from sequelae.tui.commands import Command, ListedCommand
from sequelae.tui.controller import ActionForm, Controller, QuickForm
from sequelae.tui.flows import proposing
from sequelae.tui.page import Page
from sequelae.tui.suiting import STATES, controller_of, selected_who
from sequelae.tui.widgets.controls import ChoiceControl, Control, MultiControl, NoteLineControl, control


def _character_control(
    controller: Controller,
    declared: DeclaredInput,
    wanted: CharacterOption,
    subject: CharacterView | None,
    shown: object,
) -> Control:
    if declared.repeated:
        return MultiControl(declared.name, _(wanted.label), controller.names(), ())
    actor = controller.table.actor if wanted.suggest_actor else None
    first = actor.id if actor and not (subject and subject.id == actor.id) else None
    if isinstance(shown, int):
        first = shown
    nobody = None if declared.required or wanted.required else _("nobody")
    return ChoiceControl(declared.name, _(wanted.label), controller.names(), first, none=nobody)


class _Inputs:
    """Builds the form controls for an action's inputs, for the current user and the character being acted on."""

    def __init__(self, controller: Controller, action_type: type[Action], subject: CharacterView | None) -> None:
        self._controller = controller
        self._action_type = action_type
        self._subject = subject
        self._fields = form_fields(controller.views, action_type, subject.id if subject else None)

    def _fields_of(self, declared: DeclaredInput) -> list[Field]:
        return self._fields.get(declared.name, [])

    def controls(self, shown: Mapping[str, object]) -> Iterator[Control]:
        """Yield a control for each of the action's inputs. `shown` holds the controls' initial values, by key."""
        for declared in self._action_type.inputs():
            if isinstance(declared.input, CharacterOption):
                yield _character_control(
                    self._controller, declared, declared.input, self._subject, shown.get(declared.name)
                )
            for field in self._fields_of(declared):
                if isinstance(declared.input, Argument) and declared.input.one_line:
                    yield NoteLineControl(field.key, _(field.label), shown.get(field.key))
                else:
                    yield control(field, shown.get(field.key))

    def action(self, values: Mapping[str, object]) -> Action:
        """Make the action from the values of the controls, by key."""
        given: dict[str, object] = {}
        for declared in self._action_type.inputs():
            fields = self._fields_of(declared)
            match declared.input:
                case Subject() if self._subject:
                    given[declared.name] = [self._subject.id] if declared.repeated else self._subject.id
                case CharacterOption():
                    given[declared.name] = values[declared.name]
                case Group() | GameOptions():
                    given[declared.name] = {field.key: values[field.key] for field in fields}
                case _ if fields:
                    given[declared.name] = values[fields[0].key]
        return self._action_type.from_inputs(given)

    def values_of(self, action: Action) -> dict[str, object]:
        """Return the values that the controls would have for an action, by key."""
        values: dict[str, object] = {}
        for declared, value in action.given():
            if isinstance(value, Mapping):
                values |= value
            else:
                values[next((field.key for field in self._fields_of(declared)), declared.name)] = value
        return values

    def form(
        self, title: str, verb: str, hint: str, shown: Mapping[str, object], needed: Mapping[str, str] | None = None
    ) -> QuickForm:
        """Return the form. Its title ends with the subject's name."""

        def checked_action(values: Mapping[str, object]) -> Action:
            for key, refusal in (needed or {}).items():
                if not str(values[key] or "").strip():
                    raise Refused(refusal, field=key)
            return self.action(values)

        return QuickForm(
            self._controller,
            f"{title} · {self._subject.name}" if self._subject else title,
            list(self.controls(shown)),
            lambda form: checked_action(form.values()),
            verb=verb,
            hint=hint,
        )


def declared_form(
    controller: Controller,
    action_type: type[Action],
    subject: CharacterView | None,
    title: str,
    *,
    verb: str = "",
    shown: Mapping[str, object] | None = None,
    needed: Mapping[str, str] | None = None,
) -> QuickForm:
    """Return a form of an action's inputs, for a flow that chooses the subject or the title itself.

    `needed` holds the keys of optional inputs that this form requires, each with what to say when it is left empty.
    """
    hint = _(action_type.palette.hint) if action_type.palette else ""
    return _Inputs(controller, action_type, subject).form(title, verb, hint, shown or {}, needed)


def form_for_request(controller: Controller, action: Action) -> tuple[ActionForm, dict[str, object]] | None:
    """Return the form in which the GM edits a proposed action, and its values. Return None if it has no such form."""
    ref = action.subject()
    inputs = _Inputs(controller, type(action), controller.table.character(ref) if isinstance(ref, int) else None)
    if action.palette is None or not any(True for _control in inputs.controls({})):
        return None
    return inputs.form(_(action.palette.label), "", _(action.palette.hint), {}), inputs.values_of(action)


async def _run(action_type: type[Action], entry: PaletteEntry, controller: Controller) -> None:
    """Open the action's form, or do the action at once if there is nothing to fill in."""
    subject = None
    if any(isinstance(declared.input, Subject) for declared in action_type.inputs()):
        if proposing.proposes(controller):
            subject = proposing.own(controller, able=not action_type.personal)[0]
        else:
            subject = controller.subject()
    inputs = _Inputs(controller, action_type, subject)
    if not any(True for _control in inputs.controls({})):
        await controller.perform(inputs.action({}))
        return
    verb = proposing.verb(controller, _(entry.verb)) if action_type.players == "by request" else _(entry.verb)
    shown = {key: getattr(subject, name) for key, name in entry.opens_with} if subject else {}
    await inputs.form(_(entry.title or entry.label), verb, _(entry.hint), shown).ask()


@cache
def palette_command(action_type: type[Action]) -> Command[Controller | Page]:
    """Return the command for an action's palette entry.

    Add the result to a list of commands to choose where the entry appears.
    """
    entry = action_type.palette
    assert entry is not None
    run = partial(_run, action_type, entry)
    return Command(
        entry.id,
        entry.key,
        entry.label,
        entry.help,
        lambda target: run(controller_of(target)),
        entry.footer,
        who="gm" if action_type.players == "never" else "player",
        needs=action_type.needs,
        about="character" if entry.suits else "page",
        suits=selected_who(STATES[entry.suits]) if entry.suits else None,
        words=entry.words,
    )


def other_commands(page: str | None, placed: Sequence[ListedCommand]) -> list[Command[Controller | Page]]:
    """Return the commands that actions declare for a page, except those in `placed`.

    If `page` is None, return the commands that are declared for every page.
    """
    ids = {command.id for command in placed}
    return [
        palette_command(action_type)
        for action_type in ACTION_TYPES.values()
        if action_type.palette and action_type.palette.page == page and action_type.palette.id not in ids
    ]
