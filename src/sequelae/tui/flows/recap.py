"""Recaps, which are read on screen and then copied or saved."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial

from rich.text import Text
from textual.app import ComposeResult

from sequelae.campaign import CharacterView, Views
from sequelae.campaign.chronicle import Recap, character_recap, left_out, party_recap, period_recap, period_title
from sequelae.errors import Refused
from sequelae.exchange.recap import WRITERS
from sequelae.exchange.recap.document import document_of
from sequelae.i18n import _, labelled
from sequelae.rules.wording.phrases import joined
from sequelae.tui.controller import Controller
from sequelae.tui.flows.documents import save_or_copy
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.controls import ChoiceControl, FlagControl
from sequelae.tui.widgets.dialogs import Choice
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.passages import opening_lines, passage_lines
from sequelae.tui.widgets.styled_text import TextPart, lines, text, wrapped

Subject = tuple[str, Callable[[Views], Recap]]
"""The name of something to recap, and the function that makes its recap."""
_AROUND_THE_TEXT = 6


def _recap_of_character(character: CharacterView, views: Views) -> Recap:
    if character.hidden and not views.viewer.gm:
        message = _("{name} is hidden from the players. Tick “With secrets” for the GM's copy.")
        raise Refused(message.format(name=character.name), field="secrets")
    return character_recap(views, character.id)


def _subjects(controller: Controller) -> list[Subject]:
    """Return the subjects that a recap can cover.

    The order is the party, the selected character, the periods (newest first), and the other characters.
    """
    periods: list[Subject] = [(period_title(0, downtime=True), partial(period_recap, number=0, downtime=True))]
    for session in controller.views.sessions():
        recap = partial(period_recap, number=session.number)
        periods.append((period_title(session.number, session.title), recap))
        if session.ended_at is not None:
            periods.append((period_title(session.number, downtime=True), partial(recap, downtime=True)))
    selected = [controller.selected] if controller.selected else []
    others = [other for other in controller.table.characters if other.id != controller.selected_id]
    people: list[Subject] = [(each.name, partial(_recap_of_character, each)) for each in (*selected, *others)]
    return [(_("The party today"), party_recap), *people[:1], *periods[::-1], *people[1:]]


class RecapForm(Form[tuple[Recap, str]]):
    """Asks what to recap. Its answer is the recap, and a warning of what it leaves out."""

    WIDTH = 74

    def __init__(self, controller: Controller) -> None:
        super().__init__(_("Recap"), _("Read it"))
        self.controller = controller
        self._subjects = _subjects(controller)

    def controls(self) -> ComposeResult:
        yield ChoiceControl(
            "subject", _("Recap of"), {index: name for index, (name, _how) in enumerate(self._subjects)}
        )
        if self.controller.views.viewer.gm:
            yield FlagControl("secrets", _("With secrets"))

    def edits(self) -> dict[str, object]:
        """Report no edits, so that Esc leaves without asking."""
        return {}

    async def submit(self) -> tuple[Recap, str]:
        views = self.controller.views
        _name, recap_of = self._subjects[self["subject"]]
        as_seen = self.values().get("secrets") or not views.viewer.gm

        def recap_and_warning() -> tuple[Recap, str]:
            with views.snapshot():
                if as_seen:
                    return recap_of(views), ""
                return recap_of(views.for_players()), left_out(recap_of(views))

        return await asyncio.to_thread(recap_and_warning)


def _recap_lines(recap: Recap, width: int) -> Iterator[Text]:
    document = document_of(recap)
    for chapter in recap.chapters:
        yield from (*wrapped((chapter.title, "strong"), width), *opening_lines(chapter, width), Text())
        for passage in chapter.passages:
            yield from (*passage_lines(passage, width), Text())
    yield from wrapped((document.state_title, "strong"), width)
    for card in document.cards:
        facts = text(
            (card.sheet.name, "accent"), " · ", (card.state, card.sheet.tone), *(f" · {fact}" for fact in card.facts)
        )
        yield from wrapped(facts, width)
        for item in (item for group in card.groups for item in group.items):
            yield from wrapped(f"{item.sign or ' '} {item.title}", width, "  ")
            for detail in item.details:
                yield from wrapped((detail.text, "dim"), width, "    ")
        for secret in card.secrets:
            yield from wrapped((secret, "bad"), width, "  ")
    if document.others:
        others = ", ".join(f"{name} ({state})" for name, state in document.others)
        yield from (Text(), *wrapped(labelled(document.words["others"], others), width))
    yield from wrapped((document.footnote, "aside"), width) if document.footnote else ()


def _reading(recap: Recap, warning: str) -> Choice:
    width = min(Choice.WIDTH, current_app().size.width) - _AROUND_THE_TEXT
    reader: TextPart = (_("The GM's copy: it holds secrets."), "bad") if recap.with_secrets else (warning, "bad")
    notice = [*wrapped(reader, width), Text()] if text(reader) else []
    saving = {"s": _("Save to a file")} if current_app().may("owner") else {}
    keys = {"enter": _("Copy as Markdown"), **saving, "escape": _("Close")}
    return Choice(joined(_("Recap"), recap.title), lines(*notice, *_recap_lines(recap, width)), keys)


async def make_recap(controller: Controller) -> None:
    if not (answer := await RecapForm(controller).ask()):
        return
    recap, warning = answer
    await save_or_copy(
        controller,
        lambda: _reading(recap, warning),
        _("Recap"),
        f"{recap.campaign} {recap.title}",
        lambda extension: WRITERS[extension](recap),
        with_secrets=recap.with_secrets,
        saved=_("The recap is in {path}"),
        copied=_("Your terminal was asked to copy the recap. Some terminals ignore that."),
    )
