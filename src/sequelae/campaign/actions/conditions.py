"""Giving a character a condition, and ending it."""

import msgspec

from sequelae.campaign.actions.afflictions import EFFECTS, parse_effects
from sequelae.campaign.actions.base import Action, Raw, refuse_others
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import conditions, limits, skills
from sequelae.rules.fields import NAME, FlagField, NumberField, Values, line_field, modifier_field
from sequelae.rules.game import Game
from sequelae.rules.penalties import signed_penalty
from sequelae.rules.state import Character, Condition
from sequelae.rules.vocabulary import find_key
from sequelae.rules.wording.descriptions import condition_name
from sequelae.text import fold, shortened
from sequelae.value import replace

CONDITION = replace(NAME, key="condition", label=N_("Condition"))
CONDITION_FIELDS = (
    modifier_field("penalty", N_("Penalty")),
    EFFECTS,
    line_field("lasts", N_("For")),
    NumberField("loses", N_("Loses")),
    line_field("every", N_("Every")),
    line_field("resist", N_("Resisted with")),
    modifier_field("virulence", N_("Virulence")),
    FlagField("no_recovery", N_("No recovery")),
)


def preset_key(game: Game, word: str) -> str | None:
    return find_key(word, {key: preset.name.message for key, preset in game.tables.condition_presets.items()})


class AddCondition(Action):
    kind = "add-condition"
    character: Ref
    condition: str
    """A preset's key or name, or the GM's own words."""
    values: Raw = msgspec.field(default_factory=dict)
    """Any of `CONDITION_FIELDS`, in place of the preset's. An empty one takes the preset's away."""

    def apply(self, context: CampaignContext) -> None:
        game, character, word = context.game, context.active(self.character), CONDITION.require(self.condition)
        refuse_others(self.values, CONDITION_FIELDS)
        key = preset_key(game, word) or ""
        raw = game.tables.condition_presets[key].model_dump() if key else {}
        raw |= {name: value for name, value in self.values.items() if value is not None}
        values: Values = {item.key: item.parse(raw.get(item.key)) for item in CONDITION_FIELDS if item is not EFFECTS}
        lasts = context.duration(values["lasts"], character, "lasts") if values["lasts"] else None
        every = context.duration(values["every"], character, "every") if values["every"] else None
        if values["loses"] and not every:
            raise Refused(_("Say how often the points are lost."), field="every")
        if not values["loses"] and (self.values.get("every") or values["resist"]):
            raise Refused(_("Say how many points are lost each time."), field="loses")
        condition = Condition(
            key=key,
            label="" if key else word,
            since=context.now,
            effects=parse_effects(game, character, raw.get("effects", "")),
            every=every.seconds if every and values["loses"] else 0,
            resist=_resisted_with(game, character, values["resist"]),
            no_recovery=bool(values["no_recovery"]),
            penalty=signed_penalty(raw.get("penalty"), values["penalty"] or 0),
            loses=values["loses"] or 0,
            virulence=values["virulence"] or 0,
        )
        if sum(not other.is_like(condition) for other in character.conditions) >= limits.CONDITIONS:
            raise Refused(_("A character has at most {limit} conditions.").format(limit=limits.CONDITIONS))
        rolls = [roll for duration in (lasts, every) if duration for roll in duration.rolls]
        seconds = lasts.seconds if lasts else None
        in_rounds = bool(lasts and lasts.in_rounds)
        conditions.begin(context, character, condition, seconds, in_rounds=in_rounds, rolls=rolls)


def _resisted_with(game: Game, character: Character, word: str) -> str:
    if word and skills.first_known(game, character, word) is None:
        message = _("{name} has no “{skill}” to test.")
        raise Refused(message.format(name=character.name, skill=shortened(word)), field="resist")
    return word and skills.value_key(game, word, character)


class EndCondition(Action):
    kind = "end-condition"
    character: Ref
    condition: str

    def apply(self, context: CampaignContext) -> None:
        game, character, word = context.game, context.character(self.character), CONDITION.require(self.condition)
        key = preset_key(game, word)
        found = next((one for one in character.conditions if one.key == key or fold(one.label) == fold(word)), None)
        if found is None:
            message = _("{name} has no condition called “{text}”.").format(name=character.name, text=shortened(word))
            known = ", ".join(condition_name(game, one.key, one.label) for one in character.conditions)
            hint = _("There are: {candidates}.").format(candidates=known) if known else ""
            raise Refused(f"{message} {hint}".strip(), field="condition")
        conditions.end(context, character, found, "gm")
