"""The figure with a character's wounds and scars: named beside it, then told in full under it."""

from collections.abc import Iterator

from rich.text import Text

from sequelae.campaign import CharacterView
from sequelae.i18n import _, labelled, ngettext
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.drawing import GAP, abridged, drawing_of
from sequelae.tui.widgets.figure import BY_URGENCY, SMALL_HEIGHT, Mark, location_style, marks_at, signs_text
from sequelae.tui.widgets.styled_text import TextPart, fitted, text, wrapped

_ROOM_FOR_LABELS = 14
_LINES_AROUND = 11


def _name(character: CharacterView, location: str, marks: list[Mark], width: int) -> Text:
    healed = sum(wound.location == location and wound.state == "healed" for wound in character.wounds)
    past = ngettext("{count} healed", "{count} healed", healed).format(count=healed) if healed else ""
    name = abridged(_(character.body.locations[location].label), width)
    return text((name, "strong" if marks else "dim"), (f"  {past}", "aside"))


def labelled_body(character: CharacterView, width: int, height: int) -> list[Text]:
    """The largest figure that fits, or a list for a body that has none."""
    marks = {location: marks_at(character, location) for location in character.body.locations}
    drawing = drawing_of(character.body, height, width - _ROOM_FOR_LABELS)
    room = width - (drawing.width + GAP if drawing else 0)
    labels = {}
    for location, found in marks.items():
        name = _name(character, location, found, room)
        under = drawing.room_under(location) - 1 if drawing and drawing.height > SMALL_HEIGHT else 0
        if not under:
            labels[location] = [text(name, " ", signs_text(found, room - name.cell_len - 1))]
        else:
            apart = [[mark] for mark in found[: under - 1]]
            labels[location] = [name, *(signs_text(some, room) for some in (*apart, found[under - 1 :]))]
    if drawing is None:
        return [fitted(label, width) for (label,) in labels.values()]
    return drawing.labelled({location: location_style(character, location) for location in marks}, labels, width)


def _hanging(sign: TextPart, words: str, description: str, width: int) -> Iterator[Text]:
    for index, line in enumerate(wrapped(words, width - 2)):
        yield text(" " if index else sign, " ", line)
    yield from wrapped((description, "aside"), width, "  ") if description else ()


def told(character: CharacterView, width: int) -> Iterator[Text]:
    """Every wound and sequela in full: what is pressing first, then from the head down."""
    found = [(place, mark) for key, place in character.body.locations.items() for mark in marks_at(character, key)]
    for place, mark in sorted(found, key=lambda pair: BY_URGENCY.index(pair[1].sign)):
        words = labelled(_(place.label), mark.words)
        yield from _hanging((mark.sign, mark.style_name), words, mark.description, width)


def whole_chart(character: CharacterView, width: int) -> list[Text]:
    return [*labelled_body(character, width, current_app().size.height - _LINES_AROUND), *told(character, width)]
