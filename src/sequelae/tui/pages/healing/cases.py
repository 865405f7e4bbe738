"""What the cursor can be on in the ward round, and in what order."""

from collections.abc import Iterator, Mapping
from typing import Literal

from sequelae.campaign import (
    CharacterView,
    ConditionView,
    Convalescence,
    Dangers,
    Deadline,
    Ongoing,
    SequelaView,
    WoundView,
)
from sequelae.i18n import _
from sequelae.rules.clock import format_briefly, format_duration
from sequelae.tui.flows.aid import wound_label
from sequelae.tui.widgets.dates import format_day
from sequelae.tui.widgets.figure import STABLE, UNSTABLE, sequela_line
from sequelae.tui.widgets.styled_text import TextPart, text
from sequelae.tui.widgets.theme import StyleName
from sequelae.value import Value

Kind = Literal["heart", "exposure", "wound", "condition", "sequela", "nothing"]
Key = tuple[int, Kind, int]
"""The character, what the row is about, and its number on their sheet."""

CONDITION = "◆"
_MARKS: dict[str, tuple[str, StyleName]] = {
    "unstable": (UNSTABLE, "grave"),
    "stable": (STABLE, "bad"),
    "healed": ("✓", "good"),
}


class Case(Value):
    character: CharacterView
    kind: Kind
    wound: WoundView | None = None
    sequela: SequelaView | None = None
    condition: ConditionView | None = None
    exposure: Ongoing | None = None

    @property
    def key(self) -> Key:
        if self.condition:
            return self.character.id, self.kind, self.character.conditions.index(self.condition) + 1
        if self.exposure:
            return self.character.id, self.kind, self.character.ongoing.index(self.exposure) + 1
        about = self.wound or self.sequela
        return self.character.id, self.kind, about.number if about else 0


def cases_of(character: CharacterView, *, alone: bool) -> list[Case]:
    """The most urgent first. Everyone has at least one, and the dead have only one unless they are shown `alone`."""
    if character.status == "dead" and not alone:
        return [Case(character, "nothing")]

    def wounds(state: str) -> Iterator[Case]:
        found = sorted((w for w in character.wounds if w.state == state), key=lambda w: (-w.aid_urgency, w.number))
        return (Case(character, "wound", wound=wound) for wound in found)

    return [
        *([Case(character, "heart")] if character.heart_fails_in is not None else []),
        *(Case(character, "exposure", exposure=harm) for harm in character.ongoing if harm.is_exposure),
        *wounds("unstable"),
        *wounds("stable"),
        *(Case(character, "condition", condition=condition) for condition in character.conditions),
        *(Case(character, "sequela", sequela=sequela) for sequela in character.sequelae),
        *wounds("healed"),
    ] or [Case(character, "nothing")]


def is_ailing(character: CharacterView) -> bool:
    hurt = character.points < character.max_points or character.status != "conscious"
    harmed = character.ongoing or character.conditions or any(wound.state != "healed" for wound in character.wounds)
    return character.active and bool(hurt or harmed)


def in_order(
    characters: list[CharacterView], dangers: Dangers, ahead: Mapping[int, Convalescence]
) -> list[CharacterView]:
    """Friends before foes; then those in danger by triage, the ailing by their risk, and the well."""
    triage = {key: place for place, key in enumerate(dangers)}

    def place(c: CharacterView) -> tuple[float, ...]:
        kills = round(ahead[c.id].kills, 2) if c.id in ahead else 0
        return not c.active, c.side == "foe", triage.get(c.id, len(triage)), not is_ailing(c), c.npc, -kills, c.penalty

    return sorted(characters, key=place)


def next_step(character: CharacterView, wound: WoundView) -> Deadline | None:
    if character.treated_wound == wound.number and character.treatment_ends_in is not None:
        return Deadline(_("aid ends"), character.treatment_ends_in)
    return None if wound.next_in is None else Deadline(wound.next_step, wound.next_in)


def _due(due: Deadline | None, style_name: StyleName) -> list[TextPart]:
    if due is None:
        return []
    time = format_briefly(due.seconds)
    rough = format_duration(due.seconds, units=1)
    return [(_("{what} in {time}").format(what=due.label, time=form), style_name) for form in (time, rough)]


def cells(case: Case) -> list[TextPart]:
    """What it is; then what comes next, in ever fewer words."""
    character = case.character
    if wound := case.wound:
        sign, style_name = _MARKS[wound.state]
        label = text((f"{sign} ", style_name), wound_label(wound))
        if wound.healed_at is not None:
            return [label, (format_day(wound.healed_at), "dim")]
        label.append_text(text((f", {wound.complication.label}", "bad")) if wound.complication else text())
        return [label, *_due(next_step(character, wound), style_name if style_name == "grave" else "dim")]
    if condition := case.condition:
        steps = [(_("loss"), condition.next_loss_in), (_("ends"), condition.ends_in)]
        due = min((Deadline(what, at) for what, at in steps if at), key=lambda one: one.seconds, default=None)
        return [text((f"{CONDITION} ", "bad"), condition.label), *_due(due, "dim")]
    if sequela := case.sequela:
        return [sequela_line(sequela)]
    if harm := case.exposure:
        return [(f"{UNSTABLE} {harm.state} ({_(character.body.locations[harm.location or ''].label)})", "grave")]
    if character.heart_fails_in is not None:
        return [(f"▲ {_('heart stopped')}", "grave"), *_due(Deadline(_("death"), character.heart_fails_in), "grave")]
    return [(character.state, character.tone)]
