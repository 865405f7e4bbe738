"""Write a recap as Markdown. The output uses lists rather than tables, because chat apps do not draw tables."""

import re
from collections.abc import Iterator

from sequelae.campaign.chronicle import Recap
from sequelae.exchange.recap.document import Card, Item, Story, document_of
from sequelae.exchange.recap.figure import text_figure

_SPECIAL = re.compile(
    r"""
    [\\`*_\[\]<>&|~$@]        # Anywhere.
    | \#(?![0-9])             # Opens or closes a heading.
    | ^[-+=]                  # A list, or a heading's underline.
    | :(?=\S)(?![0-9]{2})     # A link or an emoji, but not a time of day.
    | (?<=www)\.
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NUMBERED = re.compile(r"^([0-9]+)([.)])")


def literal(text: str, continuation: str = "") -> str:
    """Escape text so that Markdown shows it literally.

    `continuation` is put before every line but the first, so that the lines stay in the same list item or quotation.
    """
    lines = (_SPECIAL.sub(r"\\\g<0>", line.strip()) for line in text.splitlines() if line.strip())
    return f"  \n{continuation}".join(_NUMBERED.sub(r"\1\\\2", line) for line in lines)


def quotation(text: str) -> Iterator[str]:
    if text:
        yield f"> {literal(text, '> ')}"


def _story(story: Story, words: dict[str, str]) -> Iterator[str]:
    yield f"## {literal(story.title)}" + (f" ({literal(story.date)})" if story.date else "")
    yield from map(literal, filter(None, (story.summary, story.cast)))
    yield from quotation(story.notes)
    for passage in story.passages:
        continuation = "> " if passage.kind == "narration" else ""
        text = " ".join(
            literal(sentence.text, continuation) + (f" *({words['secret']})*" if sentence.secret else "")
            for sentence in passage.sentences
        )
        if passage.kind == "narration":
            yield f"> **{literal(passage.title)}**  \n> {text}" if passage.title else f"> {text}"
        elif passage.kind == "fight":
            yield f"**{literal(passage.title)}**  \n{text}"
        else:
            yield f"*{literal(passage.days)}* · {text}" if passage.days else text
    if not story.passages and not story.summary:
        yield words["quiet"]


def list_item(item: Item) -> str:
    title = " ".join(filter(None, (item.sign, literal(item.title, "  "))))
    details = (f"  - {literal(detail.text, '    ')}" for detail in item.details)
    return "\n".join([f"- {title}", *details])


def _card(card: Card, words: dict[str, str]) -> Iterator[str]:
    yield f"### {literal(card.sheet.name)}"
    yield " · ".join([f"**{literal(card.state)}**", *map(literal, card.facts)])
    for secret in card.secrets:
        yield from quotation(secret)
    if figure := text_figure(card):
        yield "\n".join(["```", *figure, "```"])
    for group in card.groups:
        if group.title:
            yield f"**{literal(group.title)}**"
        yield "\n".join(map(list_item, group.items))
    if card.is_unmarked:
        yield words["unmarked"]


def _blocks(recap: Recap) -> Iterator[str]:
    document = document_of(recap)
    yield f"# {literal(document.title)}"
    yield literal(document.subtitle)
    yield from quotation(document.warning)
    for story in document.stories:
        yield from _story(story, document.words)
    yield f"## {literal(document.state_title)}"
    for card in document.cards:
        yield from _card(card, document.words)
    if not document.cards:
        yield document.words["nobody"]
    if document.others:
        yield f"### {document.words['others']}"
        yield "\n".join(f"- {literal(name)} · {literal(state)}" for name, state in document.others)
    if document.footnote:
        yield f"*{document.footnote}*"


def to_markdown(recap: Recap) -> str:
    return "\n\n".join(_blocks(recap)) + "\n"
