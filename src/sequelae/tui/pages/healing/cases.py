"""The rows of the Healing screen, by urgency."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from sequelae.campaign import CharacterView, Deadline, Perils, SequelaView, WoundView, triage
from sequelae.i18n import _
from sequelae.rules.clock import format_briefly
from sequelae.rules.game import AnyGame
from sequelae.rules.vocabulary import WOUND_STATES, wound_number
from sequelae.rules.wording.phrases import joined
from sequelae.tui.widgets.dates import format_day
from sequelae.tui.widgets.figure import SCAR, SEVERED, STABLE, UNSTABLE, severs
from sequelae.tui.widgets.ink import Ink, Part, text

Kind = Literal["heart", "wound", "sequela", "nothing"]
Key = tuple[int, Kind, int]
"""The character, what the row is about, and its number on their sheet."""

_ORDER = ("heart", "unstable", "stable", "sequela", "healed", "nothing")
_MARKS: dict[str, tuple[str, Ink]] = {
    "unstable": (UNSTABLE, "grave"),
    "stable": (STABLE, "bad"),
    "healed": ("✓", "good"),
}


@dataclass(frozen=True)
class Case:
    character: CharacterView
    kind: Kind
    wound: WoundView | None = None
    sequela: SequelaView | None = None

    @property
    def key(self) -> Key:
        about = self.wound or self.sequela
        return self.character.id, self.kind, about.number if about else 0

    @property
    def cause(self) -> WoundView | None:
        """The wound itself, or the one that left the sequela."""
        number = self.sequela.wound if self.sequela else None
        return self.wound or next((wound for wound in self.character.wounds if wound.number == number), None)


def _cases_of(character: CharacterView) -> Iterator[Case]:
    if character.heart_fails_in is not None:
        yield Case(character, "heart")
    elif not character.wounds and not character.sequelae:
        yield Case(character, "nothing")
    yield from (Case(character, "wound", wound=wound) for wound in character.wounds)
    yield from (Case(character, "sequela", sequela=sequela) for sequela in character.sequelae)


def _rank(case: Case, perils: Perils) -> tuple[float, ...]:
    """Nothing is urgent for the dead or those out of play, and player characters come before NPCs."""
    character, wound = case.character, case.wound
    within = [(character.heart_fails_in or 0) if case.kind == "heart" else 0.0]
    if wound and wound.state != "healed":
        within = [-figure for figure in triage(perils, character, wound)]
    return not character.active, _ORDER.index(wound.state if wound else case.kind), character.npc, *within


def cases_by_urgency(characters: Iterable[CharacterView], perils: Perils) -> dict[Key, Case]:
    """Everyone has at least one row."""
    cases = [case for character in characters for case in _cases_of(character)]
    return {case.key: case for case in sorted(cases, key=lambda case: _rank(case, perils))}


def next_step(character: CharacterView, wound: WoundView) -> Deadline | None:
    if character.treated_wound == wound.number and character.treatment_ends_in is not None:
        return Deadline(_("aid ends"), character.treatment_ends_in)
    return None if wound.next_in is None else Deadline(wound.next_step, wound.next_in)


def _due_text(due: Deadline | None) -> str:
    """The time comes first, since a narrow list cuts the end."""
    return joined(format_briefly(due.seconds), due.label) if due else ""


def _wound_cells(character: CharacterView, wound: WoundView) -> list[Part]:
    sign, ink = _MARKS[wound.state]
    state = text((f"{sign} {_(WOUND_STATES[wound.state])}", ink))
    if wound.complication and wound.state != "healed":
        state.append(f", {wound.complication.label}")
    due = text(
        ("! " if wound.warning else "", "bad"),
        (_due_text(next_step(character, wound)), ink if ink == "grave" else "dim"),
    )
    return [
        f"{wound_number(wound.number)} {wound.location_label}",
        (wound.severity, "plain" if wound.state == "healed" else "strong"),
        state,
        due if wound.healed_at is None else (format_day(wound.healed_at), "dim"),
    ]


def cells(game: AnyGame, case: Case) -> list[Part]:
    """Who, where, severity, state and what comes next."""
    character, sequela = case.character, case.sequela
    rest: list[Part]
    if case.wound:
        rest = _wound_cells(character, case.wound)
    elif sequela:
        sign = SEVERED if severs(game, sequela) else SCAR
        rest = [
            sequela.location_label,
            _("sequela"),
            f"{sign} {sequela.label}",
            (sequela.effects_text, "dim"),
        ]
    elif character.heart_fails_in is not None:
        stopped = f"▲ {_('heart stopped')}"
        rest = [
            _("heart"),
            "",
            (stopped, "grave"),
            (_due_text(Deadline(_("death"), character.heart_fails_in)), "grave"),
        ]
    else:
        rest = [("-", "dim"), "", (character.state, "grave" if character.tone == "grave" else "dim"), ""]
    if not character.active:
        rest[-1] = character.state if case.kind != "nothing" else ""
        return [(text(cell).plain, "dim") for cell in (character.name, *rest)]
    return [(character.name, "plain" if character.npc else "strong"), *rest]
