"""The wording of Fer et Verbe's own events."""

from collections.abc import Mapping
from typing import Any

from sequelae.i18n import _, format_decimal
from sequelae.rules.events import Event, EventKinds, Wording, never
from sequelae.rules.game import Game
from sequelae.rules.vocabulary import grade_label
from sequelae.rules.wording.core_events import costs_text
from sequelae.rules.wording.looks import recorded_look
from sequelae.rules.wording.phrases import (
    counted_points,
    hit_headline,
    is_a_telling_blow,
    joined,
    marked,
    place,
    points_text,
    protection_text,
    rolls_for,
    term_origins,
    test_text,
    with_result,
    wound_name,
)

kinds = EventKinds()


def working_text(working: Mapping[str, Any] | None, raw: int) -> str:
    """`power 11 x 50 % + 4 + 3 x margin 2 = 16`."""
    if not working:
        return ""
    power = f"{_('power')} {working['power']}" + ("" if working["percent"] == 100 else f" x {working['percent']} %")
    terms = [
        power if working["percent"] else "",
        str(working["fixed"]),
        f"{format_decimal(working['variable'])} x {_('margin')} {working['margin']}" if working["margin"] else "",
        f"{_('charge')} {working['charge']}" if working["charge"] else "",
    ]
    return f"{' + '.join(filter(None, terms))} = {raw}"


def formula(impact: Mapping[str, Any], game: Game) -> str:
    """`19 - slashing 6 [hauberk] = 13, vigour 15: light`."""
    factor = "" if impact["factor"] == 1 else f" x{impact['factor']}"
    text = f"{impact['raw']} - {protection_text(impact, game)}{factor} = {impact['net']}"
    if impact["grade"] is None:
        return f"{text} → {_('no harm')}"
    if impact["total"] != impact["net"]:
        text += f", {_('total')} {impact['total']}"
    frozen = f" ({_('frozen')})" if impact["frozen"] else ""
    grade = marked(grade_label(impact["grade"]) + frozen, term_origins(impact).get("grade"))
    return f"{text}, {_('vigour')} {impact['vigour']} → {grade}"


@kinds.add("hit", "hits", public="always", notable=is_a_telling_blow)
def _hit(event: Event, game: Game) -> Wording:
    detail = joined(
        rolls_for("fall", event, game),
        working_text(event.data.get("working"), event["raw"]),
        formula(event.data, game),
        points_text(event, game) if event["cost"] else "",
        costs_text(event.data.get("costs", []), game) if len(event.data.get("costs", [])) > 1 else "",
        rolls_for("location", event, game),
    )
    return Wording(hit_headline(event, game), detail, "bad" if event["cost"] else "plain")


@kinds.add("wounded", "wounds", public="party")
def _wounded(event: Event, game: Game) -> Wording:
    looks = event["looks"]
    text = _("{name} takes a {grade} wound {where}")
    text = text.format(name=event.name, where=place(game, event["location"]), grade=grade_label(looks["grade"]))
    return Wording(text, recorded_look(event, game, looks), "grave")


@kinds.add("loss", "wounds", public="party", notable=never)
def _loss(event: Event, game: Game) -> Wording:
    form = _("{name} loses {points} to the {wound}")
    text = form.format(name=event.name, points=counted_points(event["loss"], game), wound=wound_name(event, game))
    return Wording(text, points_text(event, game), "bad")


@kinds.add("rested", "wounds", public="party", notable=never)
def _rested(event: Event, game: Game) -> Wording:
    return Wording(
        _("{name} rests, and the {wound} costs nothing").format(name=event.name, wound=wound_name(event, game))
    )


@kinds.add("stabilise", "care", public="party", notable=never)
def _stabilise(event: Event, game: Game) -> Wording:
    if not event["success"]:
        form = _("{name} is still weakening from the {wound}")
    elif event["level"] == "minor":
        form = _("{name} stops weakening from the {wound}")
    else:
        form = _("{name}'s {wound} eases: its loss is now {grade}")
    text = form.format(name=event.name, wound=wound_name(event, game), grade=grade_label(event["level"]))
    return Wording(text, test_text(event, game), "good" if event["success"] else "plain")


@kinds.add("aid", "care", public="always")
def _aid(event: Event, game: Game) -> Wording:
    form = _("{by} treats {name}'s {wound}") if "by" in event.data else _("{name}'s {wound} is treated")
    text = with_result(form.format(by=event.data.get("by"), name=event.name, wound=wound_name(event, game)), event)
    return Wording(text, test_text(event, game), "good" if event["success"] else "bad")


@kinds.add("effort", "wounds", public="always")
def _effort(event: Event, game: Game) -> Wording:
    return Wording(_("{name} makes an effort").format(name=event.name))


@kinds.add("reopened", "wounds", public="party")
def _reopened(event: Event, game: Game) -> Wording:
    text = _("{name}'s {wound} reopens: its loss is {grade} again")
    return Wording(
        text.format(name=event.name, wound=wound_name(event, game), grade=grade_label(event["level"])), tone="bad"
    )
