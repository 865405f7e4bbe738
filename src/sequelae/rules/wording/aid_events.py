"""The wording of first aid that takes time, for the games that have it."""

from sequelae.i18n import _
from sequelae.rules.clock import format_duration
from sequelae.rules.events import Event, EventKinds, Tone, Wording, never
from sequelae.rules.game import AnyGame
from sequelae.rules.wording.phrases import result_text, test_text, wound_name

kinds = EventKinds()


def tone_of(event: Event) -> Tone:
    return "good" if event["success"] else "bad"


@kinds.add("aid-started", "care", public="party", notable=never)
def _aid_started(event: Event, game: AnyGame) -> Wording:
    if event.data.get("by_id") == event.character:
        form = _("{name} starts treating their own {wound}, which takes {time}")
    elif "by" in event.data:
        form = _("{by} starts first aid on {name}'s {wound}, which takes {time}")
    else:
        form = _("First aid starts on {name}'s {wound}, and takes {time}")
    time = format_duration(event["seconds"])
    return Wording(form.format(by=event.data.get("by"), name=event.name, wound=wound_name(event, game), time=time))


@kinds.add("aid", "care", public="always")
def _aid(event: Event, game: AnyGame) -> Wording:
    form = _("First aid by {by} on {name}: {result}") if "by" in event.data else _("First aid on {name}: {result}")
    text = form.format(by=event.data.get("by"), name=event.name, result=result_text(event))
    return Wording(text, test_text(event, game), tone_of(event))
