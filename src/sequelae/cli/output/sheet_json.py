"""Sheets as JSON. Every key is spelt out here, since each is a promise to scripts."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sequelae.campaign import (
        CharacterView,
        ConditionView,
        PieceView,
        SequelaView,
        Stat,
        TableView,
        WeaponView,
        WoundView,
    )
    from sequelae.rules.state import GameSession

Json = dict[str, Any]


def _pick(view: object, keys: str) -> Json:
    return {key: getattr(view, key) for key in keys.split()}


def session(view: "GameSession") -> Json:
    return _pick(view, "number title date summary notes started_at ended_at")


def piece(view: "PieceView") -> Json:
    return _pick(view, "id name covers protection against worn")


def weapon(view: "WeaponView") -> Json:
    return _pick(view, "id name options")


def _stats(stats: list["Stat"]) -> Json:
    return {stat.key: _pick(stat, "label base effective") for stat in stats if stat.base is not None}


def _wound(view: "WoundView") -> Json:
    return {
        **_pick(view, "number location type grade"),
        **view.facts,
        "state": view.state,
        "next_check_in": view.next_in,
        "complication": view.complication and view.complication.key,
        "complication_label": view.complication and view.complication.label,
        **_pick(view, "worst_grade penalty risk source description taken_at healed_at"),
        "text": view.look,
    }


def _sequela(view: "SequelaView") -> Json:
    fitted = view.prosthesis and {
        "name": view.prosthesis.key,
        **_pick(view.prosthesis, "label protection effects broken"),
    }
    plain = _pick(view, "label location wound number effects takes_limb")
    return {"name": view.key, **plain, "prosthesis": fitted, "text": view.description}


def _condition(view: "ConditionView") -> Json:
    figures = "label since penalty effects loses every resist virulence no_recovery next_loss_in ends_in"
    return {"name": view.key or view.label, **_pick(view, figures), "text": view.summary}


def character(view: "CharacterView") -> Json:
    treatment = {"wound": view.treated_wound, "by": view.treated_by, "ends_in": view.treatment_ends_in}
    return {
        **_pick(view, "name status points max_points penalty"),
        "wounds": [_wound(wound) for wound in view.wounds],
        "sequelae": [_sequela(sequela) for sequela in view.sequelae],
        "former_sequelae": [_sequela(sequela) for sequela in view.former_sequelae],
        **_pick(view, "id npc hidden presence wakes_in heart_fails_in treating"),
        "treatment": None if view.treated_wound is None else treatment,
        "ongoing": [_pick(harm, "kind location text") for harm in view.ongoing],
        "care": {**_pick(view.care, "level options"), "text": view.care_text},
        "attributes": _stats(view.attributes),
        "skills": _stats(view.skills),
        "armour": [piece(item) for item in view.armour],
        "protection": view.totals,
        "weapons": [weapon(item) for item in view.weapons],
        **_pick(view, "notes secret"),
        **_pick(view, "side away"),
        "body": view.body.key,
        "conditions": [_condition(condition) for condition in view.conditions],
        "text": view.state,
    }


def table(view: "TableView", rules: str) -> Json:
    names = {someone.id: someone.name for someone in view.characters}
    return {
        "clock": view.clock,
        "characters": [character(someone) for someone in view.characters],
        "title": view.title,
        "rules": rules,
        "session": view.session and session(view.session),
        **_pick(view, "round next_due_in"),
        "turn": view.actor and view.actor.name,
        "order": [{"name": names[turn.character], **_pick(turn, "initiative state")} for turn in view.turns],
    }
