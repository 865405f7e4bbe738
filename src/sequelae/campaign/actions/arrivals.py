"""Characters who come from another campaign, with all that they carry."""

from collections.abc import Mapping, Sequence
from typing import NotRequired, TypedDict, cast

import msgspec

from sequelae.campaign.actions.base import Action
from sequelae.campaign.actions.enrolment import enrol, unhurt_copy
from sequelae.campaign.context import CampaignContext
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import tracks, wounds
from sequelae.rules.events.characters import Arrived, Carried, CarriedCondition, condition_of
from sequelae.rules.events.storage import StoredEvent, from_stored
from sequelae.rules.game import Game
from sequelae.rules.state import Character
from sequelae.rules.timers import timers
from sequelae.store import mapping
from sequelae.store.json_columns import JsonObject
from sequelae.value import replace


class Telling(TypedDict):
    """One event from the history of a wound, a sequela or a condition, sent along with its character."""

    event: dict[str, object]
    wound: int | None
    origin: NotRequired[str]
    """The title of the campaign in which the event happened, if the sending campaign got it from another one."""


class Traveller(TypedDict):
    """A character as their old campaign sends them."""

    rows: Sequence[tuple[str, int, Mapping[str, object]]]
    """The table name, the id and the column values of each of the character's database rows."""
    maximum: int
    """The character's maximum points under the rules of the old campaign."""
    story: list[Telling]


def _move_to_clock(game: Game, character: Character, now: int, then: int) -> None:
    """Shift a character's times from the old campaign's clock (`then`) to this campaign's clock (`now`).

    Each timer keeps the time that it had left.
    """
    gap = now - then

    def shifted(moment: int | None) -> int | None:
        return None if moment is None else moment + gap

    for timer in list(timers(game, character, then)):
        timer.postpone(gap, earliest=now + 1)
    character.crisis_retry_from = shifted(character.crisis_retry_from)
    for wound in character.wounds:
        wound.taken_at += gap
        wound.postpone_complication(gap)
        wound.healed_at = shifted(wound.healed_at)
    for sequela in character.sequelae:
        sequela.since += gap
        sequela.removed_at = shifted(sequela.removed_at)
    for condition in character.present_and_coming_conditions:
        condition.since += gap


def _require_body(game: Game, character: Character) -> None:
    """Refuse a character whose body, or a location that matters on it, does not exist in this campaign."""
    places = {item.location for item in character.open_wounds} | {item.location for item in character.lasting_sequelae}
    places |= {item.location for item in character.exposures} | {
        key for item in character.armour for key in item.covers
    }
    if character.body not in game.anatomy.bodies or places - set(game.anatomy.body(character).locations):
        message = _(
            "The other campaign's rules have no body like that of {name}. Import these house rules there first."
        )
        raise Refused(message.format(name=character.name), field="name")


class Arrive(Action):
    """Admit the characters that `workflows/sending.py` sends. The dead stay dead, and all others arrive in play."""

    kind = "arrive"
    origin: str
    """The title of the campaign that they come from."""
    clock: int
    travellers: Sequence[Traveller]

    def apply(self, context: CampaignContext) -> None:
        arrived = dict(self._admit(context, traveller) for traveller in self.travellers)
        for character in arrived.values():
            payer = arrived.get(character.care.payer or 0)
            character.care.payer = payer.id if payer else None
            character.care.doctor_away_until = None
            if character.care.helper in arrived:
                character.care.helper = arrived[character.care.helper].id
            elif character.care.helper is not None:
                character.care = context.game.care.default()
                context.warnings.append(
                    _("{name} has lost their doctor, and is without care").format(name=character.name)
                )
            if character.active:
                wounds.retime(context, character)

    def _admit(self, context: CampaignContext, traveller: Traveller) -> tuple[int, Character]:
        """Add one traveller. Return their id in the old campaign, and the new character."""
        game = context.game
        rows = {(table, row_id): cast(JsonObject, columns) for table, row_id, columns in traveller["rows"]}
        (model,) = mapping.characters_of(rows, game.wound_type).values()
        _require_body(game, model)
        then = self.clock if model.frozen_at is None else model.frozen_at
        _move_to_clock(game, model, context.now, then)
        for wound in model.wounds:
            wound.id = context.new_id("wounds")
            wound.dealer = None  # The id is one of the old campaign's.
        for exposure in model.exposures:
            exposure.dealer = None
        for sequela in model.sequelae:
            sequela.id = context.new_id("sequelae")
        character = replace(
            unhurt_copy(context, model, model.name),
            presence="template" if model.presence == "template" else "in-play",
            status=model.status,
            tracks=model.tracks,
            wakes_at=model.wakes_at,
            crisis_due_at=model.crisis_due_at,
            crisis_retry_from=model.crisis_retry_from,
            exposures=model.exposures,
            conditions=model.conditions,
            incubations=model.incubations,
            wounds=model.wounds,
            sequelae=model.sequelae,
        )
        enrol(context, character)
        if game.sheet.has_points:
            # The maximum may be lower here, which never takes a traveller's last point.
            lost = traveller["maximum"] - model.points
            left = max(1, game.sheet.max_points(character) - lost) if model.points else 0
            tracks.set_to(game, character, tracks.POINTS, left)
        character.care = model.care
        for condition in character.conditions:
            condition.ends_after = []  # Those were the turns of a fight in the other campaign.
        character.series = model.series
        character.shortfall = model.shortfall
        character.frozen_at = context.now if character.dead else None
        game.aid.resume(context, character)  # First aid that was under way is left behind.
        context.record(Arrived(self.origin), character)
        for told in traveller["story"]:
            self._retell(context, character, told, context.now - then)
        return model.id, character

    def _retell(self, context: CampaignContext, character: Character, told: Telling, gap: int) -> None:
        """Record an event from the old campaign, wrapped in a `Carried` event.

        The event is shown only in the history of its wound, sequela or condition.
        """
        old = from_stored(msgspec.convert(told["event"], StoredEvent), type(context.game))
        origin = told.get("origin", self.origin)
        event = Carried(origin, old, sequela=old.sequela)
        if condition := condition_of(old):
            event = CarriedCondition(origin, old, replace(condition, since=condition.since + gap))
        wound = context.game.wounds.numbered(character, told["wound"]) if told["wound"] else None
        context.record(event, character, wound, secret=old.audience == "gm")
