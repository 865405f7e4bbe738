"""Events about the campaign as a whole: time, game sessions, notes, and taking back an action."""

import msgspec

from sequelae.i18n import _, format_date
from sequelae.rules.clock import format_clock, spell_duration
from sequelae.rules.events import Event, Public, Wording
from sequelae.rules.game import Game
from sequelae.rules.wording.phrases import (
    joined,
    rolls_text,
)
from sequelae.text import shortened

_EXCERPT_LENGTH = 100
"""How much of a note's text is repeated when the note falls due."""


class CampaignCreated(Event):
    kind = "created"
    shown = "of the party"
    told = "never"

    title: Public[str]

    def describe(self, game: Game) -> Wording:
        return Wording(_("{title} begins, under the rules of {game}").format(title=self.title, game=game.title))


class TimePassed(Event):
    kind = "waited"
    shown = "of the party"
    told = "never"

    seconds: Public[int]
    round: Public[int | None]
    """The round that begins, if the wait was for the next round of a fight."""
    stopped: Public[bool]
    """Whether the wait ended early, because a character was about to be in danger."""

    def describe(self, game: Game) -> Wording:
        if self.round:
            return Wording(_("Round {number}").format(number=self.round))
        form = _("Time passes: {time}, up to a danger") if self.stopped else _("Time passes: {time}")
        return Wording(form.format(time=spell_duration(self.seconds)), rolls_text(self.rolls, game))


class SessionEvent(Event):
    group = "notes"
    shown = "of the party"
    told = "never"

    number: Public[int]
    title: Public[str]

    def headline(self, form: str) -> str:
        return joined(form.format(number=self.number), self.title)


class SessionStarted(SessionEvent):
    kind = "session-started"

    date: Public[str]

    def describe(self, game: Game) -> Wording:
        return Wording(self.headline(_("Game session {number} starts")), format_date(self.date))


class SessionEnded(SessionEvent):
    kind = "session-ended"

    notes: str | None
    summary: Public[str] = ""

    def describe(self, game: Game) -> Wording:
        return Wording(self.headline(_("Game session {number} ends")), self.notes or "")


class SessionEdited(SessionEvent):
    kind = "session-edited"

    notes: str | None
    summary: Public[str] = ""

    def describe(self, game: Game) -> Wording:
        return Wording(self.headline(_("Game session {number} is edited")), self.notes or "")


class NoteWritten(Event):
    kind = "note"
    group = "notes"
    shown = "of the party"

    text: Public[str]
    title: Public[str] = ""
    note: Public[int | None] = None
    """The id under which the note is kept."""
    due_at: Public[int | None] = None

    def describe(self, game: Game) -> Wording:
        due = "" if self.due_at is None else _("due on {clock}").format(clock=format_clock(self.due_at, game.calendar))
        return Wording(self._form().format(text=joined(self.title, self.text)), due)

    def _form(self) -> str:
        return _("GM-only note: {text}") if self.audience == "gm" else _("Note: {text}")


class NoteEdited(NoteWritten):
    """A kept note was changed. The event holds the whole note as the change left it."""

    kind = "note-edited"

    made_public: Public[bool] = False

    def _form(self) -> str:
        if self.audience == "gm":
            return _("GM-only note, edited: {text}")
        return _("Note: {text}") if self.made_public else _("Note, edited: {text}")


class NoteRemoved(Event):
    kind = "note-removed"
    group = "notes"
    told = "never"

    note: int
    heading: str

    def describe(self, game: Game) -> Wording:
        return Wording(_("Note removed: {text}").format(text=self.heading))


class NoteFellDue(Event):
    kind = "note-due"
    group = "notes"
    shown = "of the party"

    note: Public[int]
    title: Public[str]
    text: Public[str]

    def describe(self, game: Game) -> Wording:
        excerpt = shortened(self.text, _EXCERPT_LENGTH)
        return Wording(_("Now due: {text}").format(text=joined(self.title, excerpt)), tone="bad")


class Rerolled(Event):
    kind = "rerolled"
    shown = "of the party"
    told = "never"

    reason: str | None
    """The GM's reason. It is secret, since it may describe the discarded result or name a hidden NPC."""

    def describe(self, game: Game) -> Wording:
        return Wording(_("The GM has rerolled this"), self.reason or "")


Move = tuple[str, int | None, int, int | None]
"""The renumbering of a wound or a sequela: `wound` or `sequela`, the owner's id, the old number, and the new one if
any.
"""


class StruckOut(Event):
    kind = "voided"
    told = "never"

    action: int
    replayed_from: int = msgspec.field(name="from")
    """The id of the first action that was played again."""
    headline: Event
    """The first event of the action that was struck out."""
    reason: str
    moves: list[Move] = msgspec.field(default_factory=list)

    def describe(self, game: Game) -> Wording:
        text = _("The GM strikes out action #{number}: {summary}")
        return Wording(text.format(number=self.action, summary=self.headline.describe(game).text), self.reason)
