"""Giving a character a condition, revealing it, and ending it."""

from typing import Annotated

import msgspec

from sequelae.campaign.actions.afflictions import EFFECTS, parse_effects
from sequelae.campaign.actions.base import Action
from sequelae.campaign.actions.inputs import Argument, Group, Option, Subject, refuse_unknown_keys
from sequelae.campaign.actions.offers import CommandLine, Topic
from sequelae.campaign.context import CampaignContext, RolledDuration
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import conditions, limits, skills
from sequelae.rules.fields import NAME, FlagField, NumberField, RawValues, TextField, line_field, modifier_field
from sequelae.rules.game import Game
from sequelae.rules.penalties import signed_penalty
from sequelae.rules.state import Character, Condition, Incubation
from sequelae.rules.vocabulary import find_key
from sequelae.rules.wording.descriptions import condition_name
from sequelae.text import fold, shortened
from sequelae.value import replace

CONDITION = replace(NAME, key="condition", label=N_("Condition"))
_CONDITION = Argument(
    CONDITION, N_("A preset's key, or your own words."), suggest=lambda context: context.game.tables.condition_presets
)

PENALTY = modifier_field("penalty", N_("Penalty"))
LASTS = line_field("lasts", N_("For"), hint=N_("3r, 20min, 2d; empty: until you end it"))
ONSET = line_field("onset", N_("Starts in"), hint=N_("2d, 1d6 days; empty: at once"))
SECRET_CONDITION = FlagField("secret", N_("Secret"))
_LOSES = NumberField("loses", N_("Loses"), hint=N_("points, each time"))
_EVERY = line_field("every", N_("Every"), hint=N_("1r, 10min, 1d"))
_RESIST = line_field("resist", N_("Resisted with"), hint=N_("a skill, tested after each loss"))
_VIRULENCE = modifier_field("virulence", N_("Virulence"))
_NO_RECOVERY = FlagField("no_recovery", N_("No recovery"))
NO_TURN = FlagField("no_turn", N_("Loses their turn"))
NO_DEFENCE = FlagField("no_defence", N_("Cannot defend"))
_FIGURES = Group(
    (
        Option(PENALTY, N_("Taken off all their tests. With a plus, it is a bonus.")),
        Option(EFFECTS, N_("On attributes and skills, like dex=-5."), "K=N,..."),
        Option(LASTS, N_("It ends by itself after that time."), "DURATION", spelling="--for"),
        Option(ONSET, N_("It does nothing until that time has passed."), "DURATION"),
        Option(SECRET_CONDITION, N_("Players are not told of it. They see its penalty, and the points that it takes.")),
        Option(_LOSES, N_("The points that it takes each time."), needs_points=True),
        Option(_EVERY, N_("The time from one loss to the next."), "DURATION", needs_points=True),
        Option(_RESIST, N_("Tested after each loss; a success ends it."), "SKILL", needs_points=True),
        Option(_VIRULENCE, N_("Added to that test, like -2."), needs_points=True),
        Option(_NO_RECOVERY, N_("They regain no points while it lasts.")),
        Option(NO_TURN, N_("Their turns in a fight are skipped while it lasts.")),
        Option(NO_DEFENCE, N_("They can neither dodge nor parry while it lasts.")),
    )
)


def preset_key(game: Game, word: str) -> str | None:
    """Return the key of the game's preset condition that a word names, if there is one."""
    return find_key(word, {key: preset.name.message for key, preset in game.tables.condition_presets.items()})


class AddCondition(Action):
    """Give a character a condition, from a preset or with the GM's own figures."""

    kind = "add-condition"
    command = CommandLine(
        "condition add",
        Topic.FIGHTS,
        N_("Give a condition. Options take the place of a preset's figures."),
        group_help=N_("Give or end a condition: dazed, poisoned, starving…"),
    )

    character: Annotated[Ref, Subject()]
    condition: Annotated[str, _CONDITION]
    values: Annotated[RawValues, _FIGURES] = msgspec.field(default_factory=dict)
    """The values that override the preset's. An empty value removes the preset's value."""

    def apply(self, context: CampaignContext) -> None:
        game = context.game
        character = context.active(self.character)
        word = CONDITION.require(self.condition)
        refuse_unknown_keys(self.values, (), *_FIGURES.by_key())
        key = preset_key(game, word) or ""
        raw = game.tables.condition_presets[key].model_dump() if key else {}
        raw |= {name: value for name, value in self.values.items() if value is not None}

        penalty = PENALTY.value_in(raw) or 0
        loses = _LOSES.value_in(raw) or 0
        resist = _RESIST.value_in(raw) or ""
        lasts = _rolled_duration(context, character, LASTS, raw)
        every = _rolled_duration(context, character, _EVERY, raw)
        onset = _rolled_duration(context, character, ONSET, raw)
        if loses and not context.game.sheet.has_points:
            raise Refused(_("This game has no pool of points for a condition to take."), field=_LOSES.key)
        if loses and not every:
            raise Refused(_("Say how often the points are lost."), field=_EVERY.key)
        if not loses and (self.values.get(_EVERY.key) or resist):
            raise Refused(_("Say how many points are lost each time."), field=_LOSES.key)
        condition = Condition(
            key=key,
            label="" if key else word,
            since=context.now,
            effects=parse_effects(game, character, raw.get(EFFECTS.key, "")),
            every=every.seconds if every and loses else 0,
            resist=_resisted_with(game, character, resist),
            no_recovery=bool(_NO_RECOVERY.value_in(raw)),
            no_turn=bool(NO_TURN.value_in(raw)),
            no_defence=bool(NO_DEFENCE.value_in(raw)),
            penalty=signed_penalty(raw.get(PENALTY.key), penalty),
            loses=loses,
            secret=bool(SECRET_CONDITION.value_in(raw)),
            virulence=_VIRULENCE.value_in(raw) or 0,
        )
        others = sum(not other.merges_with(condition) for other in character.conditions)
        if others + len(character.incubations) >= limits.CONDITIONS:
            raise Refused(_("A character has at most {limit} conditions.").format(limit=limits.CONDITIONS))
        rolls = [roll for duration in (lasts, every, onset) if duration for roll in duration.rolls]
        seconds = lasts.seconds if lasts else None
        if onset:
            incubation = Incubation(condition=condition, starts_at=context.now + onset.seconds, lasts=seconds)
            conditions.catch(context, character, incubation, rolls)
            return
        in_rounds = bool(lasts and lasts.in_rounds)
        conditions.begin(context, character, condition, seconds, in_rounds=in_rounds, rolls=rolls)


def _rolled_duration(
    context: CampaignContext, character: Character, field: TextField, raw: RawValues
) -> RolledDuration | None:
    text = field.value_in(raw)
    return context.duration(text, character, field.key) if text else None


def _resisted_with(game: Game, character: Character, word: str) -> str:
    """Return the key of the attribute or skill that a word names. Refuse one that the character lacks."""
    if word and skills.first_known(game, character, word) is None:
        message = _("{name} has no “{skill}” to test.")
        raise Refused(message.format(name=character.name, skill=shortened(word)), field="resist")
    return word and skills.value_key(game, word, character)


def _doses_named(game: Game, character: Character, text: str) -> list[Condition]:
    """Return every dose of the named condition, started or incubating. Refuse if the character has none."""
    word = CONDITION.require(text)
    key = preset_key(game, word)
    every = character.present_and_coming_conditions
    if found := [held for held in every if held.key == key or fold(held.label) == fold(word)]:
        return [held for held in found if held.is_like(found[0])]
    message = _("{name} has no condition called “{text}”.").format(name=character.name, text=shortened(word))
    known = ", ".join(condition_name(game, held.key, held.label) for held in every)
    hint = _("There are: {candidates}.").format(candidates=known) if known else ""
    raise Refused(f"{message} {hint}".strip(), field=CONDITION.key)


class EndCondition(Action):
    """End one of a character's conditions, whether it has started or is still incubating."""

    kind = "end-condition"
    command = CommandLine("condition end", Topic.FIGHTS, N_("End a condition."))

    character: Annotated[Ref, Subject()]
    condition: Annotated[str, _CONDITION]

    def apply(self, context: CampaignContext) -> None:
        character = context.character(self.character)
        for dose in _doses_named(context.game, character, self.condition):
            conditions.end(context, character, dose, "gm")


class RevealCondition(Action):
    """Let the players know of a secret condition."""

    kind = "reveal-condition"
    command = CommandLine("condition reveal", Topic.FIGHTS, N_("Let the players know of a secret condition."))

    character: Annotated[Ref, Subject()]
    condition: Annotated[str, _CONDITION]

    def apply(self, context: CampaignContext) -> None:
        character = context.character(self.character)
        secret_doses = [dose for dose in _doses_named(context.game, character, self.condition) if dose.secret]
        if not secret_doses:
            raise Refused(_("That condition is not secret."), field=CONDITION.key)
        for dose in secret_doses:
            conditions.reveal(context, character, dose)
