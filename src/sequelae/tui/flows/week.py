"""A player's week: how their character is, what has changed since their last visit, and what they can do about it."""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widget import Widget

from sequelae.campaign import (
    CharacterView,
    ConditionView,
    Convalescence,
    RemedyView,
    Talk,
    WoundView,
    convalescences,
    daily_bills,
    needs_aid,
    remedy_views,
    wound_to_remedy,
)
from sequelae.campaign.actions import SetCare, WriteDiary
from sequelae.campaign.chronicle import Passage, before_last_session, news_since
from sequelae.i18n import _, labelled, ngettext
from sequelae.rules.clock import format_due
from sequelae.rules.wording.descriptions import money_text
from sequelae.rules.wording.phrases import joined, rounded_duration, sentence
from sequelae.text import capitalised
from sequelae.tui.controller import Controller
from sequelae.tui.flows.aid import give_aid, wound_label
from sequelae.tui.flows.care import set_care
from sequelae.tui.flows.declared import palette_command
from sequelae.tui.flows.remedy import RemedyForm
from sequelae.tui.flows.requests import show_queue
from sequelae.tui.flows.talk import message_text
from sequelae.tui.widgets.dates import format_day
from sequelae.tui.widgets.dialogs import Dialog, Scroller
from sequelae.tui.widgets.labels import Heading, TextLabel
from sequelae.tui.widgets.pickers import Picker
from sequelae.tui.widgets.remedy_lines import remedy_lines
from sequelae.tui.widgets.styled_text import TextPart, lines, text, wrapped
from sequelae.value import Value

_MOST_MESSAGES = 20
_MOST_NOTES = 2
_MOST_REQUESTS = 2
"""How many waiting requests are named. Any others are counted, so that the rest of a phone's screen stays free."""


class Step(Value):
    """Something that the player can do from the screen of their week."""

    label: str
    run: Callable[[Controller], Awaitable[object] | None]


_REOPEN = Step("", lambda controller: None)
"""The step that does nothing, after which the week is shown again as it is after any other."""


def is_hurt(character: CharacterView) -> bool:
    """Return whether a character in play has a wound or lacks points."""
    return character.active and (character.is_hurt or bool(character.wounds))


def _wound_lines(wound: WoundView, remedy: RemedyView | None) -> Iterator[TextPart]:
    """Yield the lines that name a wound, and say what can be done about its complication and by when."""
    if wound.complication is None:
        yield wound_label(wound)
        return
    yield text(wound_label(wound), " · ", (wound.complication.marked_name, "bad"))
    if remedy:
        yield from remedy_lines(remedy)


def _condition_line(condition: ConditionView) -> TextPart:
    """Return the line that says what a condition does, and when it ends."""
    end = "" if condition.ends_in is None else format_due(_("ends"), condition.ends_in)
    return joined(capitalised(condition.label), condition.summary, end), "bad"


def _proposed_outlook(controller: Controller, character: CharacterView) -> Iterator[TextPart]:
    """Yield the forecast under the care that the player has proposed, while that request waits for the GM."""
    for request in controller.queue:
        if not (request.open and request.kind == SetCare.kind and request.character_id == character.id):
            continue
        after = controller.requests.if_accepted(request.id)
        ahead = convalescences(after, [character.id]).get(character.id) if after else None
        if ahead and (words := joined(ahead.fit_text, ahead.risk_text)):
            yield labelled(_("If the GM accepts"), words), ahead.tone


def _due_notes(controller: Controller) -> list[TextPart]:
    """Return a line for each of the next notes to fall due."""
    notes = controller.views.notes(whole=False)
    coming = sorted((note.due_at, note.heading) for note in notes if note.due_at and not note.has_fallen_due)
    form = _("Due on {day}: {note}")
    return [(form.format(day=format_day(due_at), note=heading), "accent") for due_at, heading in coming[:_MOST_NOTES]]


def _purse(controller: Controller, character: CharacterView) -> Iterator[TextPart]:
    """Yield the lines that say what a character owns or owes, and what their care and others' costs them each day."""
    game = controller.game
    bills = daily_bills(controller.views)
    daily = sum(bill.cost for bill in bills if bill.payer == character.id)
    is_in_debt = character.money < 0
    purse = _("Owes {money}") if is_in_debt else _("Has {money}")
    expense = _("care costs {money} a day").format(money=money_text(game, daily)) if daily else ""
    yield joined(purse.format(money=money_text(game, abs(character.money))), expense), "bad" if is_in_debt else "plain"
    for bill in bills:
        if bill.patient == character.id != bill.payer:
            form = _("{name} pays {money} a day for this care")
            yield form.format(name=bill.payers_name, money=money_text(game, bill.cost))


def _state(controller: Controller, character: CharacterView, ahead: Convalescence | None) -> Iterator[TextPart]:
    """Yield the lines that say how a character is."""
    points = f"  {character.figures_text} · " if character.figures_text else " · "
    yield text((character.name, "strong"), (points, "dim"), (character.state, character.tone))
    if not character.active:
        return
    remedies = remedy_views(controller.views, character.id)
    for wound in character.wounds:
        yield from _wound_lines(wound, remedies.get(wound.number))
    yield from map(_condition_line, character.conditions)
    if ahead and (is_hurt(character) or character.conditions):
        yield from ((words, ahead.tone) for words in (ahead.fit_text, ahead.risk_text) if words)
    if is_hurt(character) and character.care_text:
        place = controller.game.tables.places.get(character.care.place)
        yield capitalised(_(place.name.message) if place else character.care_text), "dim"
    if is_hurt(character) or character.conditions:
        yield from _proposed_outlook(controller, character)
    yield from _purse(controller, character)


def _passage_text(passage: Passage) -> TextPart:
    title = text((passage.title, "accent"), " · ") if passage.title and passage.kind != "change" else ""
    return text(title, text(" ").join(text((told.text, told.tone)) for told in passage.sentences))


def _changes(controller: Controller) -> Iterator[TextPart]:
    """Yield the paragraphs that say what has changed since the player's last visit, or of late on a first visit."""
    visit = controller.last_visit
    own = [character.id for character in controller.own_characters()]
    news = news_since(controller.views, visit.last_entry or before_last_session(controller.views), own)
    sentences = []
    if news.seconds and visit.last_entry:
        sentences.append(_("Time has passed: {time}.").format(time=rounded_duration(news.seconds)))
    if news.bills:
        sentences.append(_("You have paid {money} for care.").format(money=money_text(controller.game, news.bills)))
    if sentences:
        yield " ".join(sentences)
    for request in controller.queue:
        if request.id in visit.open_requests and not request.open:
            yield request.news, "good" if request.state == "done" else "bad"
    yield from map(_passage_text, news.passages)
    yield from (sentence(entry.text) for entry in news.sheet_changes)
    if not news.is_whole:
        yield _("The Archive has what came before this."), "dim"
    messages = Talk(controller.campaign).messages(_MOST_MESSAGES, visit.last_message)
    yield from (message_text(message) for message in messages if not message.mine)


def _waiting(controller: Controller) -> list[TextPart]:
    """Return the lines that name the open requests."""
    requests = [request for request in controller.queue if request.open]
    named: list[TextPart] = [
        text(request.summary, (f" · {request.status}", "accent")) for request in requests[:_MOST_REQUESTS]
    ]
    if others := len(requests[_MOST_REQUESTS:]):
        form = ngettext("One more request is waiting.", "{count} more requests are waiting.", others)
        named.append((form.format(count=others), "dim"))
    return named


def _party(controller: Controller) -> list[CharacterView]:
    return [character for character in controller.table.characters if character.active and not character.npc]


async def _offer_remedy(patients: list[CharacterView], controller: Controller) -> None:
    """Open the remedy form for a patient, after asking which one if there are several."""
    patient = patients[0]
    if len(patients) > 1:
        rows = {index: [candidate.name, candidate.state] for index, candidate in enumerate(patients)}
        chosen = await Picker(_("Patient"), rows).ask()
        if chosen is None:
            return
        patient = patients[chosen]
    await RemedyForm(controller, patient, wound_to_remedy(controller.views, patient.id)).ask()


def _treating_label(controller: Controller, patients: list[CharacterView]) -> str:
    """Return the name of the step that treats one of these patients, who may include the player's own character."""
    doctors = [character.id for character in controller.own_characters() if character.able]
    includes_self = any(doctors == [patient.id] for patient in patients)
    if len(patients) > 1:
        return _("Treat someone") if includes_self else _("Treat a friend")
    return _("Treat yourself") if includes_self else _("Treat {name}").format(name=patients[0].name)


def _treating(controller: Controller) -> Step | None:
    """Return the step that treats someone of the party, or None if nobody can be treated now."""
    party = _party(controller)
    if controller.game.aid and any(map(needs_aid, party)):
        return Step(_("Give aid"), give_aid)
    patients = [character for character in party if wound_to_remedy(controller.views, character.id)]
    if not patients:
        return None
    return Step(_treating_label(controller, patients), partial(_offer_remedy, patients))


def _steps(controller: Controller) -> dict[str, Step]:
    """Return what the player can do now, by key."""
    living = [character for character in controller.own_characters() if character.active]
    steps = {}
    if living and not controller.campaign.read_only:
        if controller.game.care:
            steps["p"] = Step(_("Choose care"), set_care)
        if any(character.able for character in living) and (treating := _treating(controller)):
            steps["f"] = treating
        steps["m"] = Step(_("Write in the diary"), palette_command(WriteDiary).run)
    if any(request.open for request in controller.queue):
        steps["Q"] = Step(_("Requests"), show_queue)
    return steps


class WeekDialog(Dialog[Step]):
    """Shows a player's week. The state and the news scroll, while the waiting requests and the keys stay in sight."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(_("Your week"))
        self._controller = controller
        self._steps = _steps(controller)
        self._waiting = _waiting(controller)
        self._states = self._read_states()
        self._news = self._read_news()

    def _read_states(self) -> list[Text]:
        """Return a paragraph on each of the player's characters, then one on the notes that will fall due."""
        controller = self._controller
        own = [character for character in controller.own_characters() if character.active]
        own = own or controller.own_characters()
        ahead = convalescences(controller.views, [character.id for character in own])
        paragraphs = [lines(*_state(controller, character, ahead.get(character.id))) for character in own]
        if due := _due_notes(controller):
            paragraphs.append(lines(*due))
        return paragraphs

    def _read_news(self) -> list[TextPart]:
        """Return what has changed since the last visit, or the latest part of the story on a first visit."""
        news = list(_changes(self._controller))
        if not news and self._controller.last_visit.last_entry:
            return [(_("Nothing has changed."), "dim")]
        return news

    def follow(self) -> None:
        """Have the week opened afresh if someone else's action has made it out of date."""
        waiting = _waiting(self._controller)
        present = (self._read_states(), self._read_news(), waiting, _steps(self._controller).keys())
        if present != (self._states, self._news, self._waiting, self._steps.keys()):
            self.finish(_REOPEN)

    def body(self) -> ComposeResult:
        parts: list[Widget] = [TextLabel(state) for state in self._states]
        if self._news:
            heading = _("Since your last visit") if self._controller.last_visit.last_entry else _("The latest news")
            parts += [Heading(heading), TextLabel(lines(*self._news))]
        page = Vertical(*parts)
        page.styles.height = "auto"
        yield Scroller(page)
        yield Heading(_("What you can do"))
        if self._waiting:
            yield TextLabel(lines(*self._waiting))

    def fit(self, reserved: int = 0) -> None:
        super().fit(1 + sum(len(wrapped(line, self.inner_width)) for line in self._waiting))

    def buttons(self) -> Mapping[str, str]:
        return {key: step.label for key, step in self._steps.items()} | {"enter": _("Close")}

    def press(self, key: str) -> bool:
        if key in self._steps or key == "enter":
            self.finish(self._steps.get(key))
            return True
        return super().press(key)


async def show_week(controller: Controller) -> None:
    """Show the player's week, and come back to it after each thing that they do from it."""
    while step := await WeekDialog(controller).ask():
        if running := step.run(controller):
            await running
        controller.reload_if_changed()
