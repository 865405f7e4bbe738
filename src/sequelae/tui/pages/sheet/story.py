"""Draws the parts of the Sheet page that are only read: the body and its armour, the wounds and the notes."""

from collections.abc import Iterator

from rich.text import Text

from sequelae.campaign import CharacterView, SectionKey, SheetDescription, TextSection
from sequelae.i18n import _, labelled
from sequelae.tui.pages.sheet.chart import injury_lines, section_lines
from sequelae.tui.widgets.figure import WORN
from sequelae.tui.widgets.styled_text import fitted, text, wrapped
from sequelae.value import replace

_LEFT_OUT: tuple[SectionKey, ...] = ("losses", "timers")
"""The sections that the Sheet page omits, because the Table page shows them."""
_PLACED: tuple[SectionKey, ...] = (
    "emergencies",
    "care",
    "tracks",
    "location_points",
    "conditions",
    "wounds",
    "sequelae",
    "healed",
    "attributes",
    "skills",
    "armour",
    "protection",
    "weapons",
    "wealth",
    "items",
)
"""The sections that have a place of their own on the page. Every other section is shown with the notes."""


def armour_lines(character: CharacterView, width: int, *, spelt_out: bool) -> Iterator[Text]:
    """Draw a line for each piece of armour, with its present numbers. `spelt_out` adds what it covers."""
    for piece in character.armour:
        figures = "/".join(map(str, piece.present)) if character.armour_columns else piece.summary
        numbers = text(" ", figures, (WORN if piece.wear else " ", "bad"))
        if not piece.worn:
            numbers = text((f" {_('not worn')}", "dim"))
        name = text(piece.name, (f" · {piece.covers_text}" if spelt_out and character.armour_columns else "", "dim"))
        yield fitted(name, width - numbers.cell_len) + numbers


def health_lines(sheet: SheetDescription, width: int, *, brief: bool) -> Iterator[Text]:
    """Draw the conditions, the wounds, the sequelae and the care. `brief` leaves out their looks, and healed wounds."""
    conditions = [section for section in sheet.sections if section.key == "conditions"]
    for section in conditions:
        yield from section_lines(section, width)
    yield from injury_lines(_without_descriptions(sheet) if brief else sheet, width)
    if sheet.rows("wounds"):
        for row in sheet.rows("care"):
            yield from wrapped((row.title, "dim"), width)
    if not (conditions or sheet.on_body):
        yield from wrapped((_("No wound, sequela or condition."), "dim"), width)
    for section in sheet.sections:
        if section.key == "healed" and not brief:
            yield text((section.title, "accent"))
            yield from section_lines(section, width)


def _without_descriptions(sheet: SheetDescription) -> SheetDescription:
    sections = []
    for section in sheet.sections:
        rows = (
            replace(row, details=tuple(detail for detail in row.details if detail.kind != "description"))
            for row in section.rows
        )
        sections.append(replace(section, rows=tuple(rows)))
    return replace(sheet, sections=tuple(sections))


def notes_lines(sheet: SheetDescription, width: int, *, titled: bool) -> Iterator[Text]:
    """Draw the notes, and any section that has no other place. Without `titled`, the notes lack their own title."""
    for section in sheet.without(*_LEFT_OUT, *_PLACED):
        if section.key == "notes" and not titled:
            yield from section_lines(section, width)
        elif isinstance(section, TextSection):
            title = text((labelled(section.title, ""), "bad" if section.secret else "accent"))
            yield from wrapped(text(title, (section.text, section.rows[0].tone)), width)
        else:
            yield text((section.title, "accent"))
            yield from section_lines(section, width)
