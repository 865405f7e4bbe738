"""The figure with a character's wounds and scars, each named beside it."""

import re
from itertools import zip_longest
from textwrap import wrap
from typing import Protocol

from rich.text import Text
from textual.geometry import Size
from textual.widget import Widget

from sequelae.campaign import CharacterView, SequelaView, WoundView
from sequelae.i18n import _, ngettext
from sequelae.rules.game import AnyGame
from sequelae.rules.vocabulary import WOUND_STATES, wound_number
from sequelae.tui.widgets.figure import SCAR, SEVERED, STABLE, UNSTABLE, Cell, Figure, Look, figure_for, severs
from sequelae.tui.widgets.ink import lines, text

Mark = tuple[Cell, str, str]
"""A sign, what it stands for, and a description for when there is room."""
_GAP = 2
_NO_BREAK = "\N{NO-BREAK SPACE}"
_ROOM_FOR_DESCRIPTIONS = 34


def _wound_mark(wound: WoundView) -> Mark:
    sign: Cell = (UNSTABLE, "grave") if wound.state == "unstable" else (STABLE, "bad")
    words = [f"{wound_number(wound.number)} {wound.severity}", wound.type_label, _(WOUND_STATES[wound.state])]
    words += [wound.complication.label] if wound.complication else []
    return sign, ", ".join(words), wound.description or wound.look


def _sequela_mark(game: AnyGame, sequela: SequelaView) -> Mark:
    sign: Cell = (SEVERED, "grave") if severs(game, sequela) else (SCAR, "accent")
    return sign, ", ".join(filter(None, [sequela.label, sequela.effects_text])), sequela.description


def marks_at(game: AnyGame, character: CharacterView, location: str) -> list[Mark]:
    """The most pressing first."""
    wounds = [wound for wound in character.wounds if wound.location == location and wound.state != "healed"]
    wounds.sort(key=lambda wound: (wound.state != "unstable", -wound.urgency))
    sequelae = [_sequela_mark(game, sequela) for sequela in character.sequelae if sequela.location == location]
    exposures: list[Mark] = [
        (("!", "grave"), game.type_label(harm.kind), "")
        for harm in character.ongoing
        if harm.location == location and harm.is_exposure
    ]
    return [*exposures, *map(_wound_mark, wounds), *sequelae]


def _look(marks: list[Mark]) -> Look:
    signs = [sign for sign, _words, _description in marks]
    missing = any(sign == SEVERED for sign, _ink in signs)
    shown = [sign for sign in signs if sign[0] != SEVERED]
    if shown and shown[0][0] != SCAR:
        ink = shown[0][1]
        return Look(ink, ("░", ink), shown, missing)
    return Look("plain" if signs else "dim", signs=shown, missing=missing)


def _wrapped(words: str, width: int) -> list[str]:
    """Never between a skill and its modifier."""
    tied = re.sub(r" (?=[+-][0-9])", _NO_BREAK, words)
    return [line.replace(_NO_BREAK, " ") for line in wrap(tied, width, break_on_hyphens=False)]


def _caption(character: CharacterView, location: str, marks: list[Mark], width: int) -> list[Text]:
    healed = sum(wound.location == location and wound.state == "healed" for wound in character.wounds)
    past = ngettext("{count} healed", "{count} healed", healed).format(count=healed) if healed else ""
    drawn = [text((_(character.body.locations[location].label), "strong" if marks else "dim"), (f"  {past}", "aside"))]
    for (sign, ink), words, description in marks:
        for index, line in enumerate(_wrapped(words, max(8, width - 2))):
            drawn.append(text(("  " if index else f"{sign} ", ink), line))
        if width >= _ROOM_FOR_DESCRIPTIONS:
            drawn += [text((f"  {line}", "aside")) for line in wrap(description, width - 2)]
    return drawn


def _level_with(figure: Figure, captions: dict[str, list[Text]]) -> list[Text]:
    """Each caption as near to its part of the body as the others allow."""
    drawn: list[Text] = []
    spare = len(figure.art) - sum(map(len, captions.values()))
    for location, caption in captions.items():
        gap = max(0, min(spare, figure.level_of(location) - len(drawn)))
        drawn += [Text()] * gap + caption
        spare -= gap
    return drawn


class Subject(Protocol):
    """Whom the chart draws: the desk's selection, or someone as they once stood."""

    @property
    def game(self) -> AnyGame: ...

    @property
    def selected(self) -> CharacterView | None: ...


class BodyChart(Widget):
    DEFAULT_CSS = "BodyChart { height: auto; text-wrap: nowrap; }"

    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        self._drawn_for: object = None
        self._drawn: list[Text] = []

    def _lines(self, width: int) -> list[Text]:
        """Layout and paint each ask for them."""
        wanted = (self._subject.game, self._subject.selected, width, self.app.size, self.app.theme)
        if wanted != self._drawn_for:
            self._drawn_for, self._drawn = wanted, self._draw(width)
        return self._drawn

    def _draw(self, width: int) -> list[Text]:
        character, figure = self._subject.selected, figure_for(self.app.size)
        if character is None:
            return []
        marks = {location: marks_at(self._subject.game, character, location) for location in character.body.locations}
        body = figure.draw({location: _look(found) for location, found in marks.items()}, character.status)
        room = width - figure.width - _GAP if body else width
        captions = {location: _caption(character, location, found, room) for location, found in marks.items()}
        if not body:
            return [line for caption in captions.values() for line in caption]
        return [
            text(left or " " * figure.width, " " * _GAP, right or "")
            for left, right in zip_longest(body, _level_with(figure, captions))
        ]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Text:
        return lines(*self._lines(self.size.width))
