"""The wording of attacks and conditions."""

from sequelae.i18n import N_, _, speaking
from sequelae.rules.clock import spell_duration
from sequelae.rules.events import Event, EventKinds, Wording, never
from sequelae.rules.game import Game
from sequelae.rules.wording.descriptions import condition_name, condition_text
from sequelae.rules.wording.phrases import (
    counted_points,
    joined,
    points_text,
    rolls_text,
    special_result,
    sum_text,
    term_origins,
    test_text,
    with_asides,
)

kinds = EventKinds()

_POISON = (N_("{name} is poisoned ({condition})"), N_("{name} is free of the poison ({condition})"))
_ILLNESS = (N_("{name} falls ill ({condition})"), N_("{name} is over the illness ({condition})"))
_DRUG = (N_("{name} is under a drug ({condition})"), N_("{name} is no longer under the drug ({condition})"))
# How each of our presets starts and ends, by its English name.
_STATES = {
    "dazed": (N_("{name} is dazed"), N_("{name} is no longer dazed")),
    "on the ground": (N_("{name} is on the ground"), N_("{name} is no longer on the ground")),
    "blinded": (N_("{name} is blinded"), N_("{name} can see again")),
    "pinned down": (N_("{name} is pinned down"), N_("{name} is no longer pinned down")),
    "sedated": (N_("{name} is sedated"), N_("{name} is no longer sedated")),
    "underfed": (N_("{name} is underfed"), N_("{name} is no longer underfed")),
    "starving": (N_("{name} is starving"), N_("{name} is no longer starving")),
    "drunk": (N_("{name} is drunk"), N_("{name} sobers up")),
    "withdrawal": (N_("{name} is in withdrawal"), N_("{name} is no longer in withdrawal")),
    **dict.fromkeys(("viper's venom", "hemlock", "neurotoxin"), _POISON),
    **dict.fromkeys(("marsh fever", "plague", "sprawl fever", "radiation sickness"), _ILLNESS),
    **dict.fromkeys(("poppy milk", "combat stim"), _DRUG),
}
_RID = N_("{name} is rid of the “{condition}” condition")
_PRESET = (N_("{name} is under the effect of {condition}"), _RID)
_OWN_WORDS = (N_("{name} has the “{condition}” condition"), _RID)


@kinds.add("attack", "hits", public="always", notable=never)
def _attack(event: Event, game: Game) -> Wording:
    targets = ", ".join(target["name"] for target in event["targets"]) or _("someone unseen")
    form = _("{name} attacks {targets}") if event["success"] else _("{name} attacks {targets} and misses")
    text = with_asides(form.format(name=event.name, targets=targets), event["weapon"], special_result(event))
    return Wording(text, test_text(event, game))


@kinds.add("defence", "hits", public="always", notable=never)
def _defence(event: Event, game: Game) -> Wording:
    if event["defence"] == "parry":
        held = _("{name} parries") if event["stopped"] else _("{name} parries, but the blow comes through")
        form = held if event["success"] else _("{name} fails to parry")
    else:
        form = _("{name} dodges") if event["success"] else _("{name} fails to dodge")
    detail = joined(sum_text(event["chance"], game, term_origins(event.data)), rolls_text(event.rolls, game))
    text = with_asides(form.format(name=event.name), special_result(event))
    return Wording(text, detail, "good" if event["stopped"] else "plain")


def _names(event: Event, game: Game) -> dict[str, str]:
    return {"name": event.name, "condition": condition_name(game, event["condition"], event["label"])}


def affliction(event: Event, game: Game, *, ended: bool = False) -> str:
    """`Ada is dazed`."""
    with speaking("en"):
        english = condition_name(game, event["condition"], event["label"])
    forms = _STATES.get(english, _OWN_WORDS if event["label"] else _PRESET)
    return _(forms[ended]).format(**_names(event, game))


@kinds.add("condition", "conditions", public="party")
def _condition(event: Event, game: Game) -> Wording:
    text = affliction(event, game)
    if event["lasts"]:
        text = _("{what} for {time}").format(what=text, time=spell_duration(event["lasts"]))
    if event.data.get("again"):
        text = _("{what} (a further dose: the stronger figures and the later end apply)").format(what=text)
    detail = joined(condition_text(game, event.data), rolls_text(event.rolls, game))
    harmful = event["loses"] or event["penalty"] < 0 or any(change < 0 for change in event["effects"].values())
    return Wording(text, detail, "bad" if harmful else "plain")


@kinds.add("condition-loss", "conditions", public="party", notable=never)
def _condition_loss(event: Event, game: Game) -> Wording:
    text = _("{name} loses {points} ({condition})").format(
        points=counted_points(event["loss"], game), **_names(event, game)
    )
    return Wording(text, points_text(event, game), "bad")


@kinds.add("resisted", "conditions", public="party", notable=never)
def _resisted(event: Event, game: Game) -> Wording:
    form = (
        _("{name} fights it off ({condition})") if event["success"] else _("{name} cannot fight it off ({condition})")
    )
    return Wording(form.format(**_names(event, game)), test_text(event, game), "good" if event["success"] else "plain")


@kinds.add("condition-ended", "conditions", public="party")
def _condition_ended(event: Event, game: Game) -> Wording:
    return Wording(affliction(event, game, ended=True), tone="good")
