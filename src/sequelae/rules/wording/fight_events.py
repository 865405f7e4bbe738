"""The wording of attacks and conditions."""

from sequelae.i18n import _, ngettext
from sequelae.rules.clock import format_duration
from sequelae.rules.events import Event, EventKinds, Wording, never
from sequelae.rules.game import AnyGame
from sequelae.rules.wording.descriptions import condition_name, condition_text
from sequelae.rules.wording.phrases import joined, points_text, result_text, rolls_text, sum_text, test_text

kinds = EventKinds()


def _special(event: Event) -> str:
    return f" ({result_text(event)})" if event["special"] else ""


@kinds.add("attack", "hits", public="always", notable=never)
def _attack(event: Event, game: AnyGame) -> Wording:
    targets = ", ".join(target["name"] for target in event["targets"]) or _("someone unseen")
    form = _("{name} attacks {targets}") if event["success"] else _("{name} attacks {targets} and misses")
    text = form.format(name=event.name, targets=targets) + _special(event)
    return Wording(joined(text, event["weapon"]), test_text(event, game))


@kinds.add("defence", "hits", public="always", notable=never)
def _defence(event: Event, game: AnyGame) -> Wording:
    if event["defence"] == "parry":
        held = _("{name} parries") if event["stopped"] else _("{name} parries, but the blow comes through")
        form = held if event["success"] else _("{name} fails to parry")
    else:
        form = _("{name} dodges") if event["success"] else _("{name} fails to dodge")
    detail = joined(sum_text(event["chance"], game), rolls_text(event.rolls, game))
    return Wording(form.format(name=event.name) + _special(event), detail, "good" if event["stopped"] else "plain")


def _names(event: Event, game: AnyGame) -> dict[str, str]:
    return {"name": event.name, "condition": condition_name(game, event["condition"], event["label"])}


@kinds.add("condition", "conditions", public="party")
def _condition(event: Event, game: AnyGame) -> Wording:
    form = _("{name}: {condition}, for {time}") if event["lasts"] else _("{name}: {condition}")
    text = form.format(time=format_duration(event["lasts"] or 0), **_names(event, game))
    harmful = event["loses"] or event["penalty"] < 0 or any(change < 0 for change in event["effects"].values())
    return Wording(text, condition_text(game, event.data), "bad" if harmful else "plain")


@kinds.add("condition-loss", "conditions", public="party", notable=never)
def _condition_loss(event: Event, game: AnyGame) -> Wording:
    form = ngettext("{name} loses {loss} point: {condition}", "{name} loses {loss} points: {condition}", event["loss"])
    return Wording(form.format(loss=event["loss"], **_names(event, game)), points_text(event), "bad")


@kinds.add("resisted", "conditions", public="party", notable=never)
def _resisted(event: Event, game: AnyGame) -> Wording:
    form = _("{name} resists: {condition}") if event["success"] else _("{name} fails to resist: {condition}")
    return Wording(form.format(**_names(event, game)), test_text(event, game), "good" if event["success"] else "plain")


@kinds.add("condition-ended", "conditions", public="party")
def _condition_ended(event: Event, game: AnyGame) -> Wording:
    return Wording(_("It is over for {name}: {condition}").format(**_names(event, game)), tone="good")
