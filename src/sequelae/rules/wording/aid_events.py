"""The wording of first aid that takes time, for the games that have it."""

from sequelae.i18n import _
from sequelae.rules.clock import spell_duration
from sequelae.rules.events import Event, EventKinds, Tone, Wording, never
from sequelae.rules.game import Game
from sequelae.rules.wording.phrases import test_text, with_result, wound_name

kinds = EventKinds()


def tone_of(event: Event) -> Tone:
    return "good" if event["success"] else "bad"


@kinds.add("aid-started", "care", public="party", notable=never)
def _aid_started(event: Event, game: Game) -> Wording:
    if event.data.get("by_id") == event.character:
        form = _("{name} starts treating their own {wound}, which takes {time}")
    elif "by" in event.data:
        form = _("{by} starts first aid on {name}'s {wound}, which takes {time}")
    else:
        form = _("First aid starts on {name}'s {wound}, and takes {time}")
    time = spell_duration(event["seconds"])
    return Wording(form.format(by=event.data.get("by"), name=event.name, wound=wound_name(event, game), time=time))


@kinds.add("aid", "care", public="always")
def _aid(event: Event, game: Game) -> Wording:
    form = _("{by} gives {name} first aid") if "by" in event.data else _("{name} is given first aid")
    text = with_result(form.format(by=event.data.get("by"), name=event.name), event)
    return Wording(text, test_text(event, game), tone_of(event))
