"""What a recap says, in plain text. Each format only escapes it and lays it out."""

from typing import Literal

from sequelae.campaign import CharacterView, SequelaView, WoundView
from sequelae.campaign.chronicle import Chapter, Passage, Patient, Recap
from sequelae.i18n import _, labelled
from sequelae.rules.calendar import Calendar
from sequelae.rules.clock import format_clock, format_day, format_due
from sequelae.rules.vocabulary import WOUND_STATES, wound_number
from sequelae.rules.wording.phrases import joined
from sequelae.text import capitalised
from sequelae.value import Value, replace

Kind = Literal["unstable", "stable", "healed", "scar", "severed", "prosthesis"]
SIGNS: dict[Kind, str] = {"unstable": "▲", "stable": "●", "healed": "✓", "scar": "‡", "severed": "╳", "prosthesis": "■"}


class Mark(Value):
    """A wound or a sequela."""

    kind: Kind
    location: str
    title: str
    details: list[str]
    outlook: str = ""
    number: int | None = None

    @property
    def sign(self) -> str:
        return SIGNS[self.kind]


class Card(Value, kw_only=True):
    sheet: CharacterView
    state: str
    facts: list[str]
    secret: str
    groups: dict[str, list[Mark]]
    """By heading."""

    @property
    def brief(self) -> bool:
        return not self.groups

    @property
    def on_body(self) -> list[Mark]:
        """The gravest first."""
        marks = (mark for group in self.groups.values() for mark in group if mark.kind != "healed")
        return sorted(marks, key=lambda mark: list(SIGNS).index(mark.kind))


class Story(Value):
    title: str
    date: str
    summary: str
    notes: str
    cast: str
    passages: list[Passage]


class Document(Value, kw_only=True):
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


def fact(label: str, value: str) -> str:
    return labelled(label, value) if value else ""


def _wound(wound: WoundView, outlook: str, calendar: Calendar, *, dead: bool) -> Mark:
    severity = wound.worst_severity if wound.state == "healed" else wound.severity
    name = f"{wound_number(wound.number)} {capitalised(wound.location_label)}"
    title = joined(name, wound.type_label, severity)
    if wound.state == "healed":
        when = "" if wound.healed_at is None else format_day(wound.healed_at, calendar)
        return Mark("healed", wound.location, joined(title, when), [], number=wound.number)
    step = ""
    if wound.next_in is not None:
        step = format_due(wound.next_step, wound.next_in)
    details = [
        wound.description or capitalised(wound.look),
        fact(_("Complication"), wound.complication.label if wound.complication else ""),
        capitalised(joined(wound.ongoing, step)),
    ]
    title = title if dead else joined(title, _(WOUND_STATES[wound.state]))
    prospects = fact(_("Outlook"), outlook)
    return Mark(wound.state, wound.location, title, list(filter(None, details)), prospects, wound.number)


def sequela_mark(sequela: SequelaView) -> Mark:
    if fitted := sequela.sound_prosthesis:
        title = joined(f"{capitalised(fitted.label)} ({sequela.location_label})", fitted.summary)
        place = _("in place of: {sequela}").format(sequela=sequela.label)
        return Mark("prosthesis", sequela.location, title, [capitalised(place)])
    broken = _("broken prosthesis: {name}").format(name=sequela.prosthesis.label) if sequela.prosthesis else ""
    title = joined(f"{capitalised(sequela.label)} ({sequela.location_label})", broken)
    kind: Kind = "severed" if sequela.takes_limb else "scar"
    return Mark(
        kind, sequela.location, title, list(filter(None, [sequela.description, capitalised(sequela.effects_text)]))
    )


def _state(sheet: CharacterView) -> str:
    return joined(sheet.state, _("hidden") if sheet.hidden else "")


def card_of(patient: Patient, points_label: str, calendar: Calendar) -> Card:
    sheet = patient.sheet
    dead = sheet.status == "dead"
    wounds = [_wound(wound, patient.outlook.get(wound.number, ""), calendar, dead=dead) for wound in sheet.wounds]
    groups = {
        _("Wounds"): [mark for mark in wounds if mark.kind != "healed"],
        _("Sequelae"): [sequela_mark(sequela) for sequela in sheet.sequelae],
        _("Healed wounds"): [mark for mark in wounds if mark.kind == "healed"],
    }
    facts = [
        fact(points_label, f"{sheet.points}/{sheet.max_points}" if sheet.max_points else ""),
        fact(_("Penalty"), str(sheet.penalty) if sheet.penalty and sheet.active else ""),
        capitalised(sheet.care_text) if groups[_("Wounds")] and sheet.active else "",
        *(capitalised(harm.text) for harm in sheet.ongoing if harm.kind != "loss"),
        *(fact(condition.label, condition.summary) for condition in sheet.conditions if sheet.active),
    ]
    return Card(
        sheet=sheet,
        state=_state(sheet),
        facts=[capitalised(fact) for fact in facts if fact],
        secret=fact(_("GM only"), sheet.secret),
        groups={heading: marks for heading, marks in groups.items() if marks},
    )


def story_of(chapter: Chapter) -> Story:
    notes = fact(_("GM only"), chapter.notes)
    return Story(
        chapter.title, joined(chapter.date, chapter.days), chapter.summary, notes, chapter.cast_line, chapter.passages
    )


def fixed_words() -> dict[str, str]:
    return {
        "quiet": _("Nothing of note happened."),
        "nobody": _("There is no player character."),
        "unmarked": _("No wound and no sequela."),
        "others": _("Others on the scene"),
        "blows": _("Blow by blow"),
        "secret": _("secret"),
    }


def document_of(recap: Recap) -> Document:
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
        cards=[card_of(patient, recap.points_label, recap.calendar) for patient in recap.patients],
        others=[(other.name, _state(other)) for other in recap.others],
        footnote=odds_note if has_odds else "",
        words=fixed_words(),
    )
