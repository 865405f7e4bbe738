"""Characters as the screens and the command line show them: plain values, worded for the reader."""

from dataclasses import dataclass
from typing import Any, Literal

from sequelae.campaign.journal.wording import options_text, piece_text
from sequelae.i18n import _
from sequelae.rules.clock import format_duration
from sequelae.rules.events import Tone
from sequelae.rules.game import AnyGame
from sequelae.rules.state import Care, Character, Piece, Presence, Sequela, Status, Weapon, World, Wound, WoundState
from sequelae.rules.vocabulary import LOCATIONS, STATUSES, location_label
from sequelae.rules.wording import descriptions
from sequelae.rules.wording.phrases import covers_text, joined


@dataclass(frozen=True)
class Stat:
    """An attribute or a skill."""

    key: str
    label: str
    written: int | None
    """What the GM typed; None if it is derived or not given."""
    base: int | None
    sequelae: int
    penalty: int
    """0 for values that are never tested."""
    testable: bool

    @property
    def effective(self) -> int | None:
        return None if self.base is None else self.base + self.sequelae + self.penalty


@dataclass(frozen=True)
class Ailment:
    """A complication."""

    key: str
    label: str
    description: str
    own_words: str


@dataclass(frozen=True, kw_only=True)
class WoundView:
    number: int
    location: str
    type: str
    grade: str
    worst_grade: str
    state: WoundState
    severity: str
    """`gravity 4` or `severe`."""
    urgency: int
    penalty: int
    look: str
    """What it looks like, from its type and grade."""
    description: str
    """The GM's own words."""
    source: str | None
    values: dict[str, Any]
    """Of the game's wound fields, as a correction form shows them."""
    facts: dict[str, Any]
    """What only this game's wounds have, for scripts."""
    next_in: int | None
    next_step: str
    ongoing: str
    warning: str
    treatable: bool
    risk: int | None
    complication: Ailment | None
    taken_at: int
    healed_at: int | None


@dataclass(frozen=True, kw_only=True)
class SequelaView:
    number: int
    key: str
    label: str
    description: str
    own_label: str
    own_description: str
    location: str
    wound: int | None
    effects: dict[str, int]
    effects_text: str
    since: int
    removed_at: int | None


@dataclass(frozen=True, kw_only=True)
class PieceView:
    id: int
    name: str
    covers: list[str]
    covers_text: str
    protection: list[int]
    against: dict[str, int]
    worn: bool
    summary: str
    origin: str | None = None
    """For the starter set, where its figures come from."""


@dataclass(frozen=True, kw_only=True)
class WeaponView:
    id: int
    name: str
    options: dict[str, Any]
    summary: str
    origin: str | None = None


@dataclass(frozen=True)
class Ongoing:
    """Harm that goes on until someone acts."""

    kind: str
    """`heart`, `loss`, or the damage type of an exposure."""
    text: str
    remedy: str
    location: str | None = None


@dataclass(frozen=True)
class Deadline:
    label: str
    seconds: int


@dataclass(frozen=True, kw_only=True)
class CharacterView:
    id: int
    name: str
    npc: bool
    hidden: bool
    presence: Presence
    status: Status
    points: int
    max_points: int
    penalty: int
    initiative: int
    state: str
    """A few words on how they are."""
    tone: Tone
    deadline: Deadline | None
    ongoing: list[Ongoing]
    heart_fails_in: int | None
    wakes_in: int | None
    treatment_ends_in: int | None
    treated_wound: int | None
    treated_by: str | None
    treating: str | None
    care: Care
    care_text: str
    recovers: bool
    """Whether that care gives lost points back."""
    notes: str
    secret: str
    attributes: list[Stat]
    skills: list[Stat]
    armour: list[PieceView]
    totals: dict[str, dict[str, int]]
    """Protection by location, then by the game's armour columns and extras."""
    weapons: list[WeaponView]
    wounds: list[WoundView]
    sequelae: list[SequelaView]
    former_sequelae: list[SequelaView]
    known: Literal["all", "state", "words"] = "all"
    """How much of them the viewer is given. The rest is empty, or 0."""

    @property
    def active(self) -> bool:
        return self.presence == "in-play" and self.status != "dead"

    @property
    def able(self) -> bool:
        return self.active and self.status == "conscious"

    def stat(self, key: str) -> Stat | None:
        return next((stat for stat in (*self.attributes, *self.skills) if stat.key == key), None)


def piece_view(piece: Piece, origin: str | None = None) -> PieceView:
    return PieceView(
        **vars(piece), covers_text=covers_text(piece.covers), summary=piece_text(vars(piece)), origin=origin
    )


def weapon_view(game: AnyGame, weapon: Weapon, origin: str | None = None) -> WeaponView:
    return WeaponView(**vars(weapon), summary=game.explain_weapon(weapon.options), origin=origin)


def _stat(game: AnyGame, character: Character, key: str, penalty: int, *, testable: bool) -> Stat:
    base = game.base_value(character, key)
    return Stat(
        key,
        game.value_label(key),
        written=character.attributes.get(key, character.skills.get(key)),
        base=base,
        sequelae=sum(sequela.effects.get(key, 0) for sequela in character.lasting_sequelae),
        penalty=penalty if testable else 0,
        testable=testable and base is not None,
    )


def _skills(game: AnyGame, character: Character, penalty: int) -> list[Stat]:
    """Those on the sheet, then those that only a sequela names."""
    affected = [key for sequela in character.lasting_sequelae for key in sequela.effects]
    attributes = {item.key for item in game.sheet_fields}
    keys = [key for key in dict.fromkeys([*character.skills, *affected]) if key not in attributes]
    return [_stat(game, character, key, penalty, testable=True) for key in keys]


def _wound_view(game: AnyGame, character: Character, wound: Wound, now: int) -> WoundView:
    outlook, complication = game.outlook(character, wound), None
    if wound.complication:
        entry = game.tables.complications.get(wound.complication)
        label = descriptions.complication_name(game, wound.complication, wound.complication_text)
        described = str(entry.description) if entry and not wound.complication_text else ""
        complication = Ailment(wound.complication, label, described, wound.complication_text)
    running = character.active and bool(outlook.next_step)
    return WoundView(
        number=wound.number,
        location=wound.location,
        type=wound.type,
        grade=wound.grade,
        worst_grade=wound.worst_grade,
        state=wound.state,
        severity=outlook.severity,
        urgency=game.urgency(wound),
        penalty=0 if wound.state == "healed" else game.wound_penalty(wound),
        look=descriptions.wound_look(wound.location, wound.type, wound.worst_grade, wound.source),
        description=wound.description,
        source=wound.source,
        values=game.wound_values(wound),
        facts=game.wound_facts(wound),
        next_in=wound.due_at - now if running and wound.due_at is not None else None,
        next_step=outlook.next_step if running else "",
        ongoing=outlook.ongoing if running else "",
        warning=outlook.warning if running else "",
        treatable=character.active and wound.state == "unstable" and game.untreatable(character, wound) is None,
        risk=wound.risk,
        complication=complication,
        taken_at=wound.taken_at,
        healed_at=wound.healed_at,
    )


def _sequela_view(game: AnyGame, sequela: Sequela) -> SequelaView:
    entry = game.tables.sequelae.get(sequela.key)
    return SequelaView(
        number=sequela.number,
        key=sequela.key,
        label=descriptions.sequela_name(game, sequela.key, sequela.label),
        description=sequela.description or (str(entry.description) if entry else ""),
        own_label=sequela.label,
        own_description=sequela.description,
        location=sequela.location,
        wound=sequela.wound,
        effects=sequela.effects,
        effects_text=descriptions.effects_text(game, sequela.effects),
        since=sequela.since,
        removed_at=sequela.removed_at,
    )


def _ongoing(character: Character, wounds: list[WoundView], now: int) -> list[Ongoing]:
    if not character.active:
        return []
    found = []
    if character.heart_fails_at is not None:
        text = _("heart stopped, dead in {time}").format(time=format_duration(character.heart_fails_at - now))
        if character.revival_from is not None and character.revival_from > now:
            text += ", " + _("next try in {time}").format(time=format_duration(character.revival_from - now))
        found.append(Ongoing("heart", text, _("revive")))
    for exposure in character.exposures:
        state, remedy = descriptions.EXPOSURE_WORDS[exposure.type]
        rate = _("{damage} damage every {time}").format(damage=exposure.damage, time=format_duration(exposure.every))
        text = f"{_(state)} ({location_label(exposure.location)}), {rate}"
        found.append(Ongoing(exposure.type, text, _(remedy), exposure.location))
    for wound in wounds:
        if wound.ongoing:
            found.append(
                Ongoing("loss", f"{wound.ongoing} ({location_label(wound.location)})", _("treat"), wound.location)
            )
    return found


def _deadline(character: Character, wounds: list[WoundView], now: int) -> Deadline | None:
    """The nearest of the things that matter most: what can kill comes before what heals."""
    if not character.active:
        return None
    moments = [
        (_("death"), character.heart_fails_at),
        (_("aid ends"), character.treatment.ends_at if character.treatment else None),
        *((_("strike"), exposure.due_at) for exposure in character.exposures),
    ]
    pressing = [Deadline(label, moment - now) for label, moment in moments if moment is not None]
    routine = [Deadline(_("wakes"), character.wakes_at - now)] if character.wakes_at is not None else []
    for wound in wounds:
        if wound.next_in is not None:
            (pressing if wound.state == "unstable" else routine).append(Deadline(wound.next_step, wound.next_in))
    return min(pressing or routine, key=lambda deadline: deadline.seconds, default=None)


def _state(character: Character, wounds: list[WoundView], maximum: int, treating: str | None) -> tuple[str, Tone]:
    if character.dead:
        return _("dead"), "grave"
    if character.presence != "in-play":
        return _("out") if character.presence == "out" else _("retired"), "plain"
    words = [_(STATUSES["unconscious"])] if character.status == "unconscious" else []
    tone: Tone = "bad" if words else "plain"
    unhealed = [wound for wound in wounds if wound.state != "healed"]
    if worst := max(unhealed, key=lambda wound: (wound.state == "unstable", wound.urgency), default=None):
        words.insert(0, f"{'▲' if worst.state == 'unstable' else '●'} {worst.severity}")
        tone = "grave" if worst.state == "unstable" else "bad"
        if len(words) == 1 and not treating:
            words.append(_("unstable") if worst.state == "unstable" else _("stable"))
    if treating:
        words.append(_("self-treating") if treating == character.name else _("treating {name}").format(name=treating))
    if character.exposures or character.heart_fails_at is not None:
        tone = "grave"
        words = words or [_(descriptions.EXPOSURE_WORDS[character.exposures[0].type][0])]
    if words:
        return ", ".join(words), tone
    return (_("hurt"), tone) if character.points < maximum else (_("unhurt"), "good" if tone == "plain" else tone)


def character_view(game: AnyGame, world: World, character: Character) -> CharacterView:
    now, treatment, maximum = world.clock, character.treatment, game.max_points(character)
    wounds = [_wound_view(game, character, wound, now) for wound in character.wounds]
    sequelae = [_sequela_view(game, sequela) for sequela in character.sequelae]
    others, penalty = world.characters, game.penalty(character)

    def name_of(character_id: int | None) -> str | None:
        return others[character_id].name if character_id is not None and character_id in others else None

    def time_to(moment: int | None) -> int | None:
        return moment - now if moment is not None and character.active else None

    treating = next((c.name for c in others.values() if c.treatment and c.treatment.helper == character.id), None)
    state, tone = _state(character, wounds, maximum, treating)
    care = character.care
    columns = (*game.armour_columns, *game.armour_extras)
    return CharacterView(
        id=character.id,
        name=character.name,
        npc=character.npc,
        hidden=character.hidden,
        presence=character.presence,
        status=character.status,
        points=character.points,
        max_points=maximum,
        penalty=penalty,
        initiative=game.initiative(character),
        state=state,
        tone=tone,
        deadline=_deadline(character, wounds, now),
        ongoing=_ongoing(character, wounds, now),
        heart_fails_in=time_to(character.heart_fails_at),
        wakes_in=time_to(character.wakes_at),
        treatment_ends_in=time_to(treatment.ends_at if treatment else None),
        treated_wound=treatment.wound if treatment else None,
        treated_by=name_of(treatment.helper if treatment else None),
        treating=treating,
        care=care,
        care_text=joined(
            _(game.care_levels[care.level]), name_of(care.helper) or "", options_text(game.care_fields, care.options)
        ),
        recovers=game.recovery(character) > 0,
        notes=character.notes,
        secret=character.secret,
        attributes=[
            _stat(game, character, item.key, penalty, testable=item.key in game.test_keys) for item in game.sheet_fields
        ],
        skills=_skills(game, character, penalty),
        armour=[piece_view(piece) for piece in character.armour],
        totals={place: {c: game.protection(character, place, c).total for c in columns} for place in LOCATIONS},
        weapons=[weapon_view(game, weapon) for weapon in character.weapons],
        wounds=wounds,
        sequelae=[sequela for sequela in sequelae if sequela.removed_at is None],
        former_sequelae=[sequela for sequela in sequelae if sequela.removed_at is not None],
    )
