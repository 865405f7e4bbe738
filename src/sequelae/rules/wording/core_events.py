"""The wording of the events that every game shares."""

from sequelae.i18n import N_, _, format_decimal
from sequelae.rules.clock import spell_duration
from sequelae.rules.events import Event, EventKinds, Tone, Wording, if_it_tells, never
from sequelae.rules.game import Game
from sequelae.rules.wording.descriptions import (
    complication_name,
    condition_name,
    effects_text,
    prosthesis_text,
    sequela_name,
)
from sequelae.rules.wording.phrases import (
    counted_points,
    damage_rate,
    joined,
    rolls_text,
    test_text,
    with_result,
    wound_name,
)

kinds = EventKinds()

_DEATHS = {
    "wound": N_("{name} dies of a mortal wound"),
    "check": N_("{name} dies of a wound that was never stabilised"),
    "points": N_("{name} dies, with no strength left"),
    "crushed": N_("{name} is crushed to death"),
    "heart": N_("{name} dies of a stopped heart"),
    "condition": N_("{name} dies of {condition}"),
    "gm": N_("{name} dies, by the GM's word"),
}
_CRUSHED = {"trunk": N_("{name} dies of a crushed and broken spine"), "head": N_("{name} dies of a crushed skull")}


@kinds.add("knocked-out", "wounds", public="always")
def _knocked_out(event: Event, game: Game) -> Wording:
    return Wording(_("{name} falls unconscious").format(name=event.name), tone="bad")


@kinds.add("will-wake", "wounds", public="party", notable=never)
def _will_wake(event: Event, game: Game) -> Wording:
    text = _("{name} will wake in {time}").format(name=event.name, time=spell_duration(event["seconds"]))
    return Wording(text, rolls_text(event.rolls, game))


@kinds.add("woke", "wounds", public="always")
def _woke(event: Event, game: Game) -> Wording:
    form = _("The GM wakes {name}") if event["by_gm"] else _("{name} wakes")
    return Wording(form.format(name=event.name), tone="good")


@kinds.add("died", "fates", public="always")
def _died(event: Event, game: Game) -> Wording:
    cause, form = event["cause"], _DEATHS[event["cause"]]
    crushing = (cause, event.data.get("type"), event.data.get("dealt_by")) == ("wound", "blunt", "exposure")
    if (crushing or cause == "crushed") and "location" in event.data:
        form = _CRUSHED.get(game.part_of(event["location"]), _DEATHS["crushed"])
    condition = condition_name(game, event["condition"], event["label"]) if cause == "condition" else ""
    return Wording(_(form).format(name=event.name, condition=condition), tone="grave")


@kinds.add(
    "presence",
    "fates",
    public="always",
    notable=lambda event, tone: event.audience == "all" or event["presence"] == "out",
)
def _presence(event: Event, game: Game) -> Wording:
    if event.data.get("dead"):
        gone = _("{name} is laid to rest") if event.audience == "all" else _("{name}'s body is left behind")
    else:
        gone = _("{name} retires") if event.audience == "all" else _("{name} leaves the scene")
    forms = {"in-play": _("{name} is back in play"), "out": _("{name} is out of the fight"), "retired": gone}
    return Wording(forms[event["presence"]].format(name=event.name))


@kinds.add("care-lapsed", "care", public="party")
def _care_lapsed(event: Event, game: Game) -> Wording:
    return Wording(_("{name} has lost their doctor, and is without care").format(name=event.name), tone="bad")


@kinds.add("care-ended", "care", public="party")
def _care_ended(event: Event, game: Game) -> Wording:
    return Wording(_("{name} is well, and needs no more care").format(name=event.name), tone="good")


@kinds.add("aid-stopped", "care", public="party")
def _aid_stopped(event: Event, game: Game) -> Wording:
    text = _("First aid on {name} stops unfinished: the checks resume").format(name=event.name)
    return Wording(text, tone="bad")


@kinds.add("heart", "wounds", public="party", notable=if_it_tells)
def _heart(event: Event, game: Game) -> Wording:
    if not event["stopped"]:
        return Wording(_("{name}'s heart holds").format(name=event.name), test_text(event, game))
    text = _("{name}'s heart stops, and death is {time} away")
    return Wording(text.format(name=event.name, time=spell_duration(event["seconds"])), test_text(event, game), "grave")


@kinds.add("revival", "care", public="always")
def _revival(event: Event, game: Game) -> Wording:
    form = _("{by} tries to revive {name}") if "by" in event.data else _("Someone tries to revive {name}")
    text = with_result(form.format(name=event.name, by=event.data.get("by")), event)
    return Wording(text, test_text(event, game), "good" if event["success"] else "grave")


@kinds.add("stable", "care", public="party")
def _stable(event: Event, game: Game) -> Wording:
    return Wording(_("{name}'s {wound} is stable").format(name=event.name, wound=wound_name(event, game)), tone="good")


@kinds.add("complication", "wounds", public="party", notable=if_it_tells)
def _complication(event: Event, game: Game) -> Wording:
    names = {"name": event.name, "wound": wound_name(event, game)}
    detail = joined(_("by the GM's hand") if event.data.get("by_gm") else "", rolls_text(event.rolls, game))
    if event["key"] is None:
        return Wording(_("{name}'s {wound} has no complication").format(**names), detail)
    complication = complication_name(game, event["key"], event.data.get("label", ""))
    text = _("{name}'s {wound} has a complication: {complication}").format(complication=complication, **names)
    return Wording(text, detail, "bad")


@kinds.add("healed", "healing", public="always")
def _healed(event: Event, game: Game) -> Wording:
    return Wording(_("{name}'s {wound} has healed").format(name=event.name, wound=wound_name(event, game)), tone="good")


@kinds.add("no-sequela", "sequelae", public="party", notable=never)
def _no_sequela(event: Event, game: Game) -> Wording:
    form = _("The complication of {name}'s {wound} leaves no sequela")  # The wound itself may be sure to leave a scar.
    return Wording(form.format(name=event.name, wound=wound_name(event, game)), rolls_text(event.rolls, game), "good")


def sequela_words(event: Event, game: Game) -> str:
    name = sequela_name(game, event["key"], event["label"], event["location"])
    return f"{name} ({game.location_label(event['location'])})"


@kinds.add("sequela", "sequelae", public="always")
def _sequela(event: Event, game: Game) -> Wording:
    text = _("{name} keeps a sequela: {sequela}").format(name=event.name, sequela=sequela_words(event, game))
    return Wording(text, joined(effects_text(game, event["effects"]), rolls_text(event.rolls, game)), "bad")


@kinds.add("sequela-removed", "sequelae", public="party")
def _sequela_removed(event: Event, game: Game) -> Wording:
    if event.data.get("amputated"):
        text = _("{name} loses a sequela along with what was amputated: {sequela}")
        return Wording(text.format(name=event.name, sequela=sequela_words(event, game)))
    text = _("{name} is rid of a sequela: {sequela}").format(name=event.name, sequela=sequela_words(event, game))
    return Wording(text, tone="good")


@kinds.add("no-limb", "hits", public="always", notable=never)
def _no_limb(event: Event, game: Game) -> Wording:
    places = {key: game.location_label(event[key]) for key in ("missing", "location")}
    text = _("{name} has lost the limb that was rolled ({missing}), so it is the {location}")
    return Wording(text.format(name=event.name, **places))


@kinds.add("amputated", "sequelae", public="always")
def _amputated(event: Event, game: Game) -> Wording:
    text = _("{name}'s {location} is amputated")
    return Wording(text.format(name=event.name, location=game.location_label(event["location"])), tone="bad")


def prosthesis_words(event: Event, game: Game) -> str:
    name = game.prosthesis_name(event["prosthesis"]["key"], event["prosthesis"]["label"])
    return f"{name} ({game.location_label(event['location'])})"


@kinds.add("prosthesis", "sequelae", public="always")
def _prosthesis(event: Event, game: Game) -> Wording:
    forms: dict[str, tuple[str, Tone]] = {
        "fitted": (_("{name} is fitted with a prosthesis: {prosthesis}"), "good"),
        "broken": (_("{name}'s prosthesis breaks: {prosthesis}"), "bad"),
        "repaired": (_("{name}'s prosthesis is repaired: {prosthesis}"), "good"),
        "removed": (_("{name} gives up a prosthesis: {prosthesis}"), "plain"),
    }
    form, tone = forms[event["change"]]
    detail = prosthesis_text(game, event["prosthesis"]) if tone == "good" else ""
    return Wording(form.format(name=event.name, prosthesis=prosthesis_words(event, game)), detail, tone)


@kinds.add("recovered", "healing", public="party", notable=never)
def _recovered(event: Event, game: Game) -> Wording:
    text = _("{name} regains {points}").format(name=event.name, points=counted_points(event["gain"], game))
    return Wording(f"{text} ({event['points']}/{event['maximum']})")


@kinds.add("fell", "hits", public="always", notable=lambda event, tone: not event["harmless"])
def _fell(event: Event, game: Game) -> Wording:
    form = _("{name} falls {metres} m, too little to hurt") if event["harmless"] else _("{name} falls {metres} m")
    whole = int(event["metres"])
    rounding = "" if whole == event["metres"] else _("it counts as {metres} m").format(metres=whole)
    return Wording(form.format(name=event.name, metres=format_decimal(event["metres"])), rounding)


def _exposure_words(event: Event, game: Game) -> dict[str, str]:
    state = _(game.exposure_types[event["type"]].state)
    return {"name": event.name, "state": state, "location": game.location_label(event["location"])}


@kinds.add("exposed", "hits", public="always")
def _exposed(event: Event, game: Game) -> Wording:
    form = _("The fire on {name} spreads: {location}") if event["spread"] else _("{name} is {state} ({location})")
    rate = damage_rate(event["damage"], event["every"], game)
    cause = _(", because of {by}").format(by=event["by"]) if "by" in event.data else ""
    return Wording(
        form.format(**_exposure_words(event, game)) + cause, joined(rate, rolls_text(event.rolls, game)), "bad"
    )


@kinds.add("exposure-ended", "hits", public="always")
def _exposure_ended(event: Event, game: Game) -> Wording:
    forms = {
        "released": _("{name} is no longer {state} ({location})"),
        "spent": _("{name} is no longer {state} ({location}): it has run its course"),
        "limit": _("{name} is no longer {state} ({location}): it ends alone after {strikes} strikes"),
    }
    text = forms[event["reason"]].format(strikes=len(event["costs"]), **_exposure_words(event, game))
    return Wording(text, costs_text(event["costs"], game), "good")


def costs_text(costs: list[int], game: Game) -> str:
    """`points lost: 1 + 1 + 2 = 4`, with the middle of a long series left out."""
    if not any(costs):
        return ""
    terms = [str(cost) for cost in costs]
    series = " + ".join(terms if len(terms) <= 12 else [*terms[:8], "…", *terms[-2:]])
    return _("{unit} lost: {sum}").format(
        unit=_(game.points_unit[1]), sum=f"{series} = {sum(costs)}" if len(costs) > 1 else series
    )
