"""Telling whoever is at this screen what now concerns them: their turn, a die, a request, an answer, a word."""

from functools import partial
from time import monotonic

from sequelae.campaign import MessageView, Presence, RequestView
from sequelae.i18n import _
from sequelae.rules.wording.phrases import joined
from sequelae.tui.controller import Controller
from sequelae.tui.flows import command, own_dice, waiting
from sequelae.tui.flows.death import dead_of_the_party, mourn
from sequelae.tui.flows.talk import message_text
from sequelae.tui.flows.welcome import welcome
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.dialogs import Dialog, key_name

_PRESENCE_SECONDS = 1
_UNANNOUNCED = ("turn", "time", "action")
"""When one is done, the news is what it did, or whose turn it now is."""


def _stage(request: RequestView) -> tuple[str, int | None]:
    return request.state, request.roll.step if request.roll else None


def _is_in_a_form() -> bool:
    """No die is brought up over one, so the player has to be told."""
    screen = current_app().screen
    return isinstance(screen, Dialog) and not isinstance(screen, own_dice.OwnRollPrompt)


class Attention:
    def __init__(self, controller: Controller) -> None:
        self._controller, self._presence = controller, Presence(controller.campaign)
        self._gm = controller.views.viewer.gm
        self._table: object = None
        self._turn: object = None
        self._stages = {request.id: _stage(request) for request in controller.queue if not request.open}
        self._last_message = max((message.id for message in controller.messages), default=0)
        self._heard: MessageView | None = None
        self._next_look = 0.0
        self._wait_done: int | None = None
        controller.mourned = {one.id for one in dead_of_the_party(controller)}

    def arrive(self) -> None:
        controller, app = self._controller, current_app()
        self._select_the_living()
        if controller.views.viewer.characters == frozenset():
            hint = _("You have no character yet: press {key} to fill in a sheet.")
            controller.screen.say(hint.format(key=key_name(command("add").key)), "accent")
        elif not self._gm and app.settings.last_entry and not controller.table.round:
            app.key_queue.start(partial(welcome, controller, app.settings.last_entry, app.settings.last_message))

    def look(self) -> None:
        """After each poll of the campaign."""
        controller, app = self._controller, current_app()
        if monotonic() >= self._next_look:
            self._next_look = monotonic() + _PRESENCE_SECONDS
            if self._presence.take_up_character():
                controller.reload()
                self._select_the_living()
            if (online := self._presence.online()) != controller.online:
                controller.online = online
                controller.screen.redraw()
        if controller.table is not self._table:
            self._table = controller.table
            self._hear_talk()
            self._follow_turn()
            self._follow_requests()
            self._mark_as_read()
        if not isinstance(app.screen, Dialog) and not self._mourn():
            self._prompt()

    def _select_the_living(self) -> None:
        """A player's cursor leaves their dead for whoever they play now."""
        controller = self._controller
        living = [] if self._gm else [one for one in controller.own_characters() if one.active]
        if living and controller.selected not in living:
            controller.select(living[0].id)

    def _call(self, words: str) -> None:
        self._controller.screen.say(words, "accent")
        current_app().bell()

    def _hear_talk(self) -> None:
        screen = self._controller.screen
        deleted = self._heard if self._heard not in self._controller.messages else None
        if deleted and screen.message == message_text(deleted).plain:
            screen.say("")
        for message in self._controller.messages:
            if message.id > self._last_message and not message.mine:
                self._heard = message
                screen.say(message_text(message).plain, "bad" if message.whisper else "plain")
            self._last_message = max(self._last_message, message.id)

    def _follow_turn(self) -> None:
        table = self._controller.table
        mine = not self._gm and table.actor in self._controller.own_characters()
        turn, self._turn = self._turn, (table.round, table.turn) if mine else None
        if table.actor and mine and turn != self._turn:
            self._call(_("It is your turn: {name} acts.").format(name=table.actor.name))
        elif turn and not mine:
            self._controller.screen.say("")

    def _follow_requests(self) -> None:
        controller = self._controller
        for request in controller.queue:
            before, self._stages[request.id] = self._stages.get(request.id), _stage(request)
            if before == _stage(request):
                continue
            mine = request.roll and request.roll.mine
            if self._gm and (request.kind, request.state) == ("time", "done"):
                self._wait_done = request.id
            if self._gm and request.state == "waiting":
                first = next(one for one in controller.queue if one.state == "waiting")  # The one that the key accepts.
                form = _("{request} · over to you: {key} carries on") if first.begun else _("{request} · {key} accepts")
                self._call(form.format(request=first.headline, key=command("accept").key))
            elif request.state in (("lapsed", "withdrawn") if self._gm else ("lapsed", "declined", "undone")):
                controller.screen.say(request.news, "bad")
            elif self._gm and before and before[0] in ("rolling", "accepted"):
                controller.screen.say(request.news)
            elif mine and _is_in_a_form():
                self._call(request.status)
            elif not self._gm and request.last_die and request.state != "accepted" and request.open and not mine:
                controller.screen.say(request.news)
            elif not self._gm and request.last_die and request.state == "done" and request.kind in _UNANNOUNCED:
                controller.screen.say(joined(_("Your last die"), request.last_die))
            elif not self._gm and request.roll and request.player:
                controller.screen.say("")  # It said that the GM was awaited, and now their panel says who is.
            elif request.state == "done" and not self._gm and request.kind not in _UNANNOUNCED:
                controller.screen.say(request.news, "plain" if request.kind == "test" else "good")

    def _mark_as_read(self) -> None:
        if not self._gm:
            settings, latest = current_app().settings, self._controller.views.journal(limit=1)
            settings.last_entry, settings.last_message = latest[0].id or 0 if latest else 0, self._last_message
            settings.save()

    def _mourn(self) -> bool:
        """For a death that the Table's card has not told: another page was in sight, or more has happened since."""
        controller, dead = self._controller, dead_of_the_party(self._controller)
        if untold := [one for one in dead if one.id not in controller.mourned]:
            controller.start(partial(mourn, controller, untold))
        controller.mourned = {one.id for one in dead}
        return bool(untold)

    def _prompt(self) -> None:
        """Each die, or danger, is brought up once, and never over a form. After that it waits for its key."""
        controller = self._controller
        if self._wait_done:
            controller.start(partial(waiting.resume, controller, self._wait_done))
            self._wait_done = None
        for request in controller.queue:
            if request.roll and request.roll.mine and (request.id, request.roll.step) not in controller.rolls_shown:
                current_app().bell()
                controller.start(partial(own_dice.give_roll, controller, request))
                return
