"""The pane of the Healing page that describes the row under the cursor."""

from collections.abc import Iterator, Mapping

from textual.app import ComposeResult
from textual.containers import VerticalScroll

from sequelae.campaign import (
    ComplicationView,
    ConditionView,
    Convalescence,
    Entry,
    SequelaView,
    Views,
    WoundPrognosis,
    WoundView,
    condition_history,
    convalescences,
    percent,
    prognosis,
    risk_working,
    scar_notice,
)
from sequelae.i18n import _, labelled
from sequelae.rules.clock import format_due, format_duration
from sequelae.rules.game import Game
from sequelae.rules.vocabulary import ORIGINS
from sequelae.rules.wording.descriptions import money_text
from sequelae.rules.wording.phrases import joined, with_asides, with_commas
from sequelae.rules.wounds import CUSTOM
from sequelae.text import capitalised
from sequelae.tui.controller import Controller
from sequelae.tui.danger import compute_in_background, danger_text, known_dangers
from sequelae.tui.flows.aid import wound_label
from sequelae.tui.page import Page
from sequelae.tui.pages.healing.cases import Case, Key, next_step
from sequelae.tui.pages.healing.recovery import RecoveryChart, care_table
from sequelae.tui.pages.healing.tables import origin_note, origin_text, slowdown_text
from sequelae.tui.pages.healing.ward import has_card
from sequelae.tui.widgets.boxes import Box
from sequelae.tui.widgets.dates import format_day
from sequelae.tui.widgets.entries import HOUSE_MARK, Entries, house_legend, without_arithmetic
from sequelae.tui.widgets.labels import Heading, Panel, TextLabel
from sequelae.tui.widgets.styled_text import TextPart, labelled_value, lines, text

_CHART_FROM = 28
"""The minimum height, in lines, at which the page shows the recovery chart."""
_FRAME = 5
_BARS = 2


def title_of(case: Case) -> str:
    """Return the character's name, followed by that of the wound, the sequela or the condition."""
    label = ""
    if case.wound:
        label = wound_label(case.wound)
    elif case.sequela:
        label = (case.sequela.sound_prosthesis or case.sequela).label
    elif case.condition:
        label = case.condition.label
    return joined(case.character.name, label)


def history_of(views: Views, case: Case) -> list[Entry]:
    """Return the journal entries about a case. For a sequela, the entries about its wound come first."""
    if case.sequela:
        return views.sequela_history(case.character.id, case.sequela.number)
    if case.wound:
        return views.wound_history(case.character.id, case.wound.number)
    if case.condition:
        return condition_history(views, case.character.id, case.condition)
    return views.crisis_history(case.character.id) if case.kind == "crisis" else []


def _entry_origin(game: Game, table: str, key: str, *, reworded: bool, in_full: bool) -> TextPart:
    """Return the note that follows the name of a complication or of a sequela."""
    origin = "" if key == CUSTOM or reworded else game.origin(f"{table}.{key}")
    return origin_note(origin, origin_text(game, table, key, reworded=reworded), in_full=in_full), "aside"


def _rule_origin(game: Game, rule: str, *, in_full: bool) -> TextPart:
    origin = game.origin(rule)
    return origin_note(origin, _(ORIGINS[origin]), in_full=in_full), "aside"


def _complication(game: Game, ailment: ComplicationView, *, healed: bool, origins: bool) -> Iterator[TextPart]:
    origin = _entry_origin(game, "complications", ailment.key, reworded=bool(ailment.own_words), in_full=origins)
    yield text(labelled_value(_("Complication"), ailment.marked_name, "plain" if healed else "bad"), origin)
    if not healed:
        slowdown = slowdown_text(game, grave=ailment.grave, with_origin=origins)
        yield text(ailment.description, " " if ailment.description else "", (slowdown, "dim"))


def _condition(game: Game, condition: ConditionView, *, origins: bool) -> Iterator[TextPart]:
    if condition.description:
        yield condition.description
    origin = _rule_origin(game, f"condition_presets.{condition.key}", in_full=origins) if condition.key else ""
    yield text(labelled_value(_("Effects"), condition.summary or "-", "bad"), origin)
    yield labelled_value(_("Since"), format_day(condition.since))
    if condition.next_loss_in:
        yield labelled_value(_("Next"), format_due(_("loss"), condition.next_loss_in))
    if condition.ends_in:
        yield labelled_value(_("Ends in"), format_duration(condition.ends_in, units=2))
    elif not condition.resist:
        yield _("It lasts until the GM ends it."), "dim"


def _sequela(game: Game, sequela: SequelaView, cause: WoundView | None, *, origins: bool) -> Iterator[TextPart]:
    if fitted := sequela.sound_prosthesis:
        yield labelled_value(_("Prosthesis"), joined(with_asides(fitted.label, sequela.location_label), fitted.summary))
        yield capitalised(_("in place of: {sequela}").format(sequela=sequela.label)), "dim"
        return
    if sequela.prosthesis:
        yield capitalised(_("broken prosthesis: {name}").format(name=sequela.prosthesis.label)), "bad"
    reworded = bool(sequela.own_label or sequela.own_description)
    origin = _entry_origin(game, "sequelae", sequela.key, reworded=reworded, in_full=origins)
    yield text(labelled_value(_("Sequela"), with_asides(sequela.label, sequela.location_label)), origin)
    if sequela.description:
        yield sequela.description
    effects = labelled_value(_("Effects"), sequela.effects_text or "-", "bad" if sequela.effects else "plain")
    if sequela.effects and sequela.effects == game.tables.effects.get(sequela.key):
        effects.append_text(text(_rule_origin(game, f"effects.{sequela.key}", in_full=origins)))
    yield effects
    if cause:
        yield labelled_value(_("Left by"), joined(wound_label(cause), cause.description or cause.look))


class CaseDetail(Box):
    """A case's facts and history and, when there is room under them, a stable wound's chart."""

    DEFAULT_CSS = """
    CaseDetail #case VerticalScroll { scrollbar-gutter: stable; }
    CaseDetail #case Heading { margin-top: 1; }
    """

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.arithmetic = False
        self.outlooks: Mapping[int, Convalescence] = {}
        """The forecasts that the page has worked out for its cards, by patient."""
        self._facts = TextLabel()
        self._heading = Heading(_("History"))
        self._history = Entries()
        self._scroll = _Scroll(self._facts, self._heading, self._history)
        self.chart = RecoveryChart()
        self._panel = Panel("", self._scroll, id="case")
        self._curves = Panel(_("Chance of having healed"), self.chart)
        self._panel.styles.height = "1fr"
        self._panel.styles.padding = (0, 0, 0, 1)
        self._curves.styles.height = "40%"
        self._curves.display = False
        self._key: Key | None = None

    def compose(self) -> ComposeResult:
        yield self._panel
        yield self._curves

    def on_resize(self) -> None:
        """Draw the page again only if the size matters: to the table in the arithmetic, or to showing the chart."""
        if self.arithmetic or self._curves.display != self._shows_chart():
            self._redraw_page()

    def _shows_chart(self) -> bool:
        # Before the first layout, use the terminal's height, since typing ahead into a dialog may delay the layout.
        height = self.size.height or self.app.size.height - _BARS
        return bool(self.chart.cares) and height >= _CHART_FROM

    def _redraw_page(self) -> None:
        if self._key and (page := self.query_ancestor(Page)).display:
            page.refit()

    def odds(self, case: Case) -> WoundPrognosis | None:
        """Return the prognosis of the case's wound, if it is stable and the viewer may know it."""
        key = case.character.id
        views = self._controller.views
        if case.wound is None or case.wound.state != "stable" or case.character.known != "all":
            return None
        found = self._controller.cached(("prognosis", key), lambda: prognosis(views, key))
        return next((wound for wound in found.wounds if wound.number == case.wound.number), None)

    def history(self, case: Case) -> list[Entry]:
        return self._controller.cached(("history", case.key), lambda: history_of(self._controller.views, case))

    def cause(self, case: Case) -> WoundView | None:
        """Return the case's wound, or the wound that left its sequela."""
        if case.sequela is None:
            return case.wound
        wounds = self._controller.with_healed_wounds(case.character).wounds
        return next((wound for wound in wounds if wound.number == case.sequela.wound), None)

    def _outlook(self, key: int) -> Convalescence | None:
        if key in self.outlooks:
            return self.outlooks[key]
        return self._controller.cached(("outlook", key), lambda: convalescences(self._controller.views, [key])).get(key)

    def _wound(self, case: Case, wound: WoundView) -> Iterator[TextPart]:
        character = case.character
        outlook = self._outlook(case.character.id)
        odds = self.odds(case)
        wound_outlook = outlook.wounds.get(wound.number) if outlook else None
        if wound.description or wound.look != wound.type_label:
            yield wound.description or capitalised(wound.look)
        yield capitalised(with_commas(wound.type_label, format_day(wound.taken_at))), "dim"
        if wound.healed_at is not None:
            ending = capitalised(_("lost with the limb")) if wound.lost_with_limb else _("Healed")
            yield labelled_value(ending, format_day(wound.healed_at))
        elif wound.penalty:
            penalty = _(self._controller.game.words.penalty).format(penalty=f"{wound.penalty:+}")
            yield labelled_value(_("Penalty"), penalty)
        if due := next_step(character, wound):
            chance_text = wound_outlook.chance_text if wound_outlook and due.label == wound.next_step else ""
            yield labelled_value(_("Next"), format_due(due.label, due.seconds) + chance_text)
        if self.arithmetic and wound_outlook:
            yield from ((line, "aside") for line in wound_outlook.working)
        if self.arithmetic and outlook and outlook.bill:
            yield labelled_value(_("Likely bill"), money_text(self._controller.game, outlook.bill))
        if wound.ongoing:
            yield f"▲ {capitalised(wound.ongoing)}", "grave"
        if outlook and outlook.cure and wound.healed_at is None:
            yield labelled_value(capitalised(outlook.advice), outlook.cure.needs)
            yield outlook.cure.heading, "aside"
            for label, chance in outlook.cure.chances.items():
                yield f"  {labelled(label, percent(chance))}", "aside"
        if character.treated_wound == wound.number and character.treated_by:
            yield labelled_value(_("First aid"), character.treated_by)
        if wound.complication:
            yield from _complication(
                self._controller.game, wound.complication, healed=wound.healed_at is not None, origins=self.arithmetic
            )
        yield from self._risk(case, wound)
        if left := [sequela.label for sequela in character.sequelae if sequela.wound == wound.number]:
            yield labelled_value(_("Sequela"), ", ".join(left))
        if odds and odds.cares and self.arithmetic:
            if odds.scars:
                yield scar_notice(), "aside"
            yield lines("", *care_table(odds, self.size.width - _FRAME))
        elif wound.warning:
            yield f"! {capitalised(wound.warning)}", "bad"

    def _risk(self, case: Case, wound: WoundView) -> Iterator[TextPart]:
        if self.arithmetic and wound.risk and wound.complication and wound.healed_at is None:
            yield labelled_value(_("Risk of a sequela"), _("{risk} % if it healed now").format(risk=wound.risk))
        if not self.arithmetic or case.character.known != "all":
            return
        if working := risk_working(self._controller.views, case.character.id, wound.number):
            yield _("Risk of a complication, then of a sequela: {sum}").format(sum=working), "aside"

    def _lines(self, case: Case) -> Iterator[TextPart]:
        character = case.character
        game = self._controller.game
        danger = None if has_card(character) else known_dangers(self._controller, [character.id]).get(character.id)
        compute_in_background(self, [danger], self._redraw_page)
        if danger:
            yield danger_text(danger)
        if case.wound:
            yield from self._wound(case, case.wound)
        elif case.sequela:
            yield from _sequela(game, case.sequela, self.cause(case), origins=self.arithmetic)
        elif case.condition:
            yield from _condition(game, case.condition, origins=self.arithmetic)
        else:
            yield from ((f"▲ {capitalised(harm.text)}", "grave") for harm in character.ongoing)
            label = _("Points") if character.max_points else _("State")
            yield labelled_value(label, joined(character.figures_text, character.state))
            if character.active and character.care_text:
                yield labelled_value(_("Care plan"), character.care_text)

    def show(self, case: Case, hint: TextPart = "") -> None:
        odds = self.odds(case)
        facts = lines(*self._lines(case), *([hint] if hint else []))
        history = self.history(case) if self.arithmetic else list(map(without_arithmetic, self.history(case)))
        is_marked = any(HOUSE_MARK in words for words in (facts.plain, *(entry.text for entry in history)))
        self._panel.label(title_of(case), (house_legend() if is_marked else "", "aside"))
        self._facts.show(facts)
        self._history.show(history)
        self._heading.display = bool(history)
        self.chart.show(odds.cares if odds else ())
        self._curves.display = self._shows_chart()
        if case.key != self._key:
            self._key = case.key
            self._scroll.scroll_home(animate=False)


class _Scroll(VerticalScroll):
    """A scrolling container whose arrow keys move it without animation."""

    def action_scroll_up(self) -> None:
        self.scroll_up(animate=False)

    def action_scroll_down(self) -> None:
        self.scroll_down(animate=False)
