"""The wording of a game file's events, in the file's own names."""

from collections.abc import Mapping
from typing import Any

from sequelae.i18n import _
from sequelae.rules.clock import format_duration, spell_duration
from sequelae.rules.events import Event, EventKinds, Wording, never
from sequelae.rules.game import total
from sequelae.rules.games.any_game.hits import Threat
from sequelae.rules.games.any_game.tables import FileRules
from sequelae.rules.wording import aid_events
from sequelae.rules.wording.descriptions import effects_text
from sequelae.rules.wording.looks import recorded_look
from sequelae.rules.wording.phrases import (
    by_location,
    hit_headline,
    is_a_telling_blow,
    joined,
    points_text,
    protection_text,
    rolls_for,
    rolls_text,
    sum_text,
    test_text,
    with_asides,
    wound_name,
)

kinds = EventKinds(aid_events.kinds)


def harm_name(game: FileRules, grade: str, injury: str | None) -> str:
    """The journal may name what a house rule has since removed."""
    row = game.tables.injury(injury) or game.tables.grades.get(grade)
    return str(row.name) if row else grade


def _formula(raw: object, guard: Mapping[str, Any], game: FileRules) -> str:
    """`9 - armour 3 [mail] + 1 ignored - resistance 2`."""
    terms = [
        str(raw),
        f"- {protection_text(guard, game)}" if guard["protection"] else "",
        "+ " + _("{count} ignored").format(count=guard["pierced"]) if guard["pierced"] else "",
        f"{'-' if guard['less'] > 0 else '+'} {_('resistance')} {abs(guard['less'])}" if guard["less"] else "",
    ]
    return " ".join(filter(None, terms))


def explained(threat: Threat) -> list[str]:
    game, target, added = threat.game, threat.target, total(threat.terms)
    raw = "+".join(map(str, threat.dice)) + (f"{added:+}" if added else "") if threat.dice else str(added)
    if game.gm_resolves_hits:
        loss = _("points {before} → {after}").format(before=target.points, after=max(0, target.points - added))
        heals = threat.blow.options.get("heals_in") or next(iter(game.tables.grades.values())).heals
        wound = _("heals in {time}").format(
            time=heals if threat.game.tables.time(heals)[0].dice else _time(game, heals)
        )
        return [joined(raw if threat.dice else loss, wound if threat.has_typed_wound else _("no wound"))]
    if threat.is_located:
        places = [threat.blow.location] if threat.blow.location else game.body(target).locations
        lines = by_location(game, target, {place: _formula(raw, threat.guard(place), game) for place in places})
    else:
        lines = [_formula(raw, threat.guard(threat.trunk), game)]
    steps = threat.thresholds()
    if game.tables.wounds.when == "no-points":
        steps = {next(iter(game.tables.grades)): 0} | {key: max(0, step) for key, step in steps.items()}
        steps = {key: max(1, step + target.points) for key, step in steps.items()}
    form = _("{grade} from {damage}")
    return [
        *lines,
        joined(*(form.format(grade=harm_name(game, key, None), damage=step) for key, step in steps.items())),
    ]


def _time(game: FileRules, fixed_time: str) -> str:
    return format_duration(game.tables.seconds(fixed_time))


@kinds.add("hit", "hits", public="always", notable=is_a_telling_blow)
def _hit(event: Event, game: FileRules) -> Wording:
    formula = _formula(event["raw"], event.data, game)
    detail = joined(
        rolls_for("damage", event, game),
        sum_text(event["working"], game) if len(event["working"] or ()) > 1 else "",
        f"{formula} = {event['net']}" if formula != str(event["raw"]) else "",
        points_text(event, game) if event["net"] else "" if event.wound else _("no harm"),
        rolls_for("location", event, game),
    )
    text = hit_headline(event, game)
    if not event["located"]:
        form = _("{by} hits {name}") if "by" in event.data else _("{name} takes a hit")
        text = with_asides(form.format(by=event.data.get("by"), name=event.name), event.data.get("weapon", ""))
    return Wording(text, detail, "bad" if event["net"] or event.wound else "plain")


@kinds.add("wounded", "wounds", public="party")
def _wounded(event: Event, game: FileRules) -> Wording:
    name, description = harm_name(game, event["own_grade"], event["injury"]), event["looks"]["description"]
    look = recorded_look(event, game, event["looks"]) if game.looks or description else ""
    if game.gm_resolves_hits and description:
        name, look = description, ""
    text = _("{name} takes a {wound}: {harm}").format(name=event.name, wound=wound_name(event, game), harm=name)
    detail = joined(
        "" if look == game.type_label(event["type"]) else look,
        _("{penalty} to all tests").format(penalty=event["penalty"]) if event["penalty"] else "",
        effects_text(game, event["effects"]),
        _("heals in {time}").format(time=format_duration(event["seconds"])) if event["seconds"] else "",
        rolls_text(event.rolls, game),
    )
    return Wording(text, detail, "grave")


@kinds.add("peril", "wounds", public="party", notable=never)
def _peril(event: Event, game: FileRules) -> Wording:
    sure = _("Unless the {wound} is treated, {name} dies in {time}")
    form = sure if event["sure"] else _("Until the {wound} is treated, {name} may die: a check in {time}")
    text = form.format(name=event.name, wound=wound_name(event, game), time=spell_duration(event["seconds"]))
    return Wording(text, rolls_text(event.rolls, game), "grave")


@kinds.add("survival", "wounds", public="party", notable=never)
def _survival(event: Event, game: FileRules) -> Wording:
    form = _("{name} holds on against the {wound}") if event["success"] else _("{name} gives way to the {wound}")
    text = form.format(name=event.name, wound=wound_name(event, game))
    return Wording(text, test_text(event, game), "plain" if event["success"] else "grave")
