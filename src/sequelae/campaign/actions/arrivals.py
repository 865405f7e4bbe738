"""Characters who come from another campaign, with all that they carry."""

from collections.abc import Sequence
from typing import Any

import msgspec

from sequelae.campaign.actions.base import Action, Raw
from sequelae.campaign.actions.characters import enrol
from sequelae.campaign.context import CampaignContext
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import wounds
from sequelae.rules.events.characters import Arrived, Carried, CarriedCondition, condition_of
from sequelae.rules.events.storage import StoredEvent, from_stored
from sequelae.rules.game import Game
from sequelae.rules.state import Character
from sequelae.rules.timers import timers
from sequelae.store import mapping
from sequelae.value import replace

_CARRIED = ("status", "wakes_at", "heart_fails_at", "revival_from", "exposures", "conditions", "wounds", "sequelae")


def _shift(game: Game, character: Character, now: int, then: int) -> None:
    """From the clock that they left at `then` to this one: each timer keeps the time that it had left."""
    gap = now - then
    for timer in list(timers(game, character, then)):
        timer.postpone(gap, earliest=now + 1)
    dated: list[Any] = [character, *character.wounds, *character.sequelae, *character.conditions]
    for item in dated:
        for name in ("revival_from", "taken_at", "healed_at", "since", "removed_at"):
            if (moment := getattr(item, name, None)) is not None:
                setattr(item, name, moment + gap)


def _require_body(game: Game, character: Character) -> None:
    places = {item.location for item in character.open_wounds} | {item.location for item in character.lasting_sequelae}
    places |= {item.location for item in character.exposures} | {
        key for item in character.armour for key in item.covers
    }
    if character.body not in game.bodies or places - set(game.body(character).locations):
        message = _(
            "The other campaign's rules have no body like that of {name}. Import these house rules there first."
        )
        raise Refused(message.format(name=character.name), field="name")


class Arrive(Action):
    """`workflows/sending.py` makes its values. The dead stay dead; the retired and the out arrive in play."""

    kind = "arrive"
    origin: str
    """The title of the campaign that they come from."""
    clock: int
    travellers: Sequence[Raw]
    """Each has its `rows`, and the `story` of its wounds, sequelae and conditions."""

    def apply(self, context: CampaignContext) -> None:
        arrived = dict(self._admit(context, traveller) for traveller in self.travellers)
        for character in arrived.values():
            if character.care.helper in arrived:
                character.care.helper = arrived[character.care.helper].id
            elif character.care.helper is not None:
                character.care = context.game.default_care()
                context.warnings.append(
                    _("{name} has lost their doctor, and is without care").format(name=character.name)
                )
            if character.active:
                wounds.retime(context, character)

    def _admit(self, context: CampaignContext, traveller: Raw) -> tuple[int, Character]:
        game, rows = context.game, {(table, row_id): columns for table, row_id, columns in traveller["rows"]}
        (model,) = mapping.characters_of(rows, game.wound_type).values()
        _require_body(game, model)
        then = self.clock if model.frozen_at is None else model.frozen_at
        _shift(game, model, context.now, then)
        for table in ("wounds", "sequelae"):
            for item in getattr(model, table):
                item.id = context.new_id(table)
        presence = "template" if model.presence == "template" else "in-play"
        character = enrol(
            context, model, model.name, presence=presence, **{key: getattr(model, key) for key in _CARRIED}
        )
        lost = traveller["maximum"] - model.points
        character.points = min(
            max(character.points - lost, min(1, model.points)), character.points if model.points else 0
        )
        character.care = model.care
        for condition in character.conditions:
            condition.ends_after = []  # Those were the turns of a fight in the other campaign.
        character.series, character.shortfall = model.series, model.shortfall
        character.frozen_at = context.now if character.dead else None
        game.resume(context, character)  # First aid that was under way is left behind.
        context.record(Arrived(self.origin), character)
        for told in traveller["story"]:
            self._retell(context, character, told, context.now - then)
        return model.id, character

    def _retell(self, context: CampaignContext, character: Character, told: Raw, gap: int) -> None:
        """The old event goes inside a new one, which only the story of that wound, sequela or condition tells."""
        old = from_stored(msgspec.convert(told["event"], StoredEvent), type(context.game))
        origin = told.get("origin", self.origin)
        event = Carried(origin, old, sequela=old.sequela)
        if condition := condition_of(old):
            event = CarriedCondition(origin, old, replace(condition, since=condition.since + gap))
        wound = context.game.wound(character, told["wound"]) if told["wound"] else None
        context.record(event, character, wound, secret=old.audience == "gm")
