"""Draws a character's body, coloured by the state of each part.

The figure faces the reader, so its right arm is on the left of the screen.
"""

from rich.text import Text

from sequelae.campaign import BROKEN, FITTED, SCAR, SEVERED, CharacterView, SequelaView, WoundView
from sequelae.i18n import _
from sequelae.rules.body import LIMBS, WHOLE
from sequelae.rules.wording.phrases import with_asides
from sequelae.tui.widgets.drawing import GAP, LocationStyle, abridged, drawing_of
from sequelae.tui.widgets.styled_text import fitted, lines, text
from sequelae.tui.widgets.theme import StyleName
from sequelae.value import Value, replace

UNSTABLE = "▲"
STABLE = "●"
EXPOSED = "!"
WORN = "↓"
"""The sign after the numbers of armour that wear has lowered."""
SMALL_HEIGHT = 5
_ROOM_FOR_LABELS = 14
_SHORTEST_NAME = 7
_SHORTEST_WORD = 10


class Mark(Value):
    """A wound, an exposure or a sequela, as it is shown on one location."""

    sign: str
    style_name: StyleName
    brief: str
    """A description in a word or two."""


def _wound_mark(wound: WoundView) -> Mark:
    return Mark(UNSTABLE, "grave", wound.severity) if wound.state == "unstable" else Mark(STABLE, "bad", wound.severity)


def _sequela_mark(sequela: SequelaView) -> Mark:
    if fitted := sequela.sound_prosthesis:
        return Mark(FITTED, "accent", fitted.label)
    if sequela.prosthesis:
        return Mark(BROKEN, "bad", _("out of order"))
    if sequela.takes_limb:
        return Mark(SEVERED, "grave", _("lost"))
    return Mark(SCAR, "accent", sequela.label)


def sequela_line(sequela: SequelaView) -> str:
    """Return a line such as `‡ limp (left leg)`, or `■ Wooden leg (left leg)` if there is a prosthesis."""
    line = with_asides(sequela.marked_name, sequela.location_label)
    return f"{line}, {_('out of order')}" if sequela.prosthesis and sequela.prosthesis.broken else line


def marks_at(character: CharacterView, location: str) -> list[Mark]:
    """Return the marks on this location, the most urgent first."""
    exposures = [harm for harm in character.ongoing if harm.location == location and harm.is_exposure]
    wounds = [wound for wound in character.wounds if wound.location == location and wound.state != "healed"]
    wounds.sort(key=lambda wound: (wound.state != "unstable", -wound.urgency))
    sequelae = [sequela for sequela in character.sequelae if sequela.location == location]
    sequelae.sort(key=lambda sequela: not sequela.takes_limb)
    return [
        *(Mark(EXPOSED, "grave", harm.state) for harm in exposures),
        *map(_wound_mark, wounds),
        *map(_sequela_mark, sequelae),
    ]


def location_style(character: CharacterView, location: str) -> LocationStyle:
    """Return the colour and the signs with which to draw this location."""
    marks = marks_at(character, location)
    signs = "".join(mark.sign for mark in marks)
    if location in character.missing_limbs:
        return LocationStyle(marks[0].style_name, signs=signs, missing=True)
    if BROKEN in signs[:1]:
        return LocationStyle("dim", 0.45, signs)
    artificial = any(sequela.takes_limb and sequela.location == location for sequela in character.sequelae)
    if artificial or (marks and marks[0].sign not in (SCAR, FITTED)):
        return LocationStyle(marks[0].style_name, signs=signs)
    # Limbs are a little darker, so that sound parts can be told apart. An NPC's wounds may be a secret.
    strength = 0.4 if character.body.locations[location].part in LIMBS else 0.52
    return LocationStyle("dim" if character.status == "dead" or character.known == "words" else "good", strength, signs)


def signs_text(marks: list[Mark], width: int) -> Text:
    """Return each mark's sign and short description.

    If the result is too wide, describe only the first mark. If it is still too wide, return only the signs.
    """
    signs = [text((mark.sign, mark.style_name)) for mark in marks]
    worded = [text((f"{mark.sign} {mark.brief}", mark.style_name)) for mark in marks]
    forms = (Text(" ").join(worded), Text(" ").join([*worded[:1], *signs[1:]]))
    room = width - 2 * len(marks[1:])
    cut = Text(" ").join([fitted(worded[0], room), *signs[1:]]) if marks and room >= _SHORTEST_WORD else text(*signs)
    return next((form for form in forms if form.cell_len <= width), cut)


def protection_text(character: CharacterView, location: str) -> str:
    """Return the present numbers of the armour on a location, as in `2/5/1`, with a sign if wear has lowered them."""
    numbers = list(character.totals[location].values())[: character.armour_columns]
    damaged = any(piece.worn and piece.wear and location in piece.covers for piece in character.armour)
    return "/".join(map(str, numbers)) + (WORN if damaged else "")


def location_points(character: CharacterView, location: str) -> Text:
    """Draw a location's own points after a space, or nothing in a game where it has none."""
    shown = character.points_at(location)
    if shown is None:
        return Text()
    style_name: StyleName = "grave" if shown.value <= 0 else "bad" if shown.value < shown.track.maximum else "plain"
    return text((f" {shown.figures}", style_name))


def small_body(character: CharacterView, width: int) -> Text:
    """Draw the figure in five lines, with the points, the armour and the wounds of each location beside it.

    Limbs with identical labels share a line. If the labels still need more than five lines, the result is a line or two
    taller. A body that has no drawing is shown as a list.
    """
    body = character.body
    drawing = drawing_of(character.body, SMALL_HEIGHT, width - _ROOM_FOR_LABELS)
    numbers = {place: list(character.totals[place].values())[: character.armour_columns] for place in body.locations}
    armour = {place: protection_text(character, place) for place in body.locations}
    if any(words.endswith(WORN) for words in armour.values()):  # Keep the numbers in line.
        armour = {place: words if words.endswith(WORN) else f"{words} " for place, words in armour.items()}
    marks = {place: marks_at(character, place) for place in body.locations}
    names = {place: _(location.label) for place, location in body.locations.items()}
    points = {place: location_points(character, place) for place in body.locations}
    figures = {place: (armour[place], points[place].plain) for place in body.locations}
    for group, (first, *others) in body.groups.items():
        if group != WHOLE and all(figures[key] == figures[first] and not marks[key] for key in (first, *others)):
            names = {place: name for place, name in names.items() if place not in others} | {first: _(group)}

    points_width = max(drawn.cell_len for drawn in points.values())
    room = width - (drawing.width + GAP if drawing else 0) - points_width
    armour_width = max(map(len, armour.values())) + 1 if any(map(any, numbers.values())) else 0
    signs_width = max(len(found) for found in marks.values())
    spare = room - armour_width - signs_width
    name_width = min(max(map(len, names.values())), max(_SHORTEST_NAME, spare - 1))
    gap = " " if name_width < spare else ""
    labels = {
        place: [
            text(
                fitted((abridged(name, name_width), "plain" if marks[place] else "dim"), name_width),
                " " * (points_width - points[place].cell_len),
                points[place],
                (armour[place].rjust(armour_width) if armour_width else "", "plain" if any(numbers[place]) else "dim"),
                gap,
                signs_text(marks[place], room - name_width - armour_width - len(gap)),
            )
        ]
        for place, name in names.items()
    }
    if drawing is None:
        return lines(*(fitted(label, width) for (label,) in labels.values()))
    looks = {place: replace(location_style(character, place), signs="") for place in body.locations}
    return lines(*drawing.labelled(looks, labels, width))
