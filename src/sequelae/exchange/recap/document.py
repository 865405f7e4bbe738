"""What a recap says, in plain text. Each format only escapes it and lays it out."""

from sequelae.campaign import (
    CharacterView,
    Detail,
    InjuryRow,
    Row,
    Section,
    SectionKey,
    SheetDescription,
    TextSection,
    describe_sheet,
)
from sequelae.campaign.chronicle import Chapter, Passage, Recap
from sequelae.i18n import _, labelled
from sequelae.rules.clock import format_clock
from sequelae.rules.wording.phrases import joined
from sequelae.text import capitalised
from sequelae.value import Value, replace

_LEFT_OUT: tuple[SectionKey, ...] = (
    "timers",
    "tracks",
    "location_points",
    "attributes",
    "skills",
    "armour",
    "protection",
    "weapons",
    "defence",
    "lists",
    "notes",
)
"""The sections of a sheet that a card has no room for."""


class Item(Value):
    """A row of a sheet, laid out as an item of a list."""

    sign: str
    style: str
    """The name of the item's class in the style sheet."""
    title: str
    details: list[Detail]


class Group(Value):
    """A section of a sheet, laid out as a list. Its title may be empty."""

    title: str
    items: list[Item]


class Card(Value, kw_only=True):
    """A short version of a character's sheet, which shows only their health."""

    description: SheetDescription
    state: str
    facts: list[str]
    """The phrases that follow the state on the card's first line."""
    groups: list[Group]
    secrets: list[str]
    """A paragraph for each text that only the GM may read."""

    @property
    def sheet(self) -> CharacterView:
        return self.description.character

    @property
    def brief(self) -> bool:
        return not self.groups

    @property
    def is_unmarked(self) -> bool:
        """Whether the reader knows that the character has no sequela, and has never been wounded."""
        return self.sheet.known != "words" and not self.description.rows("wounds", "sequelae", "healed")


class Story(Value):
    """One chapter of a recap."""

    title: str
    date: str
    summary: str
    notes: str
    cast: str
    passages: list[Passage]


class Document(Value, kw_only=True):
    """A whole recap."""

    title: str
    subtitle: str
    warning: str
    stories: list[Story]
    state_title: str
    cards: list[Card]
    others: list[tuple[str, str]]
    footnote: str
    words: dict[str, str]
    """The fixed headings and phrases."""


def item_of(row: Row) -> Item:
    """Return a sheet's row as a list item. The row's extras get their own line, above any warning or outlook."""
    title = joined(row.title, *row.facts)
    style = row.kind if isinstance(row, InjuryRow) else row.tone
    if style == "healed":
        return Item(row.sign, style, title, [])
    extras = [Detail(capitalised(joined(*row.extras)), "fact")] if row.extras else []
    details = sorted([*row.details, *extras], key=lambda detail: detail.kind in ("warning", "outlook"))
    return Item(row.sign, style, title, details)


def _state(sheet: CharacterView) -> str:
    return joined(sheet.state, _("hidden") if sheet.hidden else "")


def _secret(section: Section) -> str:
    """Return a section as a paragraph if it is a text for the GM alone, or else nothing."""
    return labelled(section.title, section.text) if isinstance(section, TextSection) and section.secret else ""


def card_of(description: SheetDescription) -> Card:
    """Return a sheet as a card. The care plan is on the card's first line, but only if the character has a wound."""
    heading = description.heading
    facts = [labelled(heading.points.label, heading.points.text) if heading.points else ""]
    facts += [labelled(shown.label, shown.figures) for shown in description.character.pressing_tracks]
    facts.append(heading.penalty)
    if description.rows("wounds"):
        facts += [row.title for row in description.rows("care")]
    sections = description.without("care", *_LEFT_OUT)
    listed = [section for section in sections if not _secret(section)]
    return Card(
        description=description,
        state=_state(description.character),
        facts=[capitalised(fact) for fact in facts if fact],
        groups=[Group(section.title, [item_of(row) for row in section.rows]) for section in listed],
        secrets=list(filter(None, map(_secret, sections))),
    )


def story_of(chapter: Chapter) -> Story:
    notes = labelled(_("GM only"), chapter.notes) if chapter.notes else ""
    return Story(
        chapter.title, joined(chapter.date, chapter.days), chapter.summary, notes, chapter.cast_line, chapter.passages
    )


def fixed_words() -> dict[str, str]:
    """Return the headings and phrases that the templates print, in the reader's language."""
    return {
        "quiet": _("Nothing of note happened."),
        "nobody": _("There is no player character."),
        "unmarked": _("No wound and no sequela."),
        "others": _("Others on the scene"),
        "blows": _("Blow by blow"),
        "secret": _("secret"),
    }


def document_of(recap: Recap) -> Document:
    """Put a recap into words, for any format to lay out."""
    # A recap of one period already bears its name.
    stories = [story_of(chapter) for chapter in recap.chapters]
    if [story.title for story in stories] == [recap.title]:
        stories = [replace(stories[0], title=_("What happened"))]
    has_odds = any(patient.outlook for patient in recap.patients)
    odds_note = _("Each outlook is for that wound alone, under this table's rules, which include house rules.")
    return Document(
        title=recap.title,
        subtitle=joined(recap.campaign, recap.game),
        warning=_("The GM's copy: it holds secrets.") if recap.with_secrets else "",
        stories=stories,
        state_title=_("As things stand: {time}").format(time=format_clock(recap.clock, recap.calendar)),
        cards=[card_of(describe_sheet(patient.sheet, recap.rules, patient.outlook)) for patient in recap.patients],
        others=[(other.name, _state(other)) for other in recap.others],
        footnote=odds_note if has_odds else "",
        words=fixed_words(),
    )
