"""The table and the sheets, as text to read."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from sequelae.cli.output.reply import Line, aligned, columns, section
from sequelae.i18n import _
from sequelae.rules.clock import format_clock, format_due
from sequelae.rules.vocabulary import WOUND_STATES, wound_number
from sequelae.text import capitalised

if TYPE_CHECKING:
    from sequelae.campaign import CharacterView, SequelaView, Stat, TableView, WoundView
    from sequelae.rules.game import Game

_BAR = 10


def _joined(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def _bar(view: "CharacterView") -> str:
    # Rounded up, and full only when whole: a last point and a first scratch both show.
    filled = min(-(-view.points * _BAR // view.max_points), _BAR - (view.points < view.max_points))
    return "█" * filled + "░" * (_BAR - filled)


def _penalty(view: "CharacterView") -> str:
    return str(view.penalty) if view.penalty and view.active else ""


def _role(view: "CharacterView") -> str:
    return _("hidden NPC") if view.hidden else _("NPC") if view.npc else ""


def _ongoing(view: "CharacterView", indent: int) -> list[Line]:
    return [Line(f"! {harm.text} → {harm.remedy}", "grave", indent) for harm in view.ongoing]


def _moment(table: "TableView") -> str:
    session = table.session
    if session is None:
        return ""
    if session.ended_at is not None:
        return _("downtime after game session {number}").format(number=session.number)
    return _joined(_("game session {number}").format(number=session.number), session.title)


def table(view: "TableView", game: "Game") -> list[Line]:
    fight = _("Round {number}").format(number=view.round) if view.round else ""
    lines = [
        Line(_joined(view.title, game.title), "heading"),
        Line(_joined(capitalised(format_clock(view.clock, view.calendar)), _moment(view), fight)),
        Line(),
    ]
    everyone = sorted(view.acting_order, key=lambda character: not character.active)
    rows = aligned(
        (c.name, _bar(c), f"{c.points}/{c.max_points}", _penalty(c), _joined(c.state, _role(c))) for c in everyone
    )
    for one, row in zip(everyone, rows, strict=True):
        lines += [Line(row, one.tone, wraps=False), *_ongoing(one, 2)]
        if one.deadline:
            lines.append(Line(format_due(one.deadline.label, one.deadline.seconds), "faint", 2))
    return lines if everyone else [*lines, Line(_("There is nobody here."))]


def _stat(stat: "Stat") -> str:
    """`55 - 5 (effects) - 10 (penalty) = 40`."""
    terms = [(stat.effects, _("effects")), (stat.penalty, _("penalty"))]
    changes = "".join(f" {'+' if value > 0 else '-'} {abs(value)} ({label})" for value, label in terms if value)
    if stat.base is None:
        return _("{effects} to its tests").format(effects=f"{stat.effects:+}")
    return f"{stat.base}{changes} = {stat.effective}" if changes else str(stat.base)


def _stats(stats: list["Stat"]) -> list[Line]:
    shown = [stat for stat in stats if stat.base is not None or stat.effects]
    plain = _joined(*(f"{stat.label} {stat.base}" for stat in shown if not stat.effects and not stat.penalty))
    changed = columns((stat.label, _stat(stat)) for stat in shown if stat.effects or stat.penalty)
    return [Line(plain, indent=2)] * bool(plain) + changed


def _wound(view: "WoundView") -> Iterator[Line]:
    healed = view.state == "healed"
    facts = _joined(
        f"{wound_number(view.number)} {view.location_label}",
        view.type_label,
        None if healed else view.severity,
        _(WOUND_STATES[view.state]),
        f"{_('penalty')} {view.penalty}" if view.penalty else None,
        None if view.next_in is None else format_due(view.next_step, view.next_in),
    )
    yield Line(facts, "faint" if healed else "grave" if view.state == "unstable" else "bad", 2, hang=3)
    if (look := view.description or view.look) != view.type_label:
        yield Line(look, "faint", 5)
    if view.complication and not healed:
        complication = _joined(view.complication.label, view.complication.description)
        yield Line(_("Complication: {text}").format(text=complication), indent=5)
    if view.warning:
        yield Line(view.warning, "bad", 5)


def _sequela(view: "SequelaView") -> Iterator[Line]:
    cause = _("from wound #{number}").format(number=view.wound) if view.wound else None
    number = wound_number(view.number)
    if fitted := view.sound_prosthesis:
        place = _("in place of: {sequela}").format(sequela=view.label)
        yield Line(_joined(f"{number} {fitted.label}", view.location_label, fitted.summary, place), "good", 2)
        return
    broken = _("broken prosthesis: {name}").format(name=view.prosthesis.label) if view.prosthesis else None
    yield Line(_joined(f"{number} {view.label}", view.location_label, view.effects_text, cause, broken), indent=2)
    if view.description:
        yield Line(view.description, "faint", 5)


def _armour(view: "CharacterView", game: "Game") -> list[Line]:
    if not view.armour:
        return []
    extras = [key for key in game.armour_extras if any(totals[key] for totals in view.totals.values())]
    labels = {key: _(label) for key, label in game.armour_columns.items()} | {
        key: game.type_label(key) for key in extras
    }
    totals = [
        (game.location_label(location), *(f"{numbers[key] or '-':>{len(label)}}" for key, label in labels.items()))
        for location, numbers in view.totals.items()
    ]
    pieces = columns((piece.name, _joined(piece.summary, "" if piece.worn else _("not worn"))) for piece in view.armour)
    return [*pieces, Line(), *columns([("", *labels.values()), *totals])]


def _situation(view: "CharacterView") -> Iterator[Line]:
    if view.treatment_ends_in is not None:
        yield Line(_joined(format_due(_("aid ends"), view.treatment_ends_in), view.treated_by))
    if view.wakes_in is not None:
        yield Line(format_due(_("wakes"), view.wakes_in))
    for condition in view.conditions:
        left = "" if condition.ends_in is None else format_due(_("ends"), condition.ends_in)
        yield Line(_joined(capitalised(condition.label), condition.summary, left), "bad")
    if view.active:
        yield Line(_joined(_("Care: {text}").format(text=view.care_text), view.care_warning))


def character(view: "CharacterView", game: "Game") -> list[Line]:
    points = f"{_bar(view)} {view.points}/{view.max_points} {_(game.points_label)}"
    return [
        Line(_joined(view.name, _role(view)), "heading"),
        Line(_joined(points, view.state, f"{_('penalty')} {view.penalty}" if view.penalty else None), view.tone),
        *_ongoing(view, 0),
        *_situation(view),
        *section(_("Wounds"), [line for wound in view.wounds for line in _wound(wound)]),
        *section(_("Sequelae"), [line for sequela in view.sequelae for line in _sequela(sequela)]),
        *section(_("Attributes"), _stats(view.attributes)),
        *section(_("Skills"), _stats(view.skills)),
        *section(_("Armour"), _armour(view, game)),
        *section(_("Weapons"), columns((weapon.name, weapon.summary) for weapon in view.weapons)),
        *section(_("Notes"), [Line(view.notes, indent=2)] * bool(view.notes)),
        *section(_("GM-only notes"), [Line(view.secret, indent=2)] * bool(view.secret)),
    ]
