"""Puts a character's sheet into words, once for every medium. To add a section, list its function in `SECTIONS`."""

from collections.abc import Callable, Iterable, Mapping

from sequelae.campaign.views.description import (
    InjuryRow,
    ItemSection,
    Points,
    Row,
    Section,
    SectionKey,
    SheetDescription,
    SheetHeading,
    StatRow,
    StatSection,
    TableSection,
    TextSection,
    TrackRow,
    TrackSection,
    non_empty,
)
from sequelae.campaign.views.injury_rows import describe_sequela, describe_wound, penalty_text
from sequelae.campaign.views.sheets import (
    CharacterView,
    ConditionView,
    Ongoing,
    PieceView,
    Stat,
    TrackView,
    WeaponView,
    WoundView,
)
from sequelae.i18n import _, format_number, labelled
from sequelae.rules.clock import format_due
from sequelae.rules.fields import MONEY, XP
from sequelae.rules.game import Game
from sequelae.rules.parts import OptionalPart
from sequelae.rules.parts.combat import DEFENCES
from sequelae.rules.wording.descriptions import money_text, xp_text
from sequelae.rules.wording.phrases import column_label, with_asides
from sequelae.text import capitalised
from sequelae.value import Value


class Source(Value):
    """What a sheet is described from. The view is already censored, so no section can give a secret away."""

    character: CharacterView
    game: Game
    outlooks: Mapping[int, str]
    """What lies ahead for each wound, by its number, if the caller has worked that out."""


def _due_text(label: str, seconds: int | None) -> str:
    return "" if seconds is None else format_due(label, seconds)


def _deadline_text(character: CharacterView) -> str:
    """Return the next thing that falls due. Its wound is named if the character has several that are open."""
    deadline = character.deadline
    if deadline is None:
        return ""
    due = format_due(deadline.label, deadline.seconds)
    unhealed = [wound for wound in character.wounds if wound.state != "healed"]
    timed = [wound for wound in unhealed if wound.deadline == deadline]
    if not timed or len(timed) == len(unhealed):
        return due
    return with_asides(due, timed[0].location_label or timed[0].severity)


def describe_heading(character: CharacterView, game: Game) -> SheetHeading:
    """Return the heading of a character's sheet, which also serves as their line in a list."""
    points = Points(_(game.words.points), character.points, character.max_points)
    return SheetHeading(
        name=character.name,
        role=_("hidden NPC") if character.hidden else _("NPC") if character.npc else "",
        state=character.state,
        tone=character.tone,
        points=points if character.max_points else None,
        penalty="" if character.status == "dead" else penalty_text(character.penalty),
        deadline=_deadline_text(character),
    )


def _harm_row(harm: Ongoing) -> Row:
    return Row(title=harm.text, sign="!", tone="grave", remedy=harm.remedy)


def _emergencies(source: Source) -> Section:
    """Describe a crisis and the exposures."""
    rows = (_harm_row(harm) for harm in source.character.ongoing if harm.kind != "loss")
    return Section(key="emergencies", title="", rows=tuple(rows))


def _losses(source: Source) -> Section:
    """Describe the points that wounds keep costing."""
    rows = (_harm_row(harm) for harm in source.character.ongoing if harm.kind == "loss")
    return Section(key="losses", title="", rows=tuple(rows))


def _timers(source: Source) -> Section:
    """Describe when first aid ends, and when the character wakes."""
    character = source.character
    rows = (
        Row(title=_due_text(_("aid ends"), character.treatment_ends_in), facts=non_empty(character.treated_by or "")),
        Row(title=_due_text(_("wakes"), character.wakes_in)),
    )
    return Section(key="timers", title="", rows=tuple(row for row in rows if row.title))


def _care(source: Source) -> Section:
    character = source.character
    row = Row(title=labelled(_("Care"), character.care_text), extras=non_empty(character.care_warning))
    return Section(key="care", title="", rows=(row,) if character.active and character.care_text else ())


def _track_row(shown: TrackView) -> TrackRow:
    is_hurt = shown.track.is_health and shown.value < shown.track.maximum
    value = " ".join(non_empty(shown.boxes, shown.figures))
    return TrackRow(title=capitalised(shown.label), facts=(value,), tone="bad" if is_hurt else "plain", shown=shown)


def _tracks(source: Source) -> Section:
    """Describe the tracks that are neither the points, which the heading gives, nor those of a location."""
    rows = (_track_row(shown) for shown in source.character.other_tracks if not shown.track.is_location)
    return TrackSection(key="tracks", title=_("Tracks"), rows=tuple(rows))


def _location_points(source: Source) -> Section:
    rows = (_track_row(shown) for shown in source.character.tracks if shown.track.is_location)
    return TrackSection(key="location_points", title=_("Points by location"), rows=tuple(rows))


def _condition_row(condition: ConditionView) -> Row:
    facts = non_empty(condition.summary, _due_text(_("ends"), condition.ends_in))
    return Row(title=capitalised(condition.label), facts=facts, tone="bad")


def _conditions(source: Source) -> Section:
    conditions = [] if source.character.status == "dead" else source.character.conditions
    return Section(key="conditions", title=_("Conditions"), rows=tuple(map(_condition_row, conditions)))


def _wound_row(source: Source, wound: WoundView) -> InjuryRow:
    return describe_wound(wound, source.character, source.game, source.outlooks.get(wound.number, ""))


def _wounds(source: Source) -> Section:
    rows = (_wound_row(source, wound) for wound in source.character.wounds if wound.state != "healed")
    return Section(key="wounds", title=_("Wounds"), rows=tuple(rows))


def _healed(source: Source) -> Section:
    rows = (_wound_row(source, wound) for wound in source.character.wounds if wound.state == "healed")
    any_lost = any(wound.lost_with_limb for wound in source.character.wounds)
    title = _("Past wounds") if any_lost else _("Healed wounds")
    return Section(key="healed", title=title, rows=tuple(rows))


def _sequelae(source: Source) -> Section:
    rows = (describe_sequela(sequela, source.game) for sequela in source.character.sequelae)
    return Section(key="sequelae", title=_("Sequelae"), rows=tuple(rows))


def _stat_text(stat: Stat) -> str:
    """Return a value with its arithmetic, as in `55 - 5 (effects) - 10 (penalty) = 40`."""
    if stat.base is None:
        return _("{effects} to its tests").format(effects=f"{stat.effects:+}")
    terms = [(stat.effects, _("effects")), (stat.penalty, _("penalty"))]
    changes = "".join(f" {'+' if value > 0 else '-'} {abs(value)} ({label})" for value, label in terms if value)
    if changes and stat.modifier is not None:
        return f"{stat.base}: {stat.modifier:+}{changes} = {stat.effective_modifier:+}"
    return f"{stat.base}{changes} = {stat.effective}" if changes else stat.figure


def _stat_rows(game: Game, stats: Iterable[Stat]) -> tuple[StatRow, ...]:
    """Return a row for each stat that has a value or that something modifies."""
    attributes = {field.key: field for field in game.sheet.fields}
    return tuple(
        StatRow(
            title=stat.label,
            facts=(_stat_text(stat),),
            stat=stat,
            full_name=_(field.in_full) if (field := attributes.get(stat.key)) and field.in_full else "",
            is_tested=stat.key not in attributes or stat.key in game.sheet.test_keys,
        )
        for stat in stats
        if stat.base is not None or stat.effects
    )


def _attributes(source: Source) -> Section:
    rows = _stat_rows(source.game, source.character.attributes)
    return StatSection(key="attributes", title=_("Attributes"), rows=rows)


def _skills(source: Source) -> Section:
    return StatSection(key="skills", title=_("Skills"), rows=_stat_rows(source.game, source.character.skills))


def _wear_text(piece: PieceView) -> str:
    """Say how worn a piece is and what its numbers are now, or return nothing if it is sound."""
    numbers = "/".join(map(str, piece.present))
    return _("wear {wear}, now {numbers}").format(wear=piece.wear, numbers=numbers) if piece.wear else ""


def _armour(source: Source) -> Section:
    rows = (
        Row(title=piece.name, facts=non_empty(piece.summary, _wear_text(piece), "" if piece.worn else _("not worn")))
        for piece in source.character.armour
    )
    return ItemSection(key="armour", title=_("Armour"), rows=tuple(rows))


def _protection(source: Source) -> Section:
    """Describe what the armour adds up to on each location. An extra column is left out while it is all zeros."""
    game = source.game
    totals = source.character.totals if source.character.armour and game.armour.protects_locations else {}
    extras = [key for key in game.armour.extras if any(numbers[key] for numbers in totals.values())]
    labels = {key: column_label(key, game) for key in (*game.armour.columns, *extras)}
    rows = (
        Row(title=game.anatomy.label(location), facts=tuple(f"{labels[key]} {numbers[key]}" for key in labels))
        for location, numbers in totals.items()
    )
    return TableSection(
        key="protection",
        title=_("Protection"),
        rows=tuple(rows),
        columns=tuple(labels.values()),
        cells=tuple(tuple(numbers[key] for key in labels) for numbers in totals.values()),
    )


def describe_weapon(weapon: WeaponView) -> Row:
    """Return the row of a weapon."""
    return Row(title=weapon.name, facts=non_empty(weapon.summary, weapon.ammunition_text))


def _weapons(source: Source) -> Section:
    return ItemSection(key="weapons", title=_("Weapons"), rows=tuple(map(describe_weapon, source.character.weapons)))


def _defence(source: Source) -> Section:
    usual = source.character.usual_defence
    rows = (Row(title=capitalised(_(DEFENCES.get(usual, usual)))),) if usual else ()
    return Section(key="defence", title=_("Usual defence"), rows=rows)


def _lists(source: Source) -> Section:
    held = source.character.lists
    fields = (field for field in source.game.sheet.lists if field.key in held)
    rows = tuple(Row(title=_(field.label), facts=(field.show(held[field.key]),)) for field in fields)
    return Section(key="lists", title=_("Traits"), rows=rows)


def _wealth(source: Source) -> Section:
    """Describe money and experience, if the character has any."""
    character = source.character
    rows = []
    if character.money:
        money = money_text(source.game, character.money)
        in_debt = character.money < 0
        facts = non_empty(money, _("in debt") if in_debt else "")
        rows.append(Row(title=_(MONEY.label), facts=facts, tone="bad" if in_debt else "plain"))
    if character.xp:
        rows.append(Row(title=_(XP.label), facts=(xp_text(character.xp),)))
    return ItemSection(key="wealth", title=_("Money and experience"), rows=tuple(rows))


def _items(source: Source) -> Section:
    rows = (
        Row(title=item.name, facts=non_empty(f"× {format_number(item.count)}", item.note))
        for item in source.character.items
    )
    return ItemSection(key="items", title=_("Items"), rows=tuple(rows))


def _notes(source: Source) -> Section:
    notes = source.character.notes
    return TextSection(key="notes", title=_("Notes"), rows=(Row(title=notes),) if notes else ())


def _secret(source: Source) -> Section:
    secret = source.character.secret
    rows = (Row(title=secret, tone="bad"),) if secret else ()
    return TextSection(key="secret", title=_("GM-only notes"), rows=rows, secret=True)


SECTIONS: dict[SectionKey, Callable[[Source], Section]] = {
    "emergencies": _emergencies,
    "losses": _losses,
    "timers": _timers,
    "care": _care,
    "tracks": _tracks,
    "location_points": _location_points,
    "conditions": _conditions,
    "wounds": _wounds,
    "sequelae": _sequelae,
    "healed": _healed,
    "attributes": _attributes,
    "skills": _skills,
    "lists": _lists,
    "armour": _armour,
    "protection": _protection,
    "weapons": _weapons,
    "defence": _defence,
    "wealth": _wealth,
    "items": _items,
    "notes": _notes,
    "secret": _secret,
}
"""The function that describes each section of a sheet, in reading order."""
NEEDS: dict[SectionKey, OptionalPart] = {
    "care": "care",
    "armour": "armour",
    "protection": "armour",
    "defence": "combat",
}
"""The part of the rules without which a game does not have a section."""


def describe_sheet(character: CharacterView, game: Game, outlooks: Mapping[int, str] | None = None) -> SheetDescription:
    """Return a character's sheet in words. `outlooks` adds a line on what lies ahead to the wounds of those numbers."""
    source = Source(character, game, outlooks or {})
    sections = (describe(source) for key, describe in SECTIONS.items() if game.has(NEEDS.get(key)))
    return SheetDescription(
        character=character,
        heading=describe_heading(character, game),
        sections=tuple(section for section in sections if section.rows),
    )
