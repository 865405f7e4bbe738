"""Turns a character's state into the plain values of `sheets.py`."""

from sequelae.campaign.views.present_state import next_deadline, ongoing_harm, state_in_words
from sequelae.campaign.views.sheets import (
    CharacterView,
    ComplicationView,
    ConditionView,
    CrisisNames,
    ItemView,
    PieceView,
    ProsthesisView,
    SequelaView,
    Stat,
    TrackView,
    WeaponView,
    WoundView,
)
from sequelae.i18n import _
from sequelae.rules import aid, skills, turns
from sequelae.rules.care import payer_of
from sequelae.rules.clock import format_duration
from sequelae.rules.context import RulesContext
from sequelae.rules.game import Game
from sequelae.rules.options import WeaponOptions
from sequelae.rules.rolling import Dice
from sequelae.rules.state import Care, Character, Condition, Incubation, Piece, Sequela, Weapon, Wound
from sequelae.rules.terms import total
from sequelae.rules.timers import turns_grave_at
from sequelae.rules.tracks import Track
from sequelae.rules.wording import descriptions
from sequelae.rules.wording.descriptions import money_text, options_text, piece_text, place_name
from sequelae.rules.wording.looks import one_look, wound_looks
from sequelae.rules.wording.phrases import covers_text, joined
from sequelae.rules.world import World
from sequelae.value import replace

_OPERATIONS = ("surgery", "botched-surgery")


def piece_view(game: Game, piece: Piece, wearer: Character | None = None, origin: str | None = None) -> PieceView:
    body = game.anatomy.body(wearer) if wearer else None
    columns = list(game.armour.columns)
    return PieceView(
        id=piece.id,
        name=piece.name,
        covers=piece.covers,
        covers_text=covers_text(game, piece.covers, body),
        protection=piece.protection,
        against=piece.against,
        worn=piece.worn,
        wear=piece.wear,
        present=[piece.present(column, columns) for column in columns],
        summary=piece_text(game, piece, body),
        origin=origin,
    )


def weapon_view(game: Game, weapon: Weapon, origin: str | None = None, owner: Character | None = None) -> WeaponView:
    ammunition = WeaponOptions.of(weapon.options).ammo
    item = owner.item(ammunition) if owner else None
    stock = item.count if item else 0
    return WeaponView(
        id=weapon.id,
        name=weapon.name,
        options=weapon.options,
        summary=game.harm.explain_held(weapon.options, owner) if owner else game.harm.explain_weapon(weapon.options),
        origin=origin,
        ammunition=item.name if item else ammunition,
        stock=stock if owner and ammunition else None,
    )


def _stat(game: Game, character: Character, key: str, penalty: int, *, testable: bool) -> Stat:
    base = game.sheet.base_value(character, key)
    return Stat(
        key,
        game.sheet.label(key),
        written=character.attributes.get(key, character.skills.get(key)),
        base=base,
        effects=total(skills.effect_terms(game, character, key)),
        penalty=penalty if testable else 0,
        testable=testable and base is not None,
        modifier=game.sheet.modifier(character, key),
    )


def _track_view(game: Game, character: Character, track: Track) -> TrackView:
    return TrackView(track, track.label(game), track.value_for(character))


def _skills(game: Game, character: Character, penalty: int) -> list[Stat]:
    """Return the skills on the sheet, then those that only a sequela or a condition names."""
    attributes = {item.key for item in game.sheet.fields}
    keys = [key for key in dict.fromkeys([*character.skills, *character.affected]) if key not in attributes]
    return [_stat(game, character, key, penalty, testable=True) for key in keys]


def _was_lost_with_limb(character: Character, wound: Wound) -> bool:
    """Return whether an amputation has closed a wound."""
    return wound.state == "healed" and any(wound.number in sequela.closed_wounds for sequela in character.sequelae)


def _wound_view(game: Game, character: Character, wound: Wound, now: int) -> WoundView:
    outlook = game.wounds.outlook(character, wound)
    complication = None
    if wound.complication:
        entry = game.tables.complications.get(wound.complication)
        label = descriptions.complication_name(game, wound.complication, wound.complication_text)
        described = str(entry.description) if entry and not wound.complication_text else ""
        complication = ComplicationView(
            wound.complication, label, described, wound.complication_text, wound.complication_grave
        )
    running = character.active and bool(outlook.next_step)
    grave_at = turns_grave_at(game, character, wound, now) if running else None
    looks = wound_looks(game, wound.location, wound.type, wound.worst_grade, wound.look_cause)
    return WoundView(
        number=wound.number,
        location=wound.location,
        location_label=game.anatomy.label(wound.location),
        type=wound.type,
        type_label=_("surgery") if wound.dealt_by in _OPERATIONS else game.harm.type_label(wound.type),
        grade=wound.grade,
        worst_grade=wound.worst_grade,
        state=wound.state,
        severity=outlook.severity,
        worst_severity=game.wounds.worst_severity(wound),
        urgency=game.wounds.urgency(wound),
        aid_urgency=game.wounds.aid_urgency(character, wound),
        penalty=0 if wound.state == "healed" else game.wounds.penalty(wound),
        look=game.wounds.own_look(wound) or one_look(looks, character.id, wound.number),
        description=wound.description,
        source=wound.source,
        from_surgery=wound.dealt_by in _OPERATIONS,
        values=game.wounds.values(wound),
        facts=game.wounds.facts(wound),
        next_in=wound.due_at - now if running and wound.due_at is not None else None,
        next_step=outlook.next_step if running else "",
        grave_in=None if grave_at is None else grave_at - now,
        ongoing=outlook.ongoing if running else "",
        warning=outlook.warning if running or not game.wounds.has_course else "",
        treatable=character.active and game.aid.is_wanted(wound) and game.aid.untreatable(character, wound) is None,
        risk=wound.risk,
        complication=complication,
        taken_at=wound.taken_at,
        healed_at=wound.healed_at,
        lost_with_limb=_was_lost_with_limb(character, wound),
    )


def _sequela_view(game: Game, sequela: Sequela) -> SequelaView:
    prosthesis = None
    if fitted := sequela.prosthesis:
        prosthesis = ProsthesisView(
            key=fitted.key,
            label=game.anatomy.prosthesis_name(fitted.key, fitted.label),
            protection=fitted.protection,
            effects=fitted.effects,
            broken=fitted.broken,
            summary=descriptions.prosthesis_text(game, fitted),
        )
    return SequelaView(
        number=sequela.number,
        key=sequela.key,
        label=descriptions.sequela_name(game, sequela.key, sequela.label, sequela.location),
        description=descriptions.sequela_description(game, sequela),
        own_label=sequela.label,
        own_description=sequela.description,
        location=sequela.location,
        location_label=game.anatomy.label(sequela.location),
        wound=sequela.wound,
        effects=sequela.effects,
        effects_text=descriptions.effects_text(game, sequela.effects),
        takes_limb=game.anatomy.takes_limb(sequela.key),
        prosthesis=prosthesis,
        since=sequela.since,
        removed_at=sequela.removed_at,
    )


def _condition_label(game: Game, condition: Condition, *, incubating: bool) -> str:
    """Return a condition's name, followed by whether it is incubating or secret."""
    name = descriptions.condition_name(game, condition.key, condition.label)
    marks = [_("incubating")] if incubating else []
    if condition.secret:
        marks.append(_("secret"))
    return f"{name} ({', '.join(marks)})" if marks else name


def _incubation_view(game: Game, incubation: Incubation, now: int) -> ConditionView:
    """Return the view of an incubating condition, whose first loss and end are counted from its start."""
    condition = incubation.condition
    view = _condition_view(game, condition, now)
    starts_in = incubation.starts_at - now
    return replace(
        view,
        label=_condition_label(game, condition, incubating=True),
        summary=joined(_("starts in {time}").format(time=format_duration(starts_in)), view.summary),
        starts_in=starts_in,
        next_loss_in=starts_in + condition.every if condition.loses else None,
        ends_in=None if incubation.lasts is None else starts_in + incubation.lasts,
    )


def _condition_views(game: Game, character: Character, clock: int) -> list[ConditionView]:
    """Return the conditions that the viewer may know of, with the incubating ones last."""
    now = clock if character.frozen_at is None else character.frozen_at
    started = [_condition_view(game, condition, now) for condition in character.conditions if not condition.is_masked]
    return started + [_incubation_view(game, incubation, now) for incubation in character.incubations]


def _condition_view(game: Game, condition: Condition, now: int) -> ConditionView:
    preset = game.tables.condition_presets.get(condition.key)
    return ConditionView(
        key=condition.key,
        name=condition.key or condition.label,
        label=_condition_label(game, condition, incubating=False),
        secret=condition.secret,
        starts_in=None,
        description=str(preset.description) if preset and preset.description else "",
        summary=descriptions.condition_text(game, condition),
        since=condition.since,
        penalty=condition.penalty,
        effects=condition.effects,
        loses=condition.loses,
        every=condition.every,
        resist=condition.resist,
        virulence=condition.virulence,
        no_recovery=condition.no_recovery,
        no_turn=condition.no_turn,
        no_defence=condition.no_defence,
        next_loss_in=None if condition.due_at is None else condition.due_at - now,
        ends_in=None if condition.ends_at is None else condition.ends_at - now,
    )


def _care_text(game: Game, care: Care, doctor: str, payer: str) -> str:
    """Return a care plan in words. The options that come with its place are not repeated."""
    place = game.tables.places.get(care.place)
    options = {key: value for key, value in care.options.items() if not place or place.options.get(key) != value}
    return joined(
        place_name(game, care.place) if care.place else "",
        _(game.care.levels[care.level]),
        doctor,
        options_text(game.care.fields, options),
        _("{money} a day").format(money=money_text(game, care.cost)) if care.cost else "",
        _("paid by {name}").format(name=payer) if payer and care.cost else "",
        _("treats complications") if care.treats else "",
        _("using {item}").format(item=care.supply) if care.supply else "",
    )


def character_view(game: Game, world: World, character: Character) -> CharacterView:
    """Return the uncensored view of a character. `reading.sheet_for` censors it for a viewer."""
    now = world.clock
    treatment = character.treatment
    wounds = [_wound_view(game, character, wound, now) for wound in character.wounds]
    sequelae = [_sequela_view(game, sequela) for sequela in character.sequelae]
    others = world.characters
    penalty = game.sheet.penalty(character)
    body = game.anatomy.body(character)

    def name_of(character_id: int | None) -> str | None:
        return others[character_id].name if character_id is not None and character_id in others else None

    def time_to(moment: int | None) -> int | None:
        return moment - now if moment is not None and character.active else None

    patients = (other for other in others.values() if other.treatment and other.treatment.helper == character.id)
    treating = next((patient.name for patient in patients), None)
    conditions = _condition_views(game, character, now)
    state, tone = state_in_words(game, character, wounds, conditions, sequelae, treating)
    care = character.care
    payer = payer_of(world, character)
    payers_name = None if payer is character else payer.name
    tested = game.sheet.tested_attributes(character)
    columns = (*game.armour.columns, *game.armour.extras)
    return CharacterView(
        id=character.id,
        name=character.name,
        npc=character.npc,
        hidden=character.hidden,
        side=character.side,
        away=character.away,
        series=character.series,
        body=body,
        presence=character.presence,
        status=character.status,
        points=character.points,
        max_points=game.sheet.max_points(character),
        tracks=[_track_view(game, character, track) for track in game.sheet.tracks(character)],
        penalty=penalty,
        state=state,
        tone=tone,
        deadline=next_deadline(game, world, character),
        ongoing=ongoing_harm(game, character, wounds, now),
        conditions=conditions,
        crisis_names=CrisisNames(game.crisis.key, _(game.crisis.state), _(game.crisis.next_step)),
        crisis_due_in=time_to(turns.crisis_roll_at(game, world, character)),
        wakes_in=time_to(character.wakes_at),
        treatment_ends_in=time_to(treatment.ends_at if treatment else None),
        treated_wound=treatment.wound if treatment else None,
        treated_by=name_of(treatment.helper if treatment else None),
        treating=treating,
        care=care,
        care_text=_care_text(game, care, name_of(care.helper) or "", payers_name or "") if game.care else "",
        care_payer=payers_name,
        care_warning=aid.missing_skill(RulesContext(world, game, Dice(0)), care, game.care.skill or ""),
        notes=character.notes,
        epitaph=character.epitaph,
        secret=character.secret,
        pronouns=character.pronouns,
        introduction=character.introduction,
        lists=character.lists,
        usual_defence=character.usual_defence,
        attributes=[
            _stat(
                game,
                character,
                item.key,
                penalty if item.key in tested else 0,
                testable=item.key in game.sheet.test_keys,
            )
            for item in game.sheet.fields
        ],
        skills=_skills(game, character, penalty),
        armour=[piece_view(game, piece, character) for piece in character.armour],
        totals={
            place: {column: game.armour.protection(character, place, column).total for column in columns}
            for place in body.locations
        },
        armour_columns=len(game.armour.columns) if game.armour.protects_locations else 0,
        weapons=[weapon_view(game, weapon, owner=character) for weapon in character.weapons],
        items=[ItemView(id=item.id, name=item.name, count=item.count, note=item.note) for item in character.items],
        money=character.money,
        xp=character.xp,
        wounds=wounds,
        sequelae=[sequela for sequela in sequelae if sequela.removed_at is None],
        former_sequelae=[sequela for sequela in sequelae if sequela.removed_at is not None],
    )
