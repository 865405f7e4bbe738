"""Notifying the user of what concerns them: their turn, a die to roll, a request, an answer or a message."""

from functools import partial
from time import monotonic

from sequelae.campaign import MessageView, Presence, RequestView
from sequelae.i18n import _
from sequelae.rules.clock import DAY
from sequelae.rules.wording.phrases import joined
from sequelae.tui import flows
from sequelae.tui.controller import Controller
from sequelae.tui.defence_prompt import DefencePrompt
from sequelae.tui.flows.commands import command
from sequelae.tui.flows.death import dead_of_the_party, mourn
from sequelae.tui.flows.talk import message_text
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.dialogs import Dialog, key_name

_PRESENCE_SECONDS = 1
_UNANNOUNCED = ("turn", "time", "action")
"""The kinds of request whose completion is not announced, since their result is shown instead."""


def _stage(request: RequestView) -> tuple[str, int | None]:
    """Return a value that changes whenever the request makes progress."""
    return request.state, request.roll.step if request.roll else None


def _is_in_a_form() -> bool:
    """Return whether a dialog other than a die prompt is open. A die prompt must not open over such a dialog."""
    screen = current_app().screen
    return isinstance(screen, Dialog) and not isinstance(screen, flows.own_dice.OwnRollPrompt | DefencePrompt)


class Notifier:
    """Compares the campaign with what this screen last showed, and tells the user what is new."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._presence = Presence(controller.campaign)
        self._gm = controller.views.viewer.gm
        self._table: object = None
        self._turn: object = None
        self._stages = {request.id: _stage(request) for request in controller.queue if not request.open}
        self._taken_back = {request.id: request.taken_back for request in controller.queue}
        self._last_message = max((message.id for message in controller.messages), default=0)
        self._shown_message: MessageView | None = None
        self._next_presence_check = 0.0
        self._finished_wait: int | None = None
        controller.mourned = {character.id for character in dead_of_the_party(controller)}

    def greet(self) -> None:
        """Tell a player who has just arrived how to start, or show them their week."""
        controller = self._controller
        app = current_app()
        self._select_the_living()
        if controller.views.viewer.characters is None:  # The GM, or the players as a group.
            return
        if controller.views.viewer.characters == frozenset():
            hint = _("You have no character yet: press {key} to fill in a sheet.")
            controller.screen.say(hint.format(key=key_name(command("add").key)), "accent")
            return
        has_news = controller.last_visit.last_entry or controller.table.clock >= DAY
        has_something_to_read = has_news or any(map(flows.week.is_hurt, controller.own_characters()))
        if has_something_to_read and not controller.table.round:
            app.key_queue.start(partial(flows.week.show_week, controller))

    def check(self) -> None:
        """Tell the user what is new. The screen calls this after each poll of the campaign."""
        controller = self._controller
        app = current_app()
        if monotonic() >= self._next_presence_check:
            self._next_presence_check = monotonic() + _PRESENCE_SECONDS
            if self._presence.take_up_character():
                controller.reload()
                self._select_the_living()
            if (online := self._presence.online()) != controller.online:
                controller.online = online
                controller.screen.redraw()
        if controller.table is not self._table:
            self._table = controller.table
            self._show_new_messages()
            self._follow_turn()
            self._follow_requests()
            self._follow_dice_taken_back()
            self._mark_as_read()
        if not isinstance(app.screen, Dialog) and not self._mourn():
            self._prompt()

    def _select_the_living(self) -> None:
        """Move a player's cursor from a dead character to one whom they still play."""
        controller = self._controller
        living = [] if self._gm else [character for character in controller.own_characters() if character.active]
        if living and controller.selected not in living:
            controller.select(living[0].id)

    def _alert(self, words: str) -> None:
        """Show a message, and ring the terminal's bell."""
        self._controller.screen.say(words, "accent")
        current_app().bell()

    def _show_new_messages(self) -> None:
        screen = self._controller.screen
        deleted = self._shown_message if self._shown_message not in self._controller.messages else None
        if deleted and screen.message == message_text(deleted).plain:
            screen.say("")
        for message in self._controller.messages:
            if message.id > self._last_message and not message.mine:
                self._shown_message = message
                screen.say(message_text(message).plain, "bad" if message.whisper else "plain")
            self._last_message = max(self._last_message, message.id)

    def _follow_turn(self) -> None:
        table = self._controller.table
        mine = not self._gm and table.actor in self._controller.own_characters()
        previous_turn = self._turn
        self._turn = (table.round, table.turn) if mine else None
        if table.actor and mine and previous_turn != self._turn:
            self._alert(_("It is your turn: {name} acts.").format(name=table.actor.name))
        elif previous_turn and not mine:
            self._controller.screen.say("")

    def _follow_requests(self) -> None:
        controller = self._controller
        for request in controller.queue:
            before = self._stages.get(request.id)
            self._stages[request.id] = _stage(request)
            if before == _stage(request):
                continue
            mine = request.roll and request.roll.mine
            if self._gm and request.is_wait and request.state == "done":
                self._finished_wait = request.id
            if self._gm and request.state == "waiting":
                # The key accepts the oldest waiting request, which may not be this one.
                first = next(queued for queued in controller.queue if queued.state == "waiting")
                form = _("{request} · over to you: {key} carries on") if first.begun else _("{request} · {key} accepts")
                self._alert(form.format(request=first.headline, key=command("accept").key))
            elif request.state in (("lapsed", "withdrawn") if self._gm else ("lapsed", "declined", "undone")):
                controller.screen.say(request.news, "bad")
            elif self._gm and before and before[0] in ("rolling", "accepted"):
                controller.screen.say(request.news)
            elif mine and _is_in_a_form():
                self._alert(request.status)
            elif not self._gm and request.last_die and request.state != "accepted" and request.open and not mine:
                controller.screen.say(request.news)
            elif not self._gm and request.last_die and request.state == "done" and request.kind in _UNANNOUNCED:
                controller.screen.say(joined(_("Your last die"), request.last_die, request.damage))
            elif not self._gm and request.roll and request.player:
                controller.screen.say("")  # The line said that the GM was awaited, which is no longer true.
            elif request.state == "done" and not self._gm and request.kind not in _UNANNOUNCED:
                controller.screen.say(request.news, "plain" if request.kind == "test" else "good")

    def _follow_dice_taken_back(self) -> None:
        """Alert the GM to each die that is stepped back, even if the request has been finished since."""
        for request in self._controller.queue if self._gm else ():
            if request.taken_back != self._taken_back.get(request.id, ()):
                self._taken_back[request.id] = request.taken_back
                self._alert(joined(*request.taken_back, request.summary, request.status))

    def _mark_as_read(self) -> None:
        if not self._gm:
            settings = current_app().settings
            latest = self._controller.views.journal(limit=1)
            settings.last_entry = latest[0].id or 0 if latest else 0
            settings.last_message = self._last_message
            settings.open_requests = [request.id for request in self._controller.queue if request.open]
            settings.save()

    def _mourn(self) -> bool:
        """Open a dialog for any death in the party that this screen has not shown yet. Return whether there was one."""
        controller = self._controller
        dead = dead_of_the_party(self._controller)
        if untold := [character for character in dead if character.id not in controller.mourned]:
            controller.start(partial(mourn, controller, untold))
        controller.mourned = {character.id for character in dead}
        return bool(untold)

    def _prompt(self) -> None:
        """Open the prompt for a die to roll or a danger to decide on. Each prompt opens automatically only once."""
        controller = self._controller
        if self._finished_wait:
            controller.start(partial(flows.waiting.resume, controller, self._finished_wait))
            self._finished_wait = None
        for request in controller.queue:
            if request.roll and request.roll.mine and (request.id, request.roll.step) not in controller.rolls_shown:
                current_app().bell()
                controller.start(partial(flows.own_dice.give_roll, controller, request))
                return
