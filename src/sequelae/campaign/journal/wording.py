"""Journal entries: events in the reader's language."""

from dataclasses import dataclass
from typing import Any

from sequelae.campaign.actions.characters import DETAILS
from sequelae.campaign.actions.corrections import POINTS, STATUS, wound_correction_fields
from sequelae.campaign.house_rules.rule_names import SEPARATOR, RuleNames, value_text
from sequelae.i18n import _, ngettext
from sequelae.rules.clock import format_duration
from sequelae.rules.events import Event, Tone, Wording, Writers
from sequelae.rules.fields import Field
from sequelae.rules.game import AnyGame
from sequelae.rules.vocabulary import WOUND_STATES, type_label
from sequelae.rules.wording import core_events as core
from sequelae.rules.wording.descriptions import complication_name, effects_text
from sequelae.rules.wording.phrases import covers_text, joined, result_text, test_text, wound_name
from sequelae.store.journal import Recorded

_MOST_RULES = 8

writers = Writers()


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One line of the journal. An entry from a preview has no id."""

    event: Event
    text: str
    detail: str
    tone: Tone
    calendar: str = ""
    """The date of the first day, if the campaign has one."""
    id: int | None = None
    action: int | None = None
    author: str = ""
    recorded_at: str = ""
    session: int = 0
    downtime: bool = False
    undone: bool = False


def word(event: Event, game: AnyGame) -> Wording:
    writer = game.writers.get(event.kind) or core.writers.get(event.kind) or writers[event.kind]
    return writer(event, game)


def entry_of(source: Event | Recorded, game: AnyGame) -> Entry:
    about: dict[str, Any] = vars(source) if isinstance(source, Recorded) else {"event": source}
    return Entry(calendar=game.tables.calendar.start, **about, **vars(word(about["event"], game)))


def options_text(fields: tuple[Field, ...], options: dict[str, Any]) -> str:
    """`Skill 65, Equipment hospital`."""
    shown = [item for item in fields if item.key in options and options[item.key] is not False]
    return ", ".join(
        _(item.label) + ("" if item.kind == "flag" else f" {item.show(options[item.key])}") for item in shown
    )


def piece_text(piece: dict[str, Any]) -> str:
    numbers = ["/".join(map(str, piece["protection"])), *(f"{type_label(k)} {v}" for k, v in piece["against"].items())]
    return joined(", ".join(numbers), covers_text(piece["covers"]))


def _changes_text(changes: dict[str, list[Any]], fields: tuple[Field, ...], game: AnyGame) -> str:
    by_key, words = {item.key: item for item in fields}, []
    for key, values in changes.items():
        item = by_key.get(key)
        if item and item.multiline:
            words.append(_(item.label))
            continue
        old, new = (
            "-"
            if value in (None, "")
            else format_duration(value)
            if key == "next_in"
            else item.show(value)
            if item
            else value
            for value in values
        )
        words.append(f"{_(item.label) if item else game.value_label(key)} {old} → {new}")
    return ", ".join(words)


@writers.of("created")
def _created(event: Event, game: AnyGame) -> Wording:
    return Wording(_("{title} begins, under the rules of {game}").format(title=event["title"], game=game.title))


@writers.of("added")
def _added(event: Event, game: AnyGame) -> Wording:
    form = _("{name} joins, as an NPC") if event["npc"] else _("{name} joins")
    return Wording(form.format(name=event.name))


@writers.of("edited")
def _edited(event: Event, game: AnyGame) -> Wording:
    text = _("The sheet of {name} changes").format(name=event.name)
    return Wording(text, _changes_text(event["changes"], DETAILS, game))


@writers.of("corrected")
def _corrected(event: Event, game: AnyGame) -> Wording:
    subject = f"{event.name}, {wound_name(event)}" if event.wound else event.name
    text = _("The GM corrects {subject}: {reason}").format(subject=subject, reason=event["reason"])
    return Wording(text, _changes_text(event["changes"], (POINTS, STATUS, *wound_correction_fields(game)), game))


@writers.of("rerolled")
def _rerolled(event: Event, game: AnyGame) -> Wording:
    return Wording(_("The GM has rerolled this"), event["reason"])


@writers.of("test")
def _test(event: Event, game: AnyGame) -> Wording:
    skill = game.value_label(event["terms"][0][0])
    text = _("{name} tests {skill}: {result}").format(name=event.name, skill=skill, result=result_text(event))
    return Wording(text, test_text(event, game), "good" if event["success"] else "bad")


def _gear_text(event: Event) -> str:
    if event.character is None:
        forms = {"removed": _("{item} leaves the catalogue"), "added": _("{item} joins the catalogue")}
        return forms.get(event["change"], _("{item} changes in the catalogue")).format(item=event["item"]["name"])
    forms = {
        "added": _("{name} puts on: {item}") if event["item"].get("worn") else _("{name} gets: {item}"),
        "worn": _("{name} puts on: {item}"),
        "taken-off": _("{name} takes off: {item}"),
        "edited": _("{name} alters: {item}"),
        "removed": _("{name} parts with: {item}"),
    }
    return forms[event["change"]].format(name=event.name, item=event["item"]["name"])


@writers.of("armour")
def _armour(event: Event, game: AnyGame) -> Wording:
    return Wording(_gear_text(event), piece_text(event["item"]))


@writers.of("weapon")
def _weapon(event: Event, game: AnyGame) -> Wording:
    return Wording(_gear_text(event), game.explain_weapon(event["item"]["options"]))


@writers.of("wound-entered")
def _wound_entered(event: Event, game: AnyGame) -> Wording:
    text = _("{name}: {wound} is entered by hand").format(name=event.name, wound=wound_name(event))
    facts = [
        type_label(event["type"]),
        options_text(game.wound_fields(), event["options"]),
        _(WOUND_STATES[event["state"]]),
    ]
    return Wording(text, joined(*facts, complication_name(game, event["key"]) if event["key"] else ""), "bad")


@writers.of("sequela-edited")
def _sequela_edited(event: Event, game: AnyGame) -> Wording:
    text = _("A sequela of {name} is reworded: {sequela}")
    return Wording(
        text.format(name=event.name, sequela=core.sequela_words(event, game)), effects_text(game, event["effects"])
    )


@writers.of("care")
def _care(event: Event, game: AnyGame) -> Wording:
    text = _("{label}: {value}").format(label=event.name, value=_(game.care_levels[event["level"]]))
    return Wording(text, joined(event.data.get("by", ""), options_text(game.care_fields, event["options"])))


@writers.of("waited")
def _waited(event: Event, game: AnyGame) -> Wording:
    if event["round"]:
        return Wording(_("Round {number}").format(number=event["round"]))
    form = _("Time passes: {time}, up to a danger") if event["stopped"] else _("Time passes: {time}")
    return Wording(form.format(time=format_duration(event["seconds"])))


@writers.of("fight-started")
def _fight_started(event: Event, game: AnyGame) -> Wording:
    return Wording(_("A fight starts"))


@writers.of("fight-ended")
def _fight_ended(event: Event, game: AnyGame) -> Wording:
    form = ngettext("The fight ends after {count} round", "The fight ends after {count} rounds", event["rounds"])
    return Wording(form.format(count=event["rounds"]))


def _session_text(form: str, event: Event) -> str:
    return joined(form.format(number=event["number"]), event["title"])


@writers.of("session-started")
def _session_started(event: Event, game: AnyGame) -> Wording:
    return Wording(_session_text(_("Game session {number} starts"), event), event["date"])


@writers.of("session-ended")
def _session_ended(event: Event, game: AnyGame) -> Wording:
    return Wording(_session_text(_("Game session {number} ends"), event), event["notes"])


@writers.of("session-edited")
def _session_edited(event: Event, game: AnyGame) -> Wording:
    return Wording(_session_text(_("Game session {number} is edited"), event), event["notes"])


@writers.of("note")
def _note(event: Event, game: AnyGame) -> Wording:
    form = _("GM-only note: {text}") if event.audience == "gm" else _("Note: {text}")
    return Wording(form.format(text=event["text"]))


@writers.of("rules-changed")
def _rules_changed(event: Event, game: AnyGame) -> Wording:
    names, changes = RuleNames(game), list(event["changes"].items())
    shown = [
        _("{label}: {value}").format(
            label=SEPARATOR.join(names.path(key)), value=f"{value_text(old)} → {value_text(new)}"
        )
        for key, (old, new) in changes[:_MOST_RULES]
    ]
    return Wording(_("This table changes its rules"), joined(*shown, "…" if changes[_MOST_RULES:] else ""))
