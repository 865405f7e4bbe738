"""Journal entries: events in the reader's language."""

from collections import ChainMap
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import asdict

from sequelae.campaign.actions.characters import detail_fields
from sequelae.campaign.actions.corrections import POINTS, STATUS, wound_correction_fields
from sequelae.campaign.house_rules.rule_names import SEPARATOR, RuleNames, value_text
from sequelae.i18n import _, labelled, ngettext
from sequelae.rules.body import Body
from sequelae.rules.calendar import COUNTED, Calendar
from sequelae.rules.clock import format_duration, spell_duration
from sequelae.rules.events import Event, EventKind, EventKinds, Tone, Wording, never
from sequelae.rules.fields import Field
from sequelae.rules.game import Game
from sequelae.rules.vocabulary import WOUND_STATES
from sequelae.rules.wording import core_events as core
from sequelae.rules.wording import fight_events
from sequelae.rules.wording.descriptions import complication_name, effects_text
from sequelae.rules.wording.phrases import (
    counted_points,
    covers_text,
    joined,
    rolls_text,
    special_result,
    test_text,
    unusual_type,
    with_asides,
    wound_name,
)
from sequelae.store.journal import Recorded
from sequelae.value import Value

_MOST_RULES = 8

kinds = EventKinds()


class Entry(Value, kw_only=True):
    """One line of the journal. An entry from a preview has no id."""

    event: Event
    text: str
    detail: str
    tone: Tone
    points_unit: tuple[str, str] = Game.points_unit
    calendar: Calendar = COUNTED
    """The date of the first day, if the campaign has one."""
    id: int | None = None
    action: int | None = None
    author: str = ""
    recorded_at: str = ""
    session: int = 0
    downtime: bool = False
    undone: bool = False
    """It counts for nothing: it was undone, or `struck` out."""
    struck: bool = False
    by_gm: bool = True

    @property
    def cost(self) -> str:
        """What a hit cost. It is read from the event, which holds no figure that the reader may not know."""
        if self.event.kind != "hit" or "after" not in self.event.data:
            return ""
        if not (lost := self.event["before"] - self.event["after"]):
            return _("no harm") if self.tone == "plain" else ""
        form = ngettext("{lost} {unit} lost, {left} left", "{lost} {unit} lost, {left} left", lost)
        return form.format(lost=lost, unit=_(self.points_unit[lost != 1]), left=self.event["after"])


def event_kinds(game: Game) -> Mapping[str, EventKind]:
    return ChainMap(game.event_kinds, core.kinds, fight_events.kinds, kinds)


def word(event: Event, game: Game) -> Wording:
    return event_kinds(game)[event.kind].writer(event, game)


def is_notable(event: Event, tone: Tone, game: Game) -> bool:
    """Whether a recap tells it."""
    return event_kinds(game)[event.kind].notable(event, tone)


def entry_of(source: Event | Recorded, game: Game) -> Entry:
    about: dict[str, Any] = asdict(source) if isinstance(source, Recorded) else {"event": source}
    wording = word(about["event"], game)
    return Entry(calendar=game.calendar, points_unit=game.points_unit, **about, **asdict(wording))


def options_text(fields: tuple[Field, ...], options: dict[str, Any]) -> str:
    """`Skill 65, Equipment: hospital`."""

    def worded(item: Field) -> str:
        label, value = _(item.label), item.show(options[item.key])
        if item.kind in ("choice", "choices"):
            return labelled(label, value)
        return label if item.kind == "flag" else f"{label} {value}"

    return ", ".join(worded(item) for item in fields if options.get(item.key, False) is not False)


def piece_text(game: Game, piece: dict[str, Any], body: Body | None = None) -> str:
    numbers = [
        "/".join(map(str, piece["protection"])),
        *(f"{game.type_label(k)} {v}" for k, v in piece["against"].items()),
    ]
    return joined(", ".join(numbers), covers_text(game, piece["covers"], body))


def _changes_text(changes: dict[str, list[Any]], fields: tuple[Field, ...], game: Game) -> str:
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


@kinds.add("created", public="party", notable=never)
def _created(event: Event, game: Game) -> Wording:
    return Wording(_("{title} begins, under the rules of {game}").format(title=event["title"], game=game.title))


@kinds.add("added", "fates", public="always", notable=lambda event, tone: not event["npc"])
def _added(event: Event, game: Game) -> Wording:
    form = _("{name} enters the scene") if event["npc"] else _("{name} joins the party")
    return Wording(form.format(name=event.name))


@kinds.add("edited", public="party", notable=never)
def _edited(event: Event, game: Game) -> Wording:
    text = _("{name}'s sheet changes").format(name=event.name)
    return Wording(text, _changes_text(event["changes"], detail_fields(game), game))


@kinds.add("corrected", public="party", notable=never)
def _corrected(event: Event, game: Game) -> Wording:
    subject = (
        _("{name}'s {wound}").format(name=event.name, wound=wound_name(event, game)) if event.wound else event.name
    )
    text = _("The GM corrects {subject}: {reason}").format(subject=subject, reason=event["reason"])
    if not event["reason"]:
        before, after = event["changes"]["points"]
        form = _("{name} regains {points}") if after > before else _("{name} loses {points}")
        text = form.format(name=event.name, points=counted_points(abs(after - before), game))
    return Wording(text, _changes_text(event["changes"], (POINTS, STATUS, *wound_correction_fields(game)), game))


@kinds.add("rerolled", public="party", notable=never)
def _rerolled(event: Event, game: Game) -> Wording:
    return Wording(_("The GM has rerolled this"), event["reason"])


@kinds.add("voided", notable=never)
def _voided(event: Event, game: Game) -> Wording:
    text = _("The GM strikes out action #{number}: {summary}")
    summary = word(Event.from_data(event["headline"]), game).text
    return Wording(text.format(number=event["action"], summary=summary), event["reason"])


@kinds.add("test", public="party", notable=never)
def _test(event: Event, game: Game) -> Wording:
    skill = game.value_label(event["terms"][0][0])
    form = _("{name} passes a test of {skill}") if event["success"] else _("{name} fails a test of {skill}")
    text = with_asides(form.format(name=event.name, skill=skill), special_result(event))
    return Wording(text, test_text(event, game), "good" if event["success"] else "bad")


def _gear_text(event: Event) -> str:
    if event.character is None:
        forms = {"removed": _("{item} leaves the catalogue"), "added": _("{item} joins the catalogue")}
        return forms.get(event["change"], _("{item} changes in the catalogue")).format(item=event["item"]["name"])
    forms = {
        "added": _("{name} puts on “{item}”") if event["item"].get("worn") else _("{name} gets “{item}”"),
        "worn": _("{name} puts on “{item}”"),
        "taken-off": _("{name} takes off “{item}”"),
        "edited": _("{name} alters “{item}”"),
        "removed": _("{name} parts with “{item}”"),
    }
    return forms[event["change"]].format(name=event.name, item=event["item"]["name"])


@kinds.add("armour", "gear", public="party", notable=never)
def _armour(event: Event, game: Game) -> Wording:
    return Wording(_gear_text(event), piece_text(game, event["item"]))


@kinds.add("weapon", "gear", public="party", notable=never)
def _weapon(event: Event, game: Game) -> Wording:
    return Wording(_gear_text(event), game.explain_weapon(event["item"]["options"]))


@kinds.add("wound-entered", "wounds", public="party")
def _wound_entered(event: Event, game: Game) -> Wording:
    text = _("{name} bears a {wound}").format(name=event.name, wound=wound_name(event, game))
    facts = [
        unusual_type(event, game),
        options_text(game.wound_fields(), event["options"]),
        _(WOUND_STATES[event["state"]]),
        complication_name(game, event["key"]) if event["key"] else "",
    ]
    return Wording(text, joined(*facts, rolls_text(event.rolls, game), _("entered by hand")), "bad")


@kinds.add("sequela-edited", "sequelae", public="party", notable=never)
def _sequela_edited(event: Event, game: Game) -> Wording:
    text = _("A sequela of {name} is reworded: {sequela}")
    return Wording(
        text.format(name=event.name, sequela=core.sequela_words(event, game)), effects_text(game, event["effects"])
    )


@kinds.add("care", "care", public="party")
def _care(event: Event, game: Game) -> Wording:
    level = _(game.care_levels.get(event["level"], event["level"]))
    text = _("{name}'s care plan is now “{level}”").format(name=event.name, level=level)
    return Wording(text, joined(event.data.get("by", ""), options_text(game.care_fields, event["options"])))


@kinds.add("waited", public="party", notable=never)
def _waited(event: Event, game: Game) -> Wording:
    if event["round"]:
        return Wording(_("Round {number}").format(number=event["round"]))
    form = _("Time passes: {time}, up to a danger") if event["stopped"] else _("Time passes: {time}")
    return Wording(form.format(time=spell_duration(event["seconds"])), rolls_text(event.rolls, game))


@kinds.add("fight-started", public="party")
def _fight_started(event: Event, game: Game) -> Wording:
    return Wording(_("A fight starts"))


@kinds.add("fight-ended", public="party")
def _fight_ended(event: Event, game: Game) -> Wording:
    form = ngettext("The fight ends after {count} round", "The fight ends after {count} rounds", event["rounds"])
    return Wording(form.format(count=event["rounds"]))


@kinds.add("turn", public="always", notable=never)
def _turn(event: Event, game: Game) -> Wording:
    form = _("{name} acts again") if event["action"] else _("{name} acts")
    return Wording(form.format(name=event.name))


@kinds.add("moved", public="always", notable=never)
def _moved(event: Event, game: Game) -> Wording:
    form = _("{name} will act later") if event["later"] else _("{name} will act sooner")
    return Wording(form.format(name=event.name))


@kinds.add("arrived", "fates", public="party")
def _arrived(event: Event, game: Game) -> Wording:
    return Wording(_("{name} comes from another campaign, {title}").format(name=event.name, title=event["origin"]))


@kinds.add("carried", public="party", notable=never)
@kinds.add("carried-condition", "conditions", public="party", notable=never)
def _carried(event: Event, game: Game) -> Wording:
    old = word(Event.from_data(event["event"]), game)
    return Wording(joined(old.text, event["origin"]), old.detail, old.tone)


@kinds.add("revealed", "fates", public="always")
def _revealed(event: Event, game: Game) -> Wording:
    return Wording(_("{name} comes into sight").format(name=event.name))


@kinds.add("template", notable=never)
def _template(event: Event, game: Game) -> Wording:
    return Wording(_("{name} is kept in the bestiary").format(name=event.name))


@kinds.add("template-removed", notable=never)
def _template_removed(event: Event, game: Game) -> Wording:
    return Wording(_("{name} leaves the bestiary").format(name=event.name))


@kinds.add("encounter-saved", notable=never)
def _encounter_saved(event: Event, game: Game) -> Wording:
    return Wording(_("An encounter is prepared: {title}").format(title=event["title"]), members_text(event["members"]))


def members_text(members: Iterable[Sequence[Any]]) -> str:
    return ", ".join(f"{number} × {name}" for name, number in members)


@kinds.add("encounter-removed", notable=never)
def _encounter_removed(event: Event, game: Game) -> Wording:
    return Wording(_("An encounter is dropped: {title}").format(title=event["title"]))


@kinds.add("encounter-started")
def _encounter_started(event: Event, game: Game) -> Wording:
    return Wording(_("An encounter begins: {title}").format(title=event["title"]))


def _session_text(form: str, event: Event) -> str:
    return joined(form.format(number=event["number"]), event["title"])


@kinds.add("session-started", "notes", public="party", notable=never)
def _session_started(event: Event, game: Game) -> Wording:
    return Wording(_session_text(_("Game session {number} starts"), event), event["date"])


@kinds.add("session-ended", "notes", public="party", notable=never)
def _session_ended(event: Event, game: Game) -> Wording:
    return Wording(_session_text(_("Game session {number} ends"), event), event["notes"])


@kinds.add("session-edited", "notes", public="party", notable=never)
def _session_edited(event: Event, game: Game) -> Wording:
    return Wording(_session_text(_("Game session {number} is edited"), event), event["notes"])


@kinds.add("note", "notes", public="party")
def _note(event: Event, game: Game) -> Wording:
    form = _("GM-only note: {text}") if event.audience == "gm" else _("Note: {text}")
    return Wording(form.format(text=event["text"]))


@kinds.add("rules-changed", public="party", notable=never)
def _rules_changed(event: Event, game: Game) -> Wording:
    names, changes = RuleNames(game), list(event["changes"].items())
    shown = [
        labelled(SEPARATOR.join(names.path(key)), f"{value_text(old)} → {value_text(new)}")
        for key, (old, new) in changes[:_MOST_RULES]
    ]
    return Wording(_("This table changes its rules"), joined(*shown, "…" if changes[_MOST_RULES:] else ""))
