"""Draws the parts of a sheet that the Sheet page and the past sheet share: the body, the state and the rows."""

from collections.abc import Iterator

from rich.text import Text

from sequelae.campaign import (
    CharacterView,
    InjuryRow,
    Row,
    Section,
    SheetDescription,
    SheetHeading,
    TextSection,
    TrackRow,
)
from sequelae.i18n import _, ngettext
from sequelae.tui.widgets.drawing import GAP, abridged, drawing_of
from sequelae.tui.widgets.figure import (
    SMALL_HEIGHT,
    Mark,
    location_points,
    location_style,
    marks_at,
    protection_text,
    signs_text,
)
from sequelae.tui.widgets.styled_text import TextPart, fitted, points_bar, text, wrapped
from sequelae.tui.widgets.theme import StyleName

_ROOM_FOR_LABELS = 14


def _name(character: CharacterView, location: str, marks: list[Mark], width: int) -> Text:
    wounds = (wound for wound in character.wounds if wound.location == location)
    healed = sum(wound.state == "healed" and not wound.lost_with_limb for wound in wounds)
    past = ngettext("{count} healed", "{count} healed", healed).format(count=healed) if healed else ""
    is_armoured = any(any(numbers.values()) for numbers in character.totals.values())
    armour = f" {protection_text(character, location)}" if is_armoured else ""
    points = location_points(character, location)
    name = abridged(_(character.body.locations[location].label), width - len(armour) - points.cell_len)
    return text((name, "strong" if marks else "dim"), points, armour, (f"  {past}" if past else "", "aside"))


def labelled_body(character: CharacterView, width: int, height: int) -> list[Text]:
    """Draw the largest figure that fits, with its labels, or a list for a body that has no figure."""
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


def state_phrases(heading: SheetHeading, bar_width: int = 8) -> list[Text]:
    """Draw a character's points, penalty and state, for the caller to join."""
    phrases = []
    if points := heading.points:
        bar = points_bar(points.left, points.maximum, bar_width)
        phrases.append(text((f"{points.label} ", "dim"), bar, (f" {points.text}", "strong")))
    if heading.penalty:
        phrases.append(text((heading.penalty, "bad")))
    return [*phrases, text((heading.state, heading.tone))]


def track_phrases(sheet: SheetDescription) -> list[Text]:
    """Draw each track, for the caller to join. Those of a crisis, and open-ended ones at 0, wait until they matter."""
    phrases = []
    for row in sheet.rows("tracks"):
        assert isinstance(row, TrackRow)
        shown = row.shown
        is_occasional = shown.track.shown_in_crisis or shown.is_open_ended
        if not is_occasional or shown in sheet.character.pressing_tracks:
            phrases.append(text((f"{row.title} ", "dim"), shown.boxes or shown.figures))
    return phrases


def sign_style(row: Row) -> StyleName:
    """Return the style of a row's sign. A scar or a sound prosthesis has the colour that the figure gives it."""
    is_settled = isinstance(row, InjuryRow) and row.subject == "sequela" and row.tone in ("plain", "good")
    return "accent" if is_settled else row.tone


def _row_lines(row: Row, width: int) -> Iterator[Text]:
    """Draw a sheet row and its details. Its extras and warning are omitted; the Healing page shows the warning."""
    indent = "  " if row.sign else ""
    if row.sign:
        words = text(" · ".join((row.title, *row.facts)))
    else:
        words = text((row.title, row.tone), *((f" · {fact}", "dim") for fact in row.facts))
    for index, line in enumerate(wrapped(words, width - len(indent))):
        sign: TextPart = (f"{row.sign} ", sign_style(row)) if row.sign and index == 0 else indent
        yield text(sign, line)
    for detail in row.details:
        if detail.kind != "warning":
            yield from wrapped((detail.text, "aside" if detail.kind == "description" else "plain"), width, "  ")


def section_title(section: Section) -> TextPart:
    """Return a section's title, in the colour of a warning if only the GM may read it."""
    return (section.title, "bad") if isinstance(section, TextSection) and section.secret else section.title


def section_lines(section: Section, width: int) -> Iterator[Text]:
    """Draw the rows of any section."""
    for row in section.rows:
        yield from _row_lines(row, width)


def injury_lines(sheet: SheetDescription, width: int) -> Iterator[Text]:
    """Draw the open wounds and the sequelae as one list, gravest first."""
    for row in sheet.on_body:
        yield from _row_lines(row, width)
