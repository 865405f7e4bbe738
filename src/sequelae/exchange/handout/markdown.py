"""A handout as Markdown. It uses lists rather than tables, because chat apps do not draw tables."""

from collections.abc import Iterator

from sequelae.campaign import Section, StatSection, TextSection
from sequelae.exchange.handout.document import Handout
from sequelae.exchange.recap.document import item_of
from sequelae.exchange.recap.figure import text_figure
from sequelae.exchange.recap.markdown import list_item, literal, quotation
from sequelae.i18n import labelled


def _section(section: Section) -> Iterator[str]:
    if section.title:
        yield f"**{literal(section.title)}**"
    match section:
        case StatSection():
            yield " · ".join(literal(" ".join((row.title, *row.facts))) for row in section.rows)
        case TextSection():
            yield from quotation(section.text)
        case _:
            yield "\n".join(list_item(item_of(row)) for row in section.rows)


def _blocks(handout: Handout) -> Iterator[str]:
    yield f"# {literal(handout.name)}"
    yield literal(handout.source)
    yield from quotation(handout.words["warning"])
    state = f"**{literal(handout.state)}**"
    points = handout.description.heading.points
    yield f"{state} · {literal(labelled(points.label, points.text))}" if points else state
    if handout.is_examined and (figure := text_figure(handout.card)):
        yield "\n".join(["```", *figure, "```"])
    for section in handout.sections:
        yield from _section(section)


def to_markdown(handout: Handout) -> str:
    return "\n\n".join(_blocks(handout)) + "\n"
