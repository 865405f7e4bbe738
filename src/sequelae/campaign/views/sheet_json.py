"""Character sheets and the table as JSON. Scripts rely on these keys, which docs/scripting.md documents."""

from collections.abc import Mapping
from typing import NotRequired, TypedDict

from sequelae.campaign.views.reading import Catalogue, TableView
from sequelae.campaign.views.sheets import (
    CharacterView,
    ConditionView,
    PieceView,
    ProsthesisView,
    SequelaView,
    Stat,
    WeaponView,
    WoundView,
)
from sequelae.rules.state import Presence, Side, Status, WoundState
from sequelae.rules.world import GameSession


class SessionJson(TypedDict):
    number: int
    title: str
    date: str
    summary: str
    notes: str
    started_at: int
    ended_at: int | None


def session(view: GameSession) -> SessionJson:
    return SessionJson(
        number=view.number,
        title=view.title,
        date=view.date,
        summary=view.summary,
        notes=view.notes,
        started_at=view.started_at,
        ended_at=view.ended_at,
    )


class PieceJson(TypedDict):
    id: int
    name: str
    covers: list[str]
    protection: list[int]
    against: dict[str, int]
    worn: bool
    wear: int


def _piece(view: PieceView) -> PieceJson:
    return PieceJson(
        id=view.id,
        name=view.name,
        covers=view.covers,
        protection=view.protection,
        against=view.against,
        worn=view.worn,
        wear=view.wear,
    )


class ItemJson(TypedDict):
    name: str
    count: int
    note: str


class WeaponJson(TypedDict):
    id: int
    name: str
    options: Mapping[str, object]


def _weapon(view: WeaponView) -> WeaponJson:
    return WeaponJson(id=view.id, name=view.name, options=view.options)


class CataloguePieceJson(PieceJson):
    origin: str | None


class CatalogueWeaponJson(WeaponJson):
    origin: str | None


class CatalogueJson(TypedDict):
    armour: list[CataloguePieceJson]
    weapons: list[CatalogueWeaponJson]


def catalogue(view: Catalogue) -> CatalogueJson:
    return CatalogueJson(
        armour=[{**_piece(piece), "origin": piece.origin} for piece in view.armour],
        weapons=[{**_weapon(weapon), "origin": weapon.origin} for weapon in view.weapons],
    )


class StatJson(TypedDict):
    label: str
    base: int
    effective: int | None
    modifier: NotRequired[int]
    """What a score adds to a die now, in a game that has modifiers."""


def _stat(stat: Stat, base: int) -> StatJson:
    values = StatJson(label=stat.label, base=base, effective=stat.effective)
    if stat.effective_modifier is not None:
        values["modifier"] = stat.effective_modifier
    return values


def _stats(stats: list[Stat]) -> dict[str, StatJson]:
    return {stat.key: _stat(stat, stat.base) for stat in stats if stat.base is not None}


class WoundJson(TypedDict):
    """The keys that a wound has in every game. A game may add its own."""

    number: int
    location: str
    type: str
    grade: str
    state: WoundState
    next_check_in: int | None
    complication: str | None
    complication_label: str | None
    complication_grave: bool
    worst_grade: str
    penalty: int
    risk: int | None
    source: str | None
    description: str
    taken_at: int
    healed_at: int | None
    lost_with_limb: bool
    text: str


def _wound(view: WoundView) -> Mapping[str, object]:
    common = WoundJson(
        number=view.number,
        location=view.location,
        type=view.type,
        grade=view.grade,
        state=view.state,
        next_check_in=view.next_in,
        complication=view.complication.key if view.complication else None,
        complication_label=view.complication.label if view.complication else None,
        complication_grave=bool(view.complication and view.complication.grave),
        worst_grade=view.worst_grade,
        penalty=view.penalty,
        risk=view.risk,
        source=view.source,
        description=view.description,
        taken_at=view.taken_at,
        healed_at=view.healed_at,
        lost_with_limb=view.lost_with_limb,
        text=view.look,
    )
    return {**common, **view.facts}


class ProsthesisJson(TypedDict):
    name: str
    label: str
    protection: list[int]
    effects: dict[str, int]
    broken: bool


def _prosthesis(view: ProsthesisView) -> ProsthesisJson:
    return ProsthesisJson(
        name=view.key, label=view.label, protection=view.protection, effects=view.effects, broken=view.broken
    )


class SequelaJson(TypedDict):
    name: str
    label: str
    location: str
    wound: int | None
    number: int
    effects: dict[str, int]
    takes_limb: bool
    prosthesis: ProsthesisJson | None
    text: str


def _sequela(view: SequelaView) -> SequelaJson:
    return SequelaJson(
        name=view.key,
        label=view.label,
        location=view.location,
        wound=view.wound,
        number=view.number,
        effects=view.effects,
        takes_limb=view.takes_limb,
        prosthesis=_prosthesis(view.prosthesis) if view.prosthesis else None,
        text=view.description,
    )


class ConditionJson(TypedDict):
    name: str
    label: str
    since: int
    penalty: int
    effects: dict[str, int]
    loses: int
    every: int
    resist: str
    virulence: int
    no_recovery: bool
    no_turn: bool
    no_defence: bool
    secret: bool
    starts_in: int | None
    next_loss_in: int | None
    ends_in: int | None
    text: str


def _condition(view: ConditionView) -> ConditionJson:
    return ConditionJson(
        name=view.name,
        label=view.label,
        secret=view.secret,
        starts_in=view.starts_in,
        since=view.since,
        penalty=view.penalty,
        effects=view.effects,
        loses=view.loses,
        every=view.every,
        resist=view.resist,
        virulence=view.virulence,
        no_recovery=view.no_recovery,
        no_turn=view.no_turn,
        no_defence=view.no_defence,
        next_loss_in=view.next_loss_in,
        ends_in=view.ends_in,
        text=view.summary,
    )


class TreatmentJson(TypedDict):
    wound: int
    by: str | None
    ends_in: int | None


class OngoingJson(TypedDict):
    kind: str
    location: str | None
    text: str


class CareJson(TypedDict):
    level: str
    options: Mapping[str, object]
    place: str | None
    cost: int
    payer: str | None
    treats: bool
    supply: str | None
    text: str
    ended: bool
    """Always false, because `level` and `options` are those of the plan in force."""


class TrackJson(TypedDict):
    value: int
    maximum: int


class CrisisJson(TypedDict):
    kind: str
    due_in: int


class CharacterJson(TypedDict):
    name: str
    status: Status
    points: int | None
    max_points: int | None
    penalty: int
    wounds: list[Mapping[str, object]]
    sequelae: list[SequelaJson]
    former_sequelae: list[SequelaJson]
    id: int
    npc: bool
    hidden: bool
    presence: Presence
    wakes_in: int | None
    crisis: CrisisJson | None
    heart_fails_in: int | None
    treating: str | None
    treatment: TreatmentJson | None
    ongoing: list[OngoingJson]
    care: CareJson
    attributes: dict[str, StatJson]
    skills: dict[str, StatJson]
    armour: list[PieceJson]
    protection: dict[str, dict[str, int]]
    weapons: list[WeaponJson]
    items: list[ItemJson]
    money: int
    xp: int
    notes: str
    secret: str
    pronouns: str
    introduction: str
    lists: dict[str, list[str]]
    usual_defence: str
    side: Side | None
    away: bool
    body: str
    conditions: list[ConditionJson]
    tracks: dict[str, TrackJson]
    text: str


def character(view: CharacterView) -> CharacterJson:
    treatment = None
    if view.treated_wound is not None:
        treatment = TreatmentJson(wound=view.treated_wound, by=view.treated_by, ends_in=view.treatment_ends_in)
    crisis = None
    if view.crisis_due_in is not None:
        crisis = CrisisJson(kind=view.crisis_names.key, due_in=view.crisis_due_in)
    return CharacterJson(
        name=view.name,
        status=view.status,
        points=view.points if view.max_points else None,
        max_points=view.max_points or None,
        penalty=view.penalty,
        wounds=[_wound(wound) for wound in view.wounds],
        sequelae=[_sequela(sequela) for sequela in view.sequelae],
        former_sequelae=[_sequela(sequela) for sequela in view.former_sequelae],
        id=view.id,
        npc=view.npc,
        hidden=view.hidden,
        presence=view.presence,
        wakes_in=view.wakes_in,
        crisis=crisis,
        heart_fails_in=view.crisis_due_in if view.crisis_names.key == "heart" else None,
        tracks={shown.track.key: TrackJson(value=shown.value, maximum=shown.track.maximum) for shown in view.tracks},
        treating=view.treating,
        treatment=treatment,
        ongoing=[OngoingJson(kind=harm.kind, location=harm.location, text=harm.text) for harm in view.ongoing],
        care=CareJson(
            level=view.care.level,
            options=view.care.options,
            place=view.care.place or None,
            cost=view.care.cost,
            payer=view.care_payer,
            treats=view.care.treats,
            supply=view.care.supply or None,
            text=view.care_text,
            ended=False,
        ),
        attributes=_stats(view.attributes),
        skills=_stats(view.skills),
        armour=[_piece(piece) for piece in view.armour],
        protection=view.totals,
        weapons=[_weapon(weapon) for weapon in view.weapons],
        items=[ItemJson(name=item.name, count=item.count, note=item.note) for item in view.items],
        money=view.money,
        xp=view.xp,
        notes=view.notes,
        secret=view.secret,
        pronouns=view.pronouns,
        introduction=view.introduction,
        lists=view.lists,
        usual_defence=view.usual_defence,
        side=view.side,
        away=view.away,
        body=view.body.key,
        conditions=[_condition(condition) for condition in view.conditions],
        text=view.state,
    )


class TurnJson(TypedDict):
    name: str
    initiative: int | None
    state: str


class TableJson(TypedDict):
    clock: int
    characters: list[CharacterJson]
    title: str
    rules: str
    session: SessionJson | None
    round: int | None
    next_due_in: int | None
    turn: str | None
    order: list[TurnJson]


def table(view: TableView, rules: str) -> TableJson:
    """Return the whole table. `rules` is the id of the campaign's game."""
    names = {someone.id: someone.name for someone in view.characters}
    order = [TurnJson(name=names[turn.character], initiative=turn.initiative, state=turn.state) for turn in view.turns]
    return TableJson(
        clock=view.clock,
        characters=[character(someone) for someone in view.characters],
        title=view.title,
        rules=rules,
        session=session(view.session) if view.session else None,
        round=view.round,
        next_due_in=view.next_due_in,
        turn=view.actor.name if view.actor else None,
        order=order,
    )
