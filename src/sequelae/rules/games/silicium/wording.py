"""The wording of Silicium's own events."""

from collections.abc import Mapping
from typing import Any

from sequelae.i18n import _
from sequelae.rules.clock import format_duration, spell_duration
from sequelae.rules.events import Event, EventKinds, Wording, if_it_tells, never
from sequelae.rules.game import Game
from sequelae.rules.wording import aid_events
from sequelae.rules.wording.core_events import prosthesis_words, sequela_words
from sequelae.rules.wording.looks import recorded_look
from sequelae.rules.wording.phrases import (
    hit_headline,
    is_a_telling_blow,
    joined,
    marked,
    marked_rolls,
    place,
    points_text,
    protection_text,
    rolls_for,
    rolls_text,
    special_result,
    term_origins,
    test_text,
    with_asides,
    with_result,
    wound_name,
)

kinds = EventKinds(aid_events.kinds)


def formula(impact: Mapping[str, Any], dice: list[int], game: Game) -> str:
    """`10 - (Endurance 3 + ballistic 5 [vest]) + d6 4`; without `dice`, as it stands before the roll."""
    origins = term_origins(impact)
    endurance = marked(f"{_('Endurance')} {impact['endurance']}", origins.get("endurance"))
    text = f"{impact['damage']} - ({endurance} + {protection_text(impact, game)}) + d6"
    text += (f" {dice[0]}" if dice else "") + marked(" x2" if impact["double"] else "", origins.get("double"))
    text += "".join(f" + {die}" for die in dice[1:])
    return text + (f" + {_('burst')} {impact['burst']}" if impact["burst"] else "")


def _next_check(event: Event) -> str:
    return _("check in {time}").format(time=format_duration(event["seconds"])) if event["seconds"] else ""


@kinds.add("hit", "hits", public="always", notable=is_a_telling_blow)
def _hit(event: Event, game: Game) -> Wording:
    dice = [roll.value for roll in event.rolls if roll.purpose == "damage"]
    confirmation = rolls_for("confirm", event, game)
    excess = ""
    if event["loss"] > event["before"]:
        excess = _("excess {excess}").format(excess=event["loss"] - event["before"])
        if event["location_modifier"]:
            excess += f", {game.location_label(event['location'])} {event['location_modifier']:+}"
        outcome = _("gravity {gravity}").format(gravity=event["gravity"]) if event["gravity"] else _("no critical")
        if event["gravity"] and event.data.get("artificial"):
            outcome = _("enough to break a prosthesis")
        excess += " → " + marked(outcome, term_origins(event.data).get("gravity"))
    loss = f"{formula(event.data, dice, game)} = {event['loss']}"
    detail = joined(loss, confirmation, points_text(event, game), excess, rolls_for("location", event, game))
    return Wording(hit_headline(event, game), detail, "bad" if event["loss"] else "plain")


@kinds.add("stun", "hits", public="always", notable=if_it_tells)
def _stun(event: Event, game: Game) -> Wording:
    if event["real"]:
        form = _("{name} takes real harm from the stunning blow")
    else:
        form = (
            _("{name} reels from the stunning blow") if event["success"] else _("{name} shakes off the stunning blow")
        )
    return Wording(form.format(name=event.name), rolls_text(event.rolls, game), "bad" if event["success"] else "plain")


@kinds.add("critical", "wounds", public="party")
def _critical(event: Event, game: Game) -> Wording:
    if event["again"]:
        form = _("{name}'s wound {where} deepens to gravity {gravity}")
    else:
        form = _("{name} takes a critical wound {where}, of gravity {gravity}")
    look = recorded_look(event, game, event.data)
    text = form.format(name=event.name, where=place(game, event["location"]), gravity=event["gravity"])
    return Wording(text, joined(look, rolls_text(event.rolls, game), _next_check(event)), "grave")


@kinds.add("check", "wounds", public="party", notable=if_it_tells)
def _check(event: Event, game: Game) -> Wording:
    worse = event["gravity"] > event["before"]
    form = (
        _("{name}'s {wound} worsens to gravity {gravity}")
        if worse
        else _("{name}'s {wound} holds at gravity {gravity}")
    )
    text = form.format(name=event.name, wound=wound_name(event, game), gravity=event["gravity"])
    return Wording(
        text, joined(marked_rolls(event.rolls, event, game), _next_check(event)), "bad" if worse else "plain"
    )


@kinds.add("delay", "wounds", public="party", notable=never)
def _delay(event: Event, game: Game) -> Wording:
    text = _("{name}'s {wound} will be checked in {time}")
    text = text.format(name=event.name, wound=wound_name(event, game), time=spell_duration(event["seconds"] or 0))
    return Wording(text, rolls_text(event.rolls, game))


@kinds.add("paused-check", "wounds", public="party", notable=never)
def _paused_check(event: Event, game: Game) -> Wording:
    text = _("{name} fights the pain of the {wound} during first aid").format(
        name=event.name, wound=wound_name(event, game)
    )
    return Wording(text, rolls_text(event.rolls, game))


@kinds.add("worsened", "wounds", public="party")
def _worsened(event: Event, game: Game) -> Wording:
    text = _("{name}'s {wound} worsens to gravity {gravity}")
    return Wording(text.format(name=event.name, wound=wound_name(event, game), gravity=event["gravity"]), tone="bad")


@kinds.add("healing", "healing", public="party", notable=if_it_tells)
def _healing(event: Event, game: Game) -> Wording:
    mends = _("{name}'s {wound} mends, down to gravity {gravity}")
    form = mends if event["success"] else _("{name}'s {wound} is no better")
    text = form.format(name=event.name, wound=wound_name(event, game), gravity=event["gravity"])
    halved = _("risk halved to {risk} %").format(risk=event["risk"]) if event["success"] and event["special"] else ""
    detail = joined(event.data.get("by", ""), test_text(event, game), halved)
    return Wording(with_asides(text, special_result(event)), detail, "good" if event["success"] else "plain")


@kinds.add("surgery", "care", public="party")
def _surgery(event: Event, game: Game) -> Wording:
    text = _("{name} has surgery to remove a sequela, {sequela}")
    aim = sequela_words(event, game)
    if event.data.get("amputation"):
        text, aim = _("{name} has surgery to amputate the {sequela}"), game.location_label(event["location"])
    elif "prosthesis" in event.data:
        text, aim = _("{name} has surgery to graft a prosthesis, {sequela}"), prosthesis_words(event, game)
    text = with_result(text.format(name=event.name, sequela=aim), event)
    return Wording(text, joined(event.data.get("by", ""), test_text(event, game)), aid_events.tone_of(event))


@kinds.add("convalescence", "healing", public="party")
def _convalescence(event: Event, game: Game) -> Wording:
    text = _("{name} comes out of surgery with a {wound}, of gravity {gravity}")
    return Wording(text.format(name=event.name, wound=wound_name(event, game), gravity=event["gravity"]))
