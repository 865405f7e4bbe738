"""Drawing a character's body from the front, with its wounds and sequelae, as lines of text or as SVG shapes."""

from itertools import zip_longest

from sequelae.campaign import InjuryRow
from sequelae.exchange.recap.document import Card
from sequelae.i18n import _, pgettext
from sequelae.rules.vocabulary import wound_number
from sequelae.value import Value


class _Figure(Value):
    """The drawing of one shape of body in text."""

    locations: tuple[str, ...]
    art: tuple[str, ...]
    """The lines of the drawing. A digit is the place for the sign of the location that has that index."""


_FIGURES = (
    _Figure(
        ("head", "right-arm", "left-arm", "trunk", "right-leg", "left-leg"),
        (
            "R   ╭───╮   L",
            "    │ 0 │    ",
            "╭───┼───┼───╮",
            "│ 1 │ 3 │ 2 │",
            "╰─┬─┴─┬─┴─┬─╯",
            "  │ 4 │ 5 │  ",
            "  ╰───┴───╯  ",
        ),
    ),
    _Figure(
        ("head", "right-arm", "left-arm", "chest", "abdomen", "right-leg", "left-leg"),
        (
            "R   ╭───╮   L",
            "    │ 0 │    ",
            "╭───┼───┼───╮",
            "│ 1 │ 3 │ 2 │",
            "╰───┼───┼───╯",
            "    │ 4 │    ",
            "  ╭─┴─┬─┴─╮  ",
            "  │ 5 │ 6 │  ",
            "  ╰───┴───╯  ",
        ),
    ),
)

WIDTH = 120
# Outlines and spots are by location, or else by part. Limbs are drawn on the reader's left, and mirrored.
_OUTLINES = {
    "head": "M60 4c10 0 15 7 15 16c0 8-3 14-8 17v6h-14v-6c-5-3-8-9-8-17c0-9 5-16 15-16z",
    "trunk": "M52 45h16c5 2 11 3 15 4c0 18-2 32-5 48c1 9 3 17 4 26l-22 8l-22-8c1-9 3-17 4-26c-3-16-5-30-5-48"
    "c4-1 10-2 15-4z",
    "chest": "M52 45h16c5 2 11 3 15 4c0 15-1.4 27-3.6 40h-38.8c-2.2-13-3.6-25-3.6-40c4-1 10-2 15-4z",
    "abdomen": "M41 91h38l-1 6c1 9 3 17 4 26l-22 8l-22-8c1-9 3-17 4-26z",
    "arm": "M35 49.5c-8 2-12 7-13 16l-4 29l-6 30c-4 7-5 14-1 18c5 2 9-5 10-16l10-30l6-22c-1-8-2-16-2-25z",
    "leg": "M37.7 125l21 7.7l-2.7 45l-2 50l1 11c-5 2-13 2-19 0c1-4 6-7 7-11l-4-48c-2-18-3-37-1.3-54.7z",
}
_SPOTS = {
    "head": [(60, 21), (60, 38)],
    "trunk": [(60, 72), (60, 92), (60, 112), (47, 58), (73, 58)],
    "chest": [(60, 76), (49, 59), (71, 59)],
    "abdomen": [(60, 104), (50, 117), (70, 117)],
    "arm": [(27, 76), (22, 98), (17, 120)],
    "leg": [(48, 152), (48, 176), (48, 200)],
}


class Shape(Value):
    """The outline of one location in SVG."""

    label: str
    outline: str
    mirrored: bool
    kind: str
    """The kind of the gravest wound or sequela there, or nothing if there is none."""
    pins: list[tuple[int, int, InjuryRow]]


def _marks_at(card: Card, location: str) -> list[InjuryRow]:
    return [mark for mark in card.description.on_body if mark.location == location]


def _figure_of(card: Card) -> _Figure | None:
    return next((figure for figure in _FIGURES if set(figure.locations) == set(card.sheet.body.locations)), None)


def has_drawing(card: Card) -> bool:
    return _figure_of(card) is not None


def has_body(card: Card) -> bool:
    """Return whether the character has several locations. With only one, there is no body to show."""
    return len(card.sheet.body.locations) > 1


def sides() -> tuple[str, str]:
    return pgettext("side of the body", "R"), pgettext("side of the body", "L")


def shapes(card: Card) -> list[Shape]:
    """Return the outline of each location. A body with no drawing has none, and is shown as its `places`."""
    found = []
    for location, place in card.sheet.body.locations.items() if has_drawing(card) else ():
        marks = _marks_at(card, location)
        part = location if location in _OUTLINES else place.part
        mirrored = location.startswith("left")
        pins = [(WIDTH - x if mirrored else x, y, mark) for (x, y), mark in zip(_SPOTS[part], marks, strict=False)]
        kind = marks[0].kind if marks else ""
        for sequela in card.sheet.sequelae:
            if sequela.takes_limb and sequela.location == location:
                kind = "prosthesis" if sequela.sound_prosthesis else "severed"
        found.append(Shape(_(place.label), _OUTLINES[part], mirrored, kind, pins))
    return found


def places(card: Card) -> list[tuple[str, list[InjuryRow]]]:
    return [(_(place.label), _marks_at(card, location)) for location, place in card.sheet.body.locations.items()]


def text_figure(card: Card) -> list[str]:
    """Return the figure as lines of text. They hold none of the users' text, so they need no escaping."""
    figure = _figure_of(card)
    if figure is None:
        return []
    signs = dict(zip("RL", sides(), strict=True))
    captions = [""]
    for index, location in enumerate(figure.locations):
        marks = _marks_at(card, location)
        shown = [mark for mark in marks if mark.kind == "severed"] or marks
        signs[str(index)] = shown[0].sign if shown else " "
        if marks:
            named = dict.fromkeys(
                mark.sign + (f" {wound_number(mark.number)}" if mark.subject == "wound" else "") for mark in marks
            )
            captions.append(f"{_(card.sheet.body.locations[location].label)}  {'  '.join(named)}")
    drawn = (row.translate(str.maketrans(signs)) for row in figure.art)
    return [f"{row}   {caption}".rstrip() for row, caption in zip_longest(drawn, captions, fillvalue="")]
