"""What a handout says, and in which part of the page. Each format only escapes it and lays it out."""

from sequelae.campaign import (
    CharacterView,
    InjuryRow,
    ItemSection,
    Section,
    SectionKey,
    SheetDescription,
    StatSection,
    TableSection,
    TextSection,
    TrackSection,
    Views,
    describe_sheet,
)
from sequelae.campaign.chronicle import Chronicle, left_out_of
from sequelae.exchange.recap.document import Card, Group, card_of, item_of
from sequelae.i18n import _, labelled
from sequelae.rules.clock import format_clock
from sequelae.rules.wording.phrases import joined
from sequelae.text import capitalised
from sequelae.value import Value

_LEFT_OUT: tuple[SectionKey, ...] = ("healed",)
"""The sections that a handout has no room for. Healed wounds pile up without end, and the chronicle tells them."""


class Place(Value, kw_only=True):
    """A location of the body, with its armour and its injuries."""

    label: str
    is_paired: bool
    """Whether the location is on the right or on the left of the body."""
    protection: str
    """The armour's numbers, as in `2/5/3`, or nothing if no armour protects the location."""
    points: str
    """The location's own points, as in `3/5`, or nothing in a game where it has none."""
    marks: list[InjuryRow]


class Handout(Value, kw_only=True):
    """A character's whole sheet, as one viewer may know it."""

    description: SheetDescription
    source: str
    """The campaign, its game, and the moment at which the sheet was taken."""
    with_secrets: bool

    @property
    def name(self) -> str:
        return self.description.heading.name

    @property
    def state(self) -> str:
        heading = self.description.heading
        return joined(capitalised(heading.state), heading.penalty, heading.role)

    @property
    def is_examined(self) -> bool:
        """Whether the reader knows more of the character than their state in a word."""
        return self.description.character.known != "words"

    @property
    def card(self) -> Card:
        """The short version of the sheet, from which the body is drawn."""
        return card_of(self.description)

    @property
    def sections(self) -> list[Section]:
        """The sections to show. The care plan is left out while the character has nothing to recover from."""
        character = self.description.character
        if self.description.rows("wounds") or character.is_hurt:
            return self.description.without(*_LEFT_OUT)
        return self.description.without("care", *_LEFT_OUT)

    @property
    def stats(self) -> dict[SectionKey, StatSection]:
        return {section.key: section for section in self.sections if isinstance(section, StatSection)}

    @property
    def has_modified_stat(self) -> bool:
        return any(row.stat.base is not None and row.stat.effects + row.stat.penalty for row in self.description.stats)

    @property
    def health(self) -> list[Group]:
        """The sections that have no layout of their own, such as conditions, wounds and sequelae."""
        plain = (section for section in self.sections if type(section) is Section)
        return [Group(section.title, [item_of(row) for row in section.rows]) for section in plain]

    @property
    def lists(self) -> list[Section]:
        """The gear and the possessions, and any table of numbers but the one that is shown on the body."""
        listed = (section for section in self.sections if isinstance(section, ItemSection | TableSection))
        return [section for section in listed if section.key != "protection"]

    @property
    def tracks(self) -> list[TrackSection]:
        """The counters to tick. The points of the locations are shown on the body instead."""
        found = (section for section in self.sections if isinstance(section, TrackSection))
        return [section for section in found if section.key != "location_points"]

    @property
    def texts(self) -> list[TextSection]:
        return [section for section in self.sections if isinstance(section, TextSection)]

    @property
    def protection(self) -> TableSection | None:
        tables = (section for section in self.sections if isinstance(section, TableSection))
        return next((table for table in tables if table.key == "protection"), None)

    @property
    def protection_legend(self) -> str:
        """The names of the numbers that each place shows, or nothing if the character has no armour."""
        table = self.protection
        return labelled(table.title, " / ".join(table.columns)) if table else ""

    @property
    def places(self) -> dict[str, Place]:
        """Each location of the body, by its key."""
        character = self.description.character
        table = self.protection
        numbers = dict(zip(character.totals, table.cells, strict=True)) if table else {}
        return {
            key: Place(
                label=capitalised(_(location.label)),
                is_paired=key.startswith(("right-", "left-")),
                protection="/".join(map(str, numbers[key])) if any(numbers.get(key, ())) else "",
                points=shown.figures if (shown := character.points_at(key)) else "",
                marks=[mark for mark in self.description.on_body if mark.location == key],
            )
            for key, location in character.body.locations.items()
        }

    @property
    def words(self) -> dict[str, str]:
        """The fixed headings and phrases, in the reader's language."""
        return {
            "body": _("Body"),
            "health": _("Health"),
            "unhurt": _("No open wound and no sequela."),
            "arrow": _("After →, the value with its effects and the penalty."),
            "warning": _("The GM's copy: it holds secrets.") if self.with_secrets else "",
        }


def handout_from(chronicle: Chronicle, character: CharacterView) -> Handout:
    """Return the handout of a character, whose view must be censored for the same viewer as the chronicle."""
    moment = capitalised(format_clock(chronicle.clock, chronicle.calendar))
    return Handout(
        description=describe_sheet(character, chronicle.game),
        source=joined(chronicle.title, chronicle.game.title, moment),
        with_secrets=chronicle.with_secrets,
    )


def make_handout(views: Views, character: int, *, secrets: bool) -> tuple[Handout, str]:
    """Return a character's handout, and a warning for the GM of what the players' copy leaves out."""
    readers_views = views if secrets else views.for_players()
    with views.snapshot():
        handout = handout_from(Chronicle(readers_views), readers_views.character(character))
        if secrets or not views.viewer.gm:
            return handout, ""
        if not handout.is_examined:
            return handout, _("The players' copy of an NPC's sheet gives only their state, in a word.")
        return handout, left_out_of([], [views.character(character)])
