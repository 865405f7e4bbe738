"""The palette entries and the form of the actions that only the campaign's game has, such as a rest."""

from collections.abc import Iterator
from functools import cache, partial

from textual.app import ComposeResult

from sequelae.campaign import CharacterView, Outcome, can_begin, expectations
from sequelae.campaign.actions import Do, own_option
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.clock import format_duration
from sequelae.rules.fields import Field
from sequelae.rules.parts.actions import GameAction
from sequelae.tui import flows
from sequelae.tui.commands import Command
from sequelae.tui.controller import ActionForm, Controller
from sequelae.tui.flows import proposing
from sequelae.tui.page import Page
from sequelae.tui.suiting import is_active
from sequelae.tui.widgets.controls import ChoiceControl, MultiControl, control
from sequelae.tui.widgets.dates import format_clock
from sequelae.tui.widgets.styled_text import TextPart, fitted, lines
from sequelae.value import replace

PAGES = ("table", "sheet", "healing")
"""The ids of the pages that offer a game's actions."""
_AROUND_LABELS = 26
"""The columns that the frame, the separator after a name and a box to type in take from the width of the form."""
_SHORTEST_NAME = 6


class GameActionForm(ActionForm):
    """Asks who takes part in one of the game's actions, and for the options of each of them.

    The GM's action that takes time is not done by the form, because it may stop at dangers. It is left in
    `to_wait_for`.
    """

    WIDTH = 74

    def __init__(self, controller: Controller, declared: GameAction, chosen: list[int]) -> None:
        """`chosen` holds the ids of the characters who take part unless the user changes that."""
        super().__init__(controller, _(declared.label), proposing.verb(controller, _(declared.label)))
        self._declared = declared
        self._chosen = chosen
        self._for_player = proposing.proposes(controller)
        self._names = proposing.own_names(controller, able=False) if self._for_player else controller.names()
        self.to_wait_for: Do | None = None

    def _fields_of(self, character_id: int) -> Iterator[Field]:
        """Yield the action's fields as the form has them for one character."""
        name = self._names[character_id]
        for field in proposing.settable(self.controller, Do, self._declared.fields):
            yield replace(field, key=own_option(name, field.key))

    def controls(self) -> ComposeResult:
        if self._for_player:
            yield ChoiceControl("characters", _("Who"), self._names, self._chosen[0])
        else:
            yield MultiControl("characters", _("Who"), self._names, self._chosen)
        for character_id, name in self._names.items():
            widgets = [control(field) for field in self._fields_of(character_id)]
            longest_label = max((len(widget.label) for widget in widgets), default=0)
            room_for_name = min(self.WIDTH, self.app.size.width) - _AROUND_LABELS - longest_label
            short_name = fitted(name, max(_SHORTEST_NAME, room_for_name)).plain.rstrip()
            for widget in widgets:
                if not self._for_player:  # A player's form has the fields of one character at a time.
                    widget.label = f"{short_name} · {widget.label}"
                yield widget

    def _taking_part(self) -> list[int]:
        return [self.get_id("characters") or self._chosen[0]] if self._for_player else self.get_ids("characters")

    def _fields_in_use(self) -> list[Field]:
        return [field for character_id in self._taking_part() for field in self._fields_of(character_id)]

    def first_key(self) -> str | None:
        return next((field.key for field in self._fields_in_use()), None)

    def opened(self) -> None:
        super().opened()
        self.changed("characters")

    def changed(self, key: str) -> None:
        if key == "characters":
            every_field = [field for character_id in self._names for field in self._fields_of(character_id)]
            self.show_only(self._fields_in_use(), every_field)

    def action(self) -> Do:
        characters = self._taking_part()
        options = self.values(self._fields_in_use())
        if len(characters) == 1:
            options = {key.rpartition(".")[2]: value for key, value in options.items()}
        return Do(self._declared.key, characters, options)

    def preview(self) -> TextPart:
        shown: list[TextPart] = [(_(self._declared.help), "dim")]
        if seconds := self._declared.seconds:
            end = format_clock(self.controller.table.clock + seconds)
            shown.append(_("It takes {time}, until {clock}.").format(time=format_duration(seconds), clock=end))
        for expected in expectations(self.controller.views, self.action()):
            if expected.text:
                shown.append((expected.text, "bad" if expected.is_refused else "plain"))
        return lines(*shown)

    async def submit(self) -> Outcome | None:
        if self._for_player or self._request or not self._declared.seconds:
            return await super().submit()
        action = self.action()
        if not action.characters:
            raise Refused(_("Choose at least one character."), field="characters")
        for expected in expectations(self.controller.views, action):
            if expected.is_refused:
                raise Refused(expected.text)
        self.to_wait_for = action
        self.finish(None)
        return None


def form_for_game_action(controller: Controller, action: Do) -> tuple[ActionForm, dict[str, object]]:
    """Return the form in which the GM edits a proposed action, and the values of its controls."""
    declared = action.declared(controller.game)
    names = {key: name for key, name in controller.names().items() if key in action.characters}
    values = {
        own_option(name, field.key): action.options.get(own_option(name, field.key), action.options.get(field.key))
        for name in names.values()
        for field in declared.fields
    }
    given = {key: value for key, value in values.items() if value is not None}
    return GameActionForm(controller, declared, list(names)), given


def _first_choice(controller: Controller, declared: GameAction, patient: CharacterView | None) -> list[int]:
    """Return who takes part by default. An action for the party leaves out those who cannot begin it."""
    if proposing.proposes(controller):
        return [proposing.own(controller, able=False)[0].id]
    if declared.seconds or declared.for_the_party:
        party = list(controller.names(lambda member: member.active and not member.npc and not member.away))
        party += [patient.id] if patient and patient.id not in party else []
        expected = expectations(controller.views, Do(declared.key, party))
        if able := [member.character for member in expected if not member.is_refused]:
            return able
    return [(patient or controller.subject()).id]


async def do_game_action(
    controller: Controller, action_type: type[GameAction], patient: CharacterView | None = None
) -> None:
    """Open the form of one of the game's actions. If it takes time, stop for the GM at each danger."""
    declared = action_type(controller.game)
    form = GameActionForm(controller, declared, _first_choice(controller, declared, patient))
    await form.ask()
    if form.to_wait_for:
        await flows.waiting.wait_for(controller, form.to_wait_for, declared.seconds)


async def _run(action_type: type[GameAction], page: Page) -> None:
    await do_game_action(page.controller, action_type)


def _can_begin(action_type: type[GameAction], page: Page) -> bool:
    """Return whether the selected character could begin the action, by the game's own check."""
    return is_active(page) and can_begin(page.controller.views, action_type, page.controller.subject().id)


@cache
def game_commands(actions: tuple[type[GameAction], ...]) -> tuple[Command[Page], ...]:
    """Return a command for each of a game's own actions."""
    return tuple(
        Command(
            f"do.{declared.key}",
            "",
            declared.label,
            declared.help,
            partial(_run, declared),
            who="player" if declared.for_players else "gm",
            about="character",
            suits=partial(_can_begin, declared),
            words=declared.words,
        )
        for declared in actions
    )
