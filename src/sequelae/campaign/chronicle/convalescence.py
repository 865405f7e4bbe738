"""The sentences for the turning points of a convalescence: its care, its remedies, its setbacks and its debts."""

from sequelae.i18n import N_, _
from sequelae.rules.events.care import CarePlanned
from sequelae.rules.events.remedies import CarePaid, ComplicationTurnedGrave, RemedyTried
from sequelae.rules.game import Game
from sequelae.rules.wording.descriptions import complication_name, place_name

_TURNS_GRAVE = {
    "neglect": N_("{name}'s complication turns grave for want of a doctor: {what}"),
    "operation": N_("{name}'s operation goes wrong, and the complication turns grave: {what}"),
    "gm": N_("{name}'s complication turns grave: {what}"),
}


def care_words(event: CarePlanned, game: Game) -> str:
    """Say who cares for a patient and where. Return an empty string if the plan has neither a carer nor a place."""
    carer = event.by.name if event.by and event.by.id != event.character else ""
    if not event.place:
        return _("{by} takes care of {name}").format(by=carer, name=event.name) if carer else ""
    form = _("{by} takes care of {name} in {place}") if carer else _("{name} convalesces in {place}")
    return form.format(by=carer, name=event.name, place=place_name(game, event.place))


def remedy_words(event: RemedyTried, game: Game) -> str:
    """Say that a remedy has ended a complication. A remedy that fails changes nothing, and gets no words."""
    if not event.success:
        return ""
    carer = event.by.name if event.by and event.by.id != event.character else ""
    form = _("{by} rids {name} of a complication: {what}") if carer else _("{name} is rid of a complication: {what}")
    return form.format(by=carer, name=event.name, what=complication_name(game, event.key, event.label))


def grave_complication_words(event: ComplicationTurnedGrave, game: Game) -> str:
    """Say that a complication has turned grave, and why."""
    what = complication_name(game, event.key, event.label)
    return _(_TURNS_GRAVE[event.cause]).format(name=event.name, what=what)


def debt_words(event: CarePaid) -> str:
    """Say who runs into debt to pay for care. Any other payment gets no words."""
    if not event.runs_into_debt:
        return ""
    if event.payer_name:
        return _("{by} runs into debt to pay for {name}'s care").format(by=event.payer_name, name=event.name)
    return _("{name} runs into debt to pay for the care").format(name=event.name)
