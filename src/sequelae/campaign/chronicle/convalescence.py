"""The sentences for the turning points of a convalescence: its care, its remedies, its setbacks and its debts."""

from sequelae.i18n import N_, _
from sequelae.rules.events.care import CarePlanned, ComplicationSet
from sequelae.rules.events.remedies import CarePaid, ComplicationTurnedGrave, RemedyTried
from sequelae.rules.game import Game
from sequelae.rules.wording.descriptions import complication_name, place_name
from sequelae.rules.wording.injuries import complication_words

_TURNS_GRAVE = {
    "neglect": N_("{name} sees {what} turn grave for want of a doctor"),
    "operation": N_("{name}'s operation goes wrong, and makes {what} grave"),
    "gm": N_("{name} sees {what} turn grave"),
}


def complication_phrase(event: ComplicationSet | ComplicationTurnedGrave | RemedyTried, game: Game) -> str:
    """Name an event's complication with its article, as in `an abscess`."""
    return complication_words(complication_name(game, event.key or "", event.label), event.label)


def care_words(event: CarePlanned, game: Game) -> str:
    """Say who cares for a patient and where. With no place, a level above a doctor's usual care is told too."""
    carer = event.by.name if event.by and event.by.id != event.character else ""
    if not event.place:
        if event.changes_level and event.level in game.care.doctored_levels[1:]:
            level = event.headline(game)
            return _("{care}, in the hands of {by}").format(care=level, by=carer) if carer else level
        return _("{by} takes care of {name}").format(by=carer, name=event.name) if carer else ""
    form = _("{by} takes care of {name} in {place}") if carer else _("{name} convalesces in {place}")
    return form.format(by=carer, name=event.name, place=place_name(game, event.place))


def remedy_words(event: RemedyTried, game: Game) -> str:
    """Say whether a remedy has ended a complication, and who tried it."""
    carer = event.by.name if event.by and event.by.id != event.character else ""
    if event.success:
        form = _("{by} cures {name} of {what}") if carer else _("{name} gets over {what}")
    else:
        form = _("{by} fails to cure {name} of {what}") if carer else _("{name} is not cured of {what}")
    return form.format(by=carer, name=event.name, what=complication_phrase(event, game))


def grave_complication_words(event: ComplicationTurnedGrave, game: Game) -> str:
    """Say that a complication has turned grave, and why."""
    what = complication_phrase(event, game)
    return _(_TURNS_GRAVE[event.cause]).format(name=event.name, what=what)


def debt_words(event: CarePaid) -> str:
    """Say who runs into debt to pay for care. Any other payment gets no words."""
    if not event.runs_into_debt:
        return ""
    if event.payer_name:
        return _("{by} runs into debt to pay for {name}'s care").format(by=event.payer_name, name=event.name)
    return _("{name} runs into debt to pay for the care").format(name=event.name)
