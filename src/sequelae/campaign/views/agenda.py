"""The agenda: what is coming for the characters in play, and the notes that will fall due, in order."""

import math
from collections.abc import Iterator

from sequelae.campaign.context import CampaignContext
from sequelae.campaign.views.convalescence import convalescence_in
from sequelae.campaign.views.present_state import shown_timers
from sequelae.campaign.views.reading import Views
from sequelae.i18n import _
from sequelae.rules import notes, wounds
from sequelae.rules.game import Game
from sequelae.rules.state import Character, Condition, Incubation, Wound
from sequelae.rules.timers import Timer, next_remedy_at, turns_grave_at
from sequelae.rules.tracks import is_hurt
from sequelae.rules.wording.descriptions import complication_name, condition_name, remedy_name
from sequelae.rules.wording.phrases import joined, with_asides
from sequelae.text import capitalised
from sequelae.value import Value, replace


class AgendaItem(Value, kw_only=True):
    """One thing that is coming, if nothing changes until then."""

    at: int
    kind: str
    """`wound`, `fit`, `remedy`, `grave`, `condition-start`, `condition-end`, `waking`, `note` or the crisis's key."""
    text: str
    character: int | None = None
    name: str = ""
    """The name of the character whom the item is about. It is empty for a note."""
    wound: int | None = None
    note: int | None = None
    secret: bool = False
    """Whether only the GM is told of the item."""


def _wound_words(game: Game, character: Character, wound: Wound, timer: Timer) -> tuple[str, str]:
    """Return the kind and the wording of a wound's next step, of its remedy, or of its complication turning grave."""
    key = wound.complication or ""
    if timer.kind == "remedy":
        remedy = remedy_name(game, key, wound.complication_text)
        return "remedy", _("The doctor tries a remedy: {remedy}").format(remedy=remedy)
    if timer.kind == "neglect":
        complication = complication_name(game, key, wound.complication_text)
        return "grave", _("A complication turns grave: {complication}").format(complication=complication)
    outlook = game.wounds.outlook(character, wound)
    step = outlook.next_step
    if not step and character.treatment:
        step = _("next roll, if first aid fails")
    return "wound", joined(capitalised(step), game.anatomy.label(wound.location), outlook.severity)


def _timer_item(game: Game, character: Character, timer: Timer) -> AgendaItem | None:
    """Return the item for a timer, or None for routine such as a bill or the points of a night's rest."""
    secret = character.npc
    match timer.kind, timer.subject:
        case _kind, Wound() as wound:
            kind, text = _wound_words(game, character, wound, timer)
        case "onset", Incubation(condition=condition):
            kind = "condition-start"
            text = _("Starts: {condition}").format(condition=condition_name(game, condition.key, condition.label))
            secret |= condition.secret
        case "condition-end", Condition() as condition:
            kind = "condition-end"
            text = _("Ends: {condition}").format(condition=condition_name(game, condition.key, condition.label))
            secret |= condition.secret
        case "waking", _character:
            kind = "waking"
            text = _("Regains consciousness")
        case "crisis", _character:
            kind = game.crisis.key
            text = capitalised(_(game.crisis.agenda_line or game.crisis.next_step))
        case _:
            return None
    number = timer.subject.number if isinstance(timer.subject, Wound) else None
    return AgendaItem(
        at=timer.at, kind=kind, text=text, character=character.id, name=character.name, wound=number, secret=secret
    )


def _with_complication(item: AgendaItem, context: CampaignContext, character: Character, wound: Wound) -> AgendaItem:
    """Return the item for a wound's next step, allowing for what will happen to its complication before then.

    A complication that turns grave puts the step off. A doctor's remedy may bring it forward.
    """
    game = context.game
    if wound.state != "stable":
        return item
    remedy_at = next_remedy_at(character, wound, context.now)
    if remedy_at is not None and remedy_at < item.at:
        return replace(item, text=with_asides(item.text, _("sooner if cured")))
    grave_at = turns_grave_at(game, character, wound, context.now)
    if grave_at is None or grave_at >= item.at:
        return item
    slower_period = game.wounds.healing_period(character, wound) * wounds.grave_slowdown(game)
    return replace(item, at=grave_at + math.ceil(slower_period * (1 - wounds.share_served(wound, grave_at))))


def _character_items(context: CampaignContext, character: Character) -> Iterator[AgendaItem]:
    game = context.game
    for timer in shown_timers(game, context.world, character):
        item = _timer_item(game, character, timer)
        if item and timer.kind == "wound" and isinstance(timer.subject, Wound):
            item = _with_complication(item, context, character, timer.subject)
        if item:
            yield item
    for incubation in character.incubations:
        if incubation.lasts is not None:
            end = Timer("condition-end", incubation.starts_at + incubation.lasts, incubation.condition)
            yield from filter(None, [_timer_item(game, character, end)])
    is_losing = any(condition.loses for condition in character.present_and_coming_conditions)
    if character.open_wounds or is_losing or is_hurt(game, character) or game.sheet.gain_at_midnight(character):
        fit_at = convalescence_in(context, character, context.viewer).fit_at
        if fit_at is not None and fit_at > context.now:
            text = _("Likely to be fit again")
            yield AgendaItem(
                at=fit_at, kind="fit", text=text, character=character.id, name=character.name, secret=character.npc
            )


def agenda(views: Views) -> list[AgendaItem]:
    """Return what is coming, the soonest first. Players are told nothing of NPCs, secret conditions or secret notes."""
    with views.now() as context:
        items = [
            AgendaItem(at=note.due_at or 0, kind="note", text=note.heading, note=note.id, secret=note.secret)
            for note in notes.coming(context.world)
        ]
        for character in context.world.on_table:
            if character.active and (views.viewer.gm or not character.npc):
                items += _character_items(context, character)
    return sorted(items, key=lambda item: item.at)
