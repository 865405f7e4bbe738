"""The wording of the events that every game shares."""

from sequelae.i18n import N_, _, ngettext
from sequelae.rules.clock import format_duration
from sequelae.rules.events import Event, Wording, Writers
from sequelae.rules.game import AnyGame
from sequelae.rules.vocabulary import location_label
from sequelae.rules.wording.descriptions import EXPOSURE_WORDS, complication_name, effects_text, sequela_name
from sequelae.rules.wording.phrases import joined, result_text, rolls_text, test_text, wound_name

writers = Writers()

CAUSES_OF_DEATH = {
    "wound": N_("a mortal wound"),
    "check": N_("an untreated wound"),
    "points": N_("no points left"),
    "crushed": N_("crushed"),
    "heart": N_("a stopped heart"),
    "gm": N_("the GM's word"),
}


@writers.of("knocked-out")
def _knocked_out(event: Event, game: AnyGame) -> Wording:
    return Wording(_("{name} falls unconscious").format(name=event.name), tone="bad")


@writers.of("will-wake")
def _will_wake(event: Event, game: AnyGame) -> Wording:
    text = _("{name} will wake in {time}").format(name=event.name, time=format_duration(event["seconds"]))
    return Wording(text, rolls_text(event.rolls))


@writers.of("woke")
def _woke(event: Event, game: AnyGame) -> Wording:
    form = _("The GM wakes {name}") if event["by_gm"] else _("{name} wakes")
    return Wording(form.format(name=event.name), tone="good")


@writers.of("died")
def _died(event: Event, game: AnyGame) -> Wording:
    text = _("{name} dies: {cause}").format(name=event.name, cause=_(CAUSES_OF_DEATH[event["cause"]]))
    return Wording(text, tone="grave")


@writers.of("presence")
def _presence(event: Event, game: AnyGame) -> Wording:
    forms = {"in-play": _("{name} is back in play"), "out": _("{name} is out"), "retired": _("{name} is retired")}
    return Wording(forms[event["presence"]].format(name=event.name))


@writers.of("care-lapsed")
def _care_lapsed(event: Event, game: AnyGame) -> Wording:
    return Wording(_("{name} has lost their doctor, and is without care").format(name=event.name), tone="bad")


@writers.of("aid-stopped")
def _aid_stopped(event: Event, game: AnyGame) -> Wording:
    text = _("First aid on {name} stops unfinished: the checks resume").format(name=event.name)
    return Wording(text, tone="bad")


@writers.of("heart")
def _heart(event: Event, game: AnyGame) -> Wording:
    if not event["stopped"]:
        return Wording(_("The heart of {name} holds").format(name=event.name), test_text(event, game))
    text = _("The heart of {name} stops: death in {time}")
    return Wording(
        text.format(name=event.name, time=format_duration(event["seconds"])), test_text(event, game), "grave"
    )


@writers.of("revival")
def _revival(event: Event, game: AnyGame) -> Wording:
    form = _("{by} tries to revive {name}: {result}") if "by" in event.data else _("Reviving {name}: {result}")
    text = form.format(name=event.name, by=event.data.get("by"), result=result_text(event))
    return Wording(text, test_text(event, game), "good" if event["success"] else "grave")


@writers.of("stable")
def _stable(event: Event, game: AnyGame) -> Wording:
    return Wording(_("{name}: {wound} is stable").format(name=event.name, wound=wound_name(event)), tone="good")


@writers.of("complication")
def _complication(event: Event, game: AnyGame) -> Wording:
    names = {"name": event.name, "wound": wound_name(event)}
    detail = joined(_("by the GM's hand") if event.data.get("by_gm") else "", rolls_text(event.rolls))
    if event["key"] is None:
        return Wording(_("{name}: {wound} has no complication").format(**names), detail)
    complication = complication_name(game, event["key"], event.data.get("label", ""))
    text = _("{name}: {wound} has a complication, {complication}").format(complication=complication, **names)
    return Wording(text, detail, "bad")


@writers.of("healed")
def _healed(event: Event, game: AnyGame) -> Wording:
    return Wording(_("{name}: {wound} has healed").format(name=event.name, wound=wound_name(event)), tone="good")


@writers.of("no-sequela")
def _no_sequela(event: Event, game: AnyGame) -> Wording:
    text = _("{name}: the complication of {wound} leaves no sequela").format(name=event.name, wound=wound_name(event))
    return Wording(text, rolls_text(event.rolls), "good")


def sequela_words(event: Event, game: AnyGame) -> str:
    return f"{sequela_name(game, event['key'], event['label'])} ({location_label(event['location'])})"


@writers.of("sequela")
def _sequela(event: Event, game: AnyGame) -> Wording:
    text = _("{name} keeps a sequela: {sequela}").format(name=event.name, sequela=sequela_words(event, game))
    return Wording(text, joined(effects_text(game, event["effects"]), rolls_text(event.rolls)), "bad")


@writers.of("sequela-removed")
def _sequela_removed(event: Event, game: AnyGame) -> Wording:
    text = _("{name} is rid of a sequela: {sequela}").format(name=event.name, sequela=sequela_words(event, game))
    return Wording(text, tone="good")


@writers.of("recovered")
def _recovered(event: Event, game: AnyGame) -> Wording:
    form = ngettext("{name} regains {gain} point", "{name} regains {gain} points", event["gain"])
    return Wording(f"{form.format(name=event.name, gain=event['gain'])} ({event['points']}/{event['maximum']})")


@writers.of("fell")
def _fell(event: Event, game: AnyGame) -> Wording:
    form = _("{name} falls {metres} m, too little to hurt") if event["harmless"] else _("{name} falls {metres} m")
    return Wording(form.format(name=event.name, metres=event["metres"]))


def _exposure_words(event: Event) -> dict[str, str]:
    state = _(EXPOSURE_WORDS[event["type"]][0])
    return {"name": event.name, "state": state, "location": location_label(event["location"])}


@writers.of("exposed")
def _exposed(event: Event, game: AnyGame) -> Wording:
    form = _("The fire on {name} spreads: {location}") if event["spread"] else _("{name}: {state} ({location})")
    rate = _("{damage} damage every {time}").format(damage=event["damage"], time=format_duration(event["every"]))
    return Wording(form.format(**_exposure_words(event)), joined(rate, rolls_text(event.rolls)), "bad")


@writers.of("exposure-ended")
def _exposure_ended(event: Event, game: AnyGame) -> Wording:
    forms = {
        "released": _("{name} is no longer {state} ({location})"),
        "spent": _("{name} is no longer {state} ({location}): it has run its course"),
        "limit": _("{name} is no longer {state} ({location}): it ends alone after {strikes} strikes"),
    }
    text = forms[event["reason"]].format(strikes=len(event["costs"]), **_exposure_words(event))
    return Wording(text, costs_text(event["costs"]), "good")


def costs_text(costs: list[int]) -> str:
    """`points lost: 1 + 1 + 2 = 4`, with the middle of a long series left out."""
    if not any(costs):
        return ""
    terms = [str(cost) for cost in costs]
    series = " + ".join(terms if len(terms) <= 12 else [*terms[:8], "…", *terms[-2:]])
    return _("points lost: {sum}").format(sum=f"{series} = {sum(costs)}" if len(costs) > 1 else series)
