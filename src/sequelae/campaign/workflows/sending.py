"""Copying characters or templates to another campaign of the same game. The source campaign does not change."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from sequelae.campaign.actions.arrivals import Arrive, Telling, Traveller
from sequelae.campaign.campaign import Campaign, Outcome
from sequelae.campaign.journal.entries import Entry
from sequelae.campaign.journal.filters import Filter
from sequelae.campaign.names import Ref
from sequelae.campaign.views.reading import Views
from sequelae.campaign.views.sheets import CharacterView
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.events import Event
from sequelae.rules.events.characters import Carried, CarriedCondition, condition_of
from sequelae.rules.events.conditions import ConditionEvent, ConditionResisted
from sequelae.rules.events.storage import to_stored
from sequelae.rules.game import Game
from sequelae.rules.state import Character
from sequelae.rules.wording.phrases import sentence
from sequelae.rules.world import World
from sequelae.store import mapping
from sequelae.value import replace


def _word_house_rules(character: Character, here: Game, there: Game) -> None:
    """Store on the character the names of any house-rule entries that the destination campaign lacks.

    Complications, sequelae, prostheses and conditions then keep their names there, as if the GM had typed them.
    """
    own = here.tables
    other = there.tables
    for wound in character.wounds:
        if wound.complication in own.complications.keys() - other.complications.keys():
            wound.complication_text = wound.complication_text or str(own.complications[wound.complication].name)
    for sequela in character.sequelae:
        if sequela.key in own.sequelae.keys() - other.sequelae.keys():
            sequela.label = sequela.label or str(own.sequelae[sequela.key].name)
            sequela.description = sequela.description or str(own.sequelae[sequela.key].description)
        if (fitted := sequela.prosthesis) and fitted.key not in other.catalogue.prostheses:
            fitted.label = here.anatomy.prosthesis_name(fitted.key, fitted.label)
    for condition in character.present_and_coming_conditions:
        if condition.key in own.condition_presets.keys() - other.condition_presets.keys():
            condition.label = str(own.condition_presets[condition.key].name)
            condition.key = ""


def _keep_looks(character: Character, sheet: CharacterView) -> None:
    """Store each wound's generated look as its description, since the look would change with the character's id."""
    looks = {wound.number: wound.look for wound in sheet.wounds if wound.look != wound.type_label}
    for wound in character.wounds:
        if not wound.description and wound.number in looks:
            wound.description = sentence(looks[wound.number])


def _story(views: Views, character: Character) -> list[Telling]:
    """Return each event about a wound, a sequela or a present condition, with the wound that it belongs to."""
    found: dict[int | None, tuple[Entry, int | None]] = {}
    for sequela in character.sequelae:
        found |= {entry.id: (entry, None) for entry in views.sequela_history(character.id, sequela.number)}
    for wound in character.wounds:
        found |= {entry.id: (entry, wound.number) for entry in views.wound_history(character.id, wound.number)}
    onsets = {condition.since for condition in character.present_and_coming_conditions}
    for entry in views.entries(Filter(character=character.id, kind="conditions")) if onsets else ():
        if not entry.undone and (condition := condition_of(entry.event)) and condition.since in onsets:
            found[entry.id] = entry, None
    in_order = sorted(found.values(), key=lambda pair: pair[0].id or 0)
    return [_telling(entry.event, wound) for entry, wound in in_order]


def _telling(event: Event, wound: int | None) -> Telling:
    """Return an event as it is sent. One that came from a third campaign is sent as that campaign recorded it."""
    if not isinstance(event, Carried):
        return Telling(event=msgspec.to_builtins(to_stored(event)), wound=wound)
    first = event.retold
    if isinstance(event, CarriedCondition) and isinstance(first, ConditionEvent | ConditionResisted):
        first = replace(first, condition=replace(first.condition, since=event.condition.since))
    return Telling(event=msgspec.to_builtins(to_stored(first)), wound=wound, origin=event.campaign)


def send(campaign: Campaign, characters: Sequence[Ref], destination: Path) -> Outcome:
    """Copy characters into another campaign, as one action that can be undone there."""
    campaign.viewer.require_gm()
    with Campaign.open(destination, author=campaign.author) as other:
        if other.path.samefile(campaign.path):
            raise Refused(_("That is this campaign. Choose another."), field="to")
        here = campaign.game
        there = other.game
        if (here.id, here.title, list(here.armour.columns)) != (there.id, there.title, list(there.armour.columns)):
            message = _("The other campaign plays {other}, and this one {game}.")
            raise Refused(message.format(other=there.title, game=here.title), field="to")
        with campaign.views.now() as context:
            chosen = {character.id: character for character in map(context.character, characters)}
            for character in chosen.values():
                context.loader.wounds(character)
            title = context.world.title
            clock = context.now
        if not chosen:
            raise Refused(_("Choose at least one character."), field="name")
        travellers = []
        for character in chosen.values():
            if key := here.sheet.broken_dependency(character, there):
                message = _("The sheet or a wound of {name} rests on the rule {key}, which differs over there.")
                raise Refused(message.format(name=character.name, key=key), field="name")
            story = _story(campaign.views, character)
            _word_house_rules(character, here, there)
            _keep_looks(character, campaign.views.character(character.id))
            rows = mapping.rows_of(World(title="", characters={character.id: character}))
            listed = [(*key, columns) for key, columns in rows.items() if key != mapping.CAMPAIGN]
            travellers.append(Traveller(rows=listed, maximum=here.sheet.max_points(character), story=story))
        try:
            return other.perform(Arrive(title, clock, travellers))
        except Refused as refusal:
            message = _("{title} cannot take them. {reason}").format(title=other.views.table().title, reason=refusal)
            raise Refused(message, field=refusal.field) from refusal
