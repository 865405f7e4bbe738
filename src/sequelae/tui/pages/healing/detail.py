"""All about the row under the cursor."""

from collections.abc import Iterator
from contextlib import suppress

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, VerticalScroll

from sequelae.campaign import Ailment, CharacterView, Entry, SequelaView, Views, WoundPrognosis, WoundView, prognosis
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.clock import format_due
from sequelae.rules.game import AnyGame
from sequelae.rules.vocabulary import ORIGINS
from sequelae.rules.wording.phrases import joined
from sequelae.text import capitalised
from sequelae.tui.controller import Controller
from sequelae.tui.flows.aid import wound_label
from sequelae.tui.pages.healing.cases import Case, Key, next_step
from sequelae.tui.pages.healing.outlook import outlook_lines
from sequelae.tui.pages.healing.tables import origin_text, slowdown_text
from sequelae.tui.widgets.dates import format_day
from sequelae.tui.widgets.entries import Entries
from sequelae.tui.widgets.ink import Heading, Ink, Part, Words, lines, text


def title_of(case: Case) -> str:
    about = wound_label(case.wound) if case.wound else case.sequela.label if case.sequela else ""
    return joined(case.character.name, about)


def history_of(views: Views, case: Case) -> list[Entry]:
    """A sequela's history starts with that of the wound that left it."""
    if case.sequela:
        return views.sequela_history(case.character.id, case.sequela.number)
    if case.wound:
        return views.wound_history(case.character.id, case.wound.number)
    return views.heart_history(case.character.id) if case.kind == "heart" else []


def _fact(label: str, value: str, ink: Ink = "plain") -> Text:
    return text((_("{label}: {value}").format(label=label, value=""), "dim"), (value, ink))


def _complication(game: AnyGame, ailment: Ailment, *, healed: bool) -> Iterator[Part]:
    origin = origin_text(game, "complications", ailment.key, reworded=bool(ailment.own_words))
    yield text(_fact(_("Complication"), ailment.label, "plain" if healed else "bad"), (f"  {origin}", "aside"))
    if not healed:
        yield text(ailment.description, " " if ailment.description else "", (slowdown_text(game), "dim"))


def _wound(game: AnyGame, character: CharacterView, wound: WoundView, odds: WoundPrognosis | None) -> Iterator[Part]:
    yield capitalised(wound.look)
    if wound.description:
        yield _("“{text}”").format(text=wound.description)
    figures = [text(f"{capitalised(wound.type_label)}, {format_day(wound.taken_at)}")]
    figures += [_fact(_("Penalty"), str(wound.penalty))] if wound.healed_at is None else []
    figures += [] if wound.risk is None else [_fact(_("Risk"), f"{wound.risk} %")]
    figures += [] if wound.healed_at is None else [_fact(_("Healed"), format_day(wound.healed_at))]
    yield text((" · ", "dim")).join(figures)
    if due := next_step(character, wound):
        yield _fact(_("Next"), format_due(due.label, due.seconds))
    if wound.ongoing:
        yield f"▲ {capitalised(wound.ongoing)}", "grave"
    if wound.warning:
        yield f"! {capitalised(wound.warning)}", "bad"
    if character.treated_wound == wound.number and character.treated_by:
        yield _fact(_("First aid"), character.treated_by)
    yield from outlook_lines(odds)
    if wound.healed_at is None and not (odds and odds.present):
        yield _fact(_("Care plan"), character.care_text)
    if wound.complication:
        yield from _complication(game, wound.complication, healed=wound.healed_at is not None)
    if left := [sequela.label for sequela in character.sequelae if sequela.wound == wound.number]:
        yield _fact(_("Sequela"), ", ".join(left))


def _sequela(game: AnyGame, sequela: SequelaView, cause: WoundView | None) -> Iterator[Part]:
    origin = origin_text(game, "sequelae", sequela.key, reworded=bool(sequela.own_label or sequela.own_description))
    yield text(_fact(_("Sequela"), f"{sequela.label} ({sequela.location_label})"), (f"  {origin}", "aside"))
    if sequela.description:
        yield sequela.description
    effects = _fact(_("Effects"), sequela.effects_text or "-", "bad" if sequela.effects else "plain")
    if sequela.effects and sequela.effects == game.tables.effects.get(sequela.key):
        effects.append_text(text((f"  {_(ORIGINS[game.origin(f'effects.{sequela.key}')])}", "aside")))
    yield effects
    if cause:
        yield _fact(_("Left by"), joined(wound_label(cause), cause.description or cause.look))


def _facts(game: AnyGame, case: Case, odds: WoundPrognosis | None) -> Iterator[Part]:
    character = case.character
    if case.wound:
        yield from _wound(game, character, case.wound, odds)
    elif case.sequela:
        yield from _sequela(game, case.sequela, case.cause)
    else:
        yield from ((f"▲ {capitalised(harm.text)}", "grave") for harm in character.ongoing)
        yield _fact(_("Points"), joined(f"{character.points}/{character.max_points}", character.state))
        yield _fact(_("Care plan"), character.care_text)


class CaseDetail(VerticalScroll):
    """The facts above the history, or beside it on a wide terminal."""

    DEFAULT_CSS = """
    CaseDetail { height: 1fr; scrollbar-gutter: stable; }
    CaseDetail Container { height: auto; }
    CaseDetail Words, CaseDetail Entries { padding: 0 1; }
    CaseDetail:focus Heading { color: $primary; }
    .-wide CaseDetail { layout: horizontal; }
    .-wide CaseDetail #facts { width: 1fr; min-width: 63; margin-right: 1; }
    .-wide CaseDetail #story { width: 1fr; }
    """
    SCOPED_CSS = False

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._title, self._facts, self._history = Heading(), Words(), Entries()
        self._story = Container(Heading(_("History")), self._history, id="story")
        self._histories: dict[Key, list[Entry]] = {}
        self._prognoses: dict[int, list[WoundPrognosis]] = {}
        self._shown: Key | None = None

    def compose(self) -> ComposeResult:
        yield Container(self._title, self._facts, id="facts")
        yield self._story

    def forget(self) -> None:
        """The campaign may have changed."""
        self._histories.clear()
        self._prognoses.clear()

    def odds(self, case: Case) -> WoundPrognosis | None:
        if case.wound is None or case.wound.state == "healed":
            return None
        if case.character.id not in self._prognoses:
            self._prognoses[case.character.id] = []
            with suppress(Refused):  # Another player's character.
                self._prognoses[case.character.id] = prognosis(self._controller.views, case.character.id).wounds
        return next((wound for wound in self._prognoses[case.character.id] if wound.number == case.wound.number), None)

    def history(self, case: Case) -> list[Entry]:
        if case.key not in self._histories:
            self._histories[case.key] = history_of(self._controller.views, case)
        return self._histories[case.key]

    def show(self, case: Case, hint: Part = "") -> None:
        self._title.show((title_of(case), "accent"))
        self._facts.show(lines(*_facts(self._controller.game, case, self.odds(case)), *([hint] if hint else [])))
        self._history.show(self.history(case))
        self._story.display = bool(self.history(case))
        if case.key != self._shown:
            self._shown = case.key
            self.scroll_home(animate=False)

    def action_scroll_up(self) -> None:
        self.scroll_up(animate=False)

    def action_scroll_down(self) -> None:
        self.scroll_down(animate=False)
