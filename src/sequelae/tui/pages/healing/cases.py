"""The rows of the Healing page, and their order."""

from collections.abc import Iterator, Mapping
from typing import Literal

from sequelae.campaign import (
    SEVERED,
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

Kind = Literal["crisis", "exposure", "wound", "condition", "sequela", "nothing"]
Key = tuple[int, Kind, int]
"""A row's key: the character's id, the kind of case, and its number on their sheet."""

CONDITION = "◆"
_MARKS: dict[str, tuple[str, StyleName]] = {
    "unstable": (UNSTABLE, "grave"),
    "stable": (STABLE, "bad"),
    "healed": ("✓", "good"),
}


class Case(Value):
    """One row of the ward: a wound, a sequela, a condition, an exposure, a crisis, or nothing wrong."""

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
    """Return a character's cases, the most urgent first.

    A dead character gets a single empty case, unless `alone` says that the page shows only that character.
    """
    if character.status == "dead" and not alone:
        return [Case(character, "nothing")]

    def wounds(state: str) -> Iterator[Case]:
        found = [wound for wound in character.wounds if wound.state == state]
        found.sort(key=lambda wound: (-wound.aid_urgency, wound.number))
        return (Case(character, "wound", wound=wound) for wound in found)

    return [
        *([Case(character, "crisis")] if character.crisis_due_in is not None else []),
        *(Case(character, "exposure", exposure=harm) for harm in character.ongoing if harm.is_exposure),
        *wounds("unstable"),
        *wounds("stable"),
        *(Case(character, "condition", condition=condition) for condition in character.conditions),
        *(Case(character, "sequela", sequela=sequela) for sequela in character.sequelae),
        *wounds("healed"),
    ] or [Case(character, "nothing")]


def is_ailing(character: CharacterView) -> bool:
    """Return whether a character in play is hurt, tired, unconscious or under any lasting harm."""
    hurt = character.is_hurt or character.status != "conscious"
    harmed = character.ongoing or character.conditions or any(wound.state != "healed" for wound in character.wounds)
    tired = any(shown.track.wears_off for shown in character.pressing_tracks)
    return character.active and bool(hurt or harmed or tired)


def by_urgency(
    characters: list[CharacterView], dangers: Dangers, outlooks: Mapping[int, Convalescence]
) -> list[CharacterView]:
    """Sort characters by how urgently they need care.

    Active characters come first, and friends come before foes. Within each group, characters in danger come first in
    triage order, then other ailing characters by risk of death, then healthy characters.
    """
    triage = {key: place for place, key in enumerate(dangers)}

    def place(character: CharacterView) -> tuple[float, ...]:
        risk = round(outlooks[character.id].kills, 2) if character.id in outlooks else 0
        return (
            not character.active,
            character.side == "foe",
            triage.get(character.id, len(triage)),
            not is_ailing(character),
            character.npc,
            -risk,
            character.penalty,
        )

    return sorted(characters, key=place)


def next_step(character: CharacterView, wound: WoundView) -> Deadline | None:
    """Return the next thing that is due for a wound, if any."""
    if character.treated_wound == wound.number and character.treatment_ends_in is not None:
        return Deadline(_("aid ends"), character.treatment_ends_in)
    return wound.deadline


def _due(due: Deadline | None, style_name: StyleName) -> list[TextPart]:
    if due is None:
        return []
    time = format_briefly(due.seconds)
    rough = format_duration(due.seconds, units=1)
    return [(_("{what} in {time}").format(what=due.label, time=form), style_name) for form in (time, rough)]


def cells(case: Case) -> list[TextPart]:
    """Return a case's label, followed by wordings of its next deadline from the longest to the shortest."""
    character = case.character
    if wound := case.wound:
        sign, style_name = _MARKS[wound.state]
        if wound.lost_with_limb:
            return [text((f"{SEVERED} ", "dim"), wound_label(wound)), (_("lost with the limb"), "dim")]
        label = text((f"{sign} ", style_name), wound_label(wound))
        if wound.healed_at is not None:
            return [label, (format_day(wound.healed_at), "dim")]
        if complication := wound.complication:
            label.append_text(text((f", {complication.marked_name}", "grave" if complication.grave else "bad")))
        return [label, *_due(next_step(character, wound), style_name if style_name == "grave" else "dim")]
    if condition := case.condition:
        steps = [(_("loss"), condition.next_loss_in), (_("ends"), condition.ends_in)]
        due = min((Deadline(what, at) for what, at in steps if at), key=lambda step: step.seconds, default=None)
        return [text((f"{CONDITION} ", "bad"), condition.label), *_due(due, "dim")]
    if sequela := case.sequela:
        return [sequela_line(sequela)]
    if harm := case.exposure:
        return [(f"{UNSTABLE} {harm.state} ({_(character.body.locations[harm.location or ''].label)})", "grave")]
    if character.crisis_due_in is not None:
        names = character.crisis_names
        deadline = Deadline(names.next_step, character.crisis_due_in)
        return [(f"{UNSTABLE} {names.state}", "grave"), *_due(deadline, "grave")]
    return [(character.state, character.tone)]
