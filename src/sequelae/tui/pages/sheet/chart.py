"""The figure with a character's wounds and scars: named beside it, then told in full under it."""

from collections.abc import Iterator
from textwrap import wrap
from typing import Protocol

from rich.text import Text
from textual.geometry import Size
from textual.widget import Widget

from sequelae.campaign import CharacterView
from sequelae.i18n import _, ngettext
from sequelae.tui.widgets.drawing import GAP, drawing_of
from sequelae.tui.widgets.figure import Mark, look_of, marks_at, signs_text
from sequelae.tui.widgets.ink import fitted, lines, text

_ROOM_FOR_LABELS = 16
_LINES_AROUND = 11


def _name(character: CharacterView, location: str, marks: list[Mark]) -> Text:
    healed = sum(wound.location == location and wound.state == "healed" for wound in character.wounds)
    past = ngettext("{count} healed", "{count} healed", healed).format(count=healed) if healed else ""
    return text((_(character.body.locations[location].label), "strong" if marks else "dim"), (f"  {past}", "aside"))


def labelled_body(character: CharacterView, width: int, height: int) -> list[Text]:
    """The largest figure that fits, or a list for a body that has none."""
    marks = {location: marks_at(character, location) for location in character.body.locations}
    drawing = drawing_of(character.body, height, width - _ROOM_FOR_LABELS)
    room = width - (drawing.width + GAP if drawing else 0)
    labels = {}
    for location, found in marks.items():
        name = _name(character, location, found)
        under = drawing.room_under(location) - 1 if drawing and drawing.height > len(marks) else 0
        if not under:
            labels[location] = [text(name, " ", signs_text(found, room - name.cell_len - 1))]
        else:
            apart = [[mark] for mark in found[: under - 1]]
            labels[location] = [name, *(signs_text(some, room) for some in (*apart, found[under - 1 :]))]
    if drawing is None:
        return [fitted(label, width) for (label,) in labels.values()]
    return drawing.labelled({location: look_of(character, location) for location in marks}, labels, width)


def told(character: CharacterView, width: int) -> Iterator[Text]:
    """Every wound and sequela in full, from the head down."""
    for key, location in character.body.locations.items():
        for mark in marks_at(character, key):
            words = _("{label}: {value}").format(label=_(location.label), value=mark.words)
            for index, line in enumerate(wrap(words, max(1, width - 2), break_on_hyphens=False)):
                yield text(("  " if index else f"{mark.sign} ", mark.ink), line)
            yield from (text((f"  {line}", "aside")) for line in wrap(mark.description, max(1, width - 2)))


class Subject(Protocol):
    """Whom the chart draws: the selected character, or someone as they once stood."""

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
        wanted = (self._subject.selected, width, self.app.size, self.app.theme)
        if wanted != self._drawn_for:
            self._drawn_for, self._drawn = wanted, self._draw(width)
        return self._drawn

    def _draw(self, width: int) -> list[Text]:
        if (character := self._subject.selected) is None:
            return []
        return [*labelled_body(character, width, self.app.size.height - _LINES_AROUND), *told(character, width)]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Text:
        return lines(*self._lines(self.size.width))
