"""Setting a value by hand, with a reason in the journal."""

import re
from collections.abc import Sequence
from typing import cast

from sequelae.campaign.actions.base import NothingChanged, Number
from sequelae.campaign.actions.care import named_wound
from sequelae.campaign.actions.edits import Edit, check_unchanged, edit
from sequelae.campaign.actions.harm import WOUND_STATE, wound_place_fields
from sequelae.campaign.actions.inputs import refuse_unknown_keys
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import limits, tracks, vitals, wounds
from sequelae.rules.body import Body
from sequelae.rules.dice import Roll
from sequelae.rules.dice_sums import DiceSum, names_dice
from sequelae.rules.events import Event, Public, Wording
from sequelae.rules.events.tracks import TrackChanged
from sequelae.rules.fields import ChoiceField, Field, NumberField, RawValues, line_field, parse_values
from sequelae.rules.game import Game
from sequelae.rules.state import Character, Wound, WoundState
from sequelae.rules.tracks import Track
from sequelae.rules.vocabulary import STATUSES, find_key
from sequelae.rules.wording.descriptions import Changes, changes_text
from sequelae.rules.wording.phrases import counted_points, joined, rolls_text, wound_name
from sequelae.value import replace

REASON = replace(line_field("reason", N_("Reason"), required=True), hint=N_("players read it"))
POINTS = NumberField("points", N_("Points"), required=True)
STATUS = ChoiceField("status", N_("Status"), required=True, choices=STATUSES)
CAUSE = line_field("cause", N_("Cause of death"), hint=N_("players read it"))
RISK = NumberField("risk", N_("Risk"), maximum=100)
NEXT_IN = line_field("next_in", N_("Next roll in"))


def track_field(game: Game, track: Track) -> NumberField:
    """Return the field in which a track's value is typed."""
    if track.key == POINTS.key:
        label = POINTS.label
    elif track.is_location:
        label = game.anatomy.locations[track.key].label
    else:
        label = game.sheet.track_labels.get(track.key, track.key)
    return NumberField(track.key, label, required=True, minimum=track.minimum, maximum=track.maximum)


def _is_signed(typed: object) -> bool:
    """Return whether a typed value is an amount to add or take, rather than the new value."""
    return isinstance(typed, str) and bool(re.match(r"\s*[+−-]", typed))


def _with_dice_rolled(
    context: CampaignContext, character: Character, track: Track, typed: object
) -> tuple[object, Sequence[Roll]]:
    """Roll an amount that was typed as dice, such as `+2d4+2`, and return it as a signed number with its rolls.

    The first sign applies to the whole sum. Any other value is returned as it is.
    """
    if not (_is_signed(typed) and names_dice(typed)):
        return typed, ()
    text = str(typed).strip()
    rolled = DiceSum.parse(text[1:], track.key).roll(context, character, "dice")
    return f"{text[0]}{max(0, rolled.total)}", rolled.rolls


def wound_correction_fields(game: Game, body: Body | None = None) -> tuple[Field, ...]:
    """Return the fields of a wound that the GM can correct."""
    return (*wound_place_fields(game, body), *game.wounds.fields(), WOUND_STATE, RISK, NEXT_IN)


class Corrected(Event):
    kind = "corrected"
    shown = "of the party"
    told = "never"

    changes: Public[Changes]
    reason: Public[str]
    """The reason is empty only when an amount is added to a track or taken from it."""
    own_name: Public[str] = ""
    """The wound's own name at the time, in a game where wounds have one."""

    def describe(self, game: Game) -> Wording:
        places = (NumberField(key, location.label) for key, location in game.anatomy.locations.items())
        own: tuple[Field, ...] = (POINTS, STATUS, *places)
        fields = wound_correction_fields(game) if self.wound else own
        details = [changes_text(self.changes, fields, game)]
        if not self.wound:
            details.append(rolls_text(self.rolls, game))
        before, after = self.changes.get("points", (None, None))
        if not self.reason and isinstance(before, int) and isinstance(after, int):
            form = _("{name} regains {points}") if after > before else _("{name} loses {points}")
            return Wording(form.format(name=self.name, points=counted_points(abs(after - before), game)), details)
        if not self.reason:
            return Wording(_("{name}: {change}").format(name=self.name, change=joined(*details)))
        subject = self.name
        if self.wound:
            subject = _("{name}'s {wound}").format(name=self.name, wound=wound_name(self, game, self.own_name))
        return Wording(_("The GM corrects {subject}: {reason}").format(subject=subject, reason=self.reason), details)


def _record_first(
    context: CampaignContext,
    mark: int,
    event: Corrected,
    character: Character,
    wound: Wound | None = None,
    rolls: Sequence[Roll] = (),
) -> None:
    """Record a correction before the events that it has caused, which start at the index `mark`."""
    if not event.changes:
        raise NothingChanged()
    context.record(event, character, wound, rolls=rolls)
    context.move_last_event(mark)


class CorrectCharacter(Edit):
    """Set a character's points, other tracks or status by hand."""

    kind = "correct"
    character: Ref
    values: RawValues
    """The new `status`, and the new value of any track, such as `points`, by its key or its label.

    A value with a sign is added to the present one, and may be dice. A value below zero is set by writing `=` before
    it.

    With the status `dead`, `cause` gives the cause of the death in words that players read, even of an NPC.
    """
    reason: str

    def apply(self, context: CampaignContext) -> None:
        character = context.character(self.character)
        mark = len(context.events)
        if character.presence != "in-play":
            raise Refused(_("{name} is not in play: bring them back first.").format(name=character.name), field="name")
        named = self._named_tracks(context.game, character)
        cause = CAUSE.parse(self.values.get("cause")) or ""
        if cause and (character.dead or STATUS.parse(self.values.get("status") or character.status) != "dead"):
            raise Refused(_("A cause of death goes with status=dead, for someone who is alive."), field="cause")
        before = {track: track.value_for(character) for track in (*named, *context.game.sheet.tracks(character))}
        rolls: list[Roll] = []
        was_down = context.game.sheet.down_without_points and not character.points
        is_fatal = False
        for track, typed in named.items():
            value, own_rolls = _with_dice_rolled(context, character, track, typed)
            rolls += own_rolls
            is_fatal |= self._set_track(context, character, track, value)
        changes: Changes = {
            track.key: [old_value, track.value_for(character)]
            for track, old_value in before.items()
            if old_value != track.value_for(character)
        }
        # The correction tells every track that has changed, so the journal needs no second line for any of them.
        context.events[mark:] = [event for event in context.events[mark:] if not isinstance(event, TrackChanged)]
        if POINTS.key in changes:
            character.shortfall = 0
        if "status" in self.values:
            check_unchanged(STATUS, self.expected, character.status)
            old = character.status
            new = STATUS.require(self.values["status"])
            if new != old:
                changes["status"] = [old, new]
                self._set_status(context, character, new, cause)
        elif was_down and character.points and character.status == "unconscious" and not character.has_unstable_wound:
            vitals.wake(context, character)
        is_fatal |= context.game.sheet.dies_without_points and not character.points
        if is_fatal and not character.dead:
            vitals.kill(context, character, "points")
        # A few points given or taken in the thick of play need no reason.
        needs_reason = "status" in self.values or not named or not all(map(_is_signed, named.values()))
        reason = replace(REASON, required=needs_reason).parse(self.reason or cause)
        _record_first(context, mark, Corrected(changes, reason or ""), character, rolls=rolls)

    def _named_tracks(self, game: Game, character: Character) -> dict[Track, object]:
        """Return the value that was typed for each track, and refuse a key that names nothing."""
        by_key = {track.key: track for track in game.sheet.tracks(character)}
        labels = {key: track_field(game, track).label for key, track in by_key.items()}
        named: dict[Track, object] = {}
        for word, typed in self.values.items():
            if word in (STATUS.key, CAUSE.key):
                continue
            key = find_key(word, labels) or word
            refuse_unknown_keys({key: typed}, (), *by_key, STATUS.key, CAUSE.key)
            if by_key[key] in named:
                raise Refused(_("{field} is given twice.").format(field=_(labels[key])), field=word)
            named[by_key[key]] = typed
        return named

    def _set_track(self, context: CampaignContext, character: Character, track: Track, typed: object) -> bool:
        """Change a track as it was typed, and return whether that is a loss which kills."""
        game = context.game
        field = track_field(game, track)
        if _is_signed(typed):
            # The amount is added to whatever the character has by now, so it cannot conflict with another edit.
            amount = replace(field, minimum=-limits.NUMBER, maximum=limits.NUMBER).require(typed)
            if track.key == tracks.POINTS and amount < 0 and character.active:
                return game.sheet.lose(context, character, -amount)
            tracks.change(game, character, track.key, amount)
            return False
        wanted = field.require(typed.strip().removeprefix("=") if isinstance(typed, str) else typed)
        check_unchanged(field, self.expected, track.value_for(character))
        tracks.set_to(game, character, track.key, wanted)
        return False

    def _set_status(self, context: CampaignContext, character: Character, status: str, cause: str) -> None:
        if character.dead:
            vitals.resurrect(context, character)
            if status == "conscious":
                character.status = "conscious"
        elif status == "dead":
            reason = REASON.parse(self.reason or cause)
            vitals.kill(context, character, "gm", reason=reason, stated_cause=cause)
        elif status == "conscious":
            vitals.wake(context, character, by_gm=True)
        else:
            vitals.knock_out(context, character)


class CorrectWound(Edit):
    """Set the values of a wound by hand. No complication or sequela is rolled, since the GM decides the outcome."""

    kind = "correct-wound"
    character: Ref
    wound: Number
    values: RawValues
    """The new values of any of `wound_correction_fields`."""
    reason: str

    def apply(self, context: CampaignContext) -> None:
        game = context.game
        character = context.character(self.character)
        mark = len(context.events)
        if character.dead:
            message = _("{name} is dead: correct their status first, then the wound.")
            raise Refused(message.format(name=character.name), field="name")
        vitals.require_active(character)
        wound = named_wound(context, character, self.wound)
        refuse_unknown_keys(self.values, wound_correction_fields(game))
        # An undo may have given this number to another wound.
        plain = wound_place_fields(game, game.anatomy.body(character))
        for identity in plain[:2]:
            check_unchanged(identity, self.expected, getattr(wound, identity.key))
        changes = edit(wound, plain, self.values, self.expected) | self._amend(context, character, wound)
        if "location" in changes and wound.state != "healed":
            wounds.require_flesh(game, character, wound.location)
        if changes.keys() & {"location", "injury"}:
            game.wounds.check_location(wound)
        if "risk" in self.values:
            if wound.risk is None:
                raise Refused(_("A wound has no risk until it is first stable."), field="risk")
            changes |= edit(wound, (replace(RISK, required=True),), self.values, self.expected)
        rolls: list[Roll] = []
        if self.values.get("next_in"):
            next_in = context.duration(str(self.values["next_in"]), character, "next_in")
            changes["next_in"] = self._reschedule(context, character, wound, next_in.seconds)
            rolls = next_in.rolls
        event = Corrected(changes, REASON.require(self.reason), game.wounds.own_name(wound))
        _record_first(context, mark, event, character, wound, rolls)

    def _amend(self, context: CampaignContext, character: Character, wound: Wound) -> Changes:
        """Change the wound's state and the game's own values for it, and return the changes."""
        game = context.game
        fields = (*context.game.wounds.fields(), WOUND_STATE)
        old = game.wounds.values(wound) | {"state": wound.state}
        for item in fields:
            check_unchanged(item, self.expected, old.get(item.key))
        new = parse_values(fields, {**old, **self.values})
        changes: Changes = {
            item.key: [old.get(item.key), cast(int | str | None, new.get(item.key))]
            for item in fields
            if old.get(item.key) != new.get(item.key)
        }
        if not changes:
            return changes
        state = cast(WoundState, new.pop(WOUND_STATE.key))
        if state != "unstable" and character.treatment and character.treatment.wound == wound.number:
            vitals.stop_treatment(context, character)
        game.wounds.amend(context, character, wound, state, new)
        wound.state = state
        wound.healed_at = None
        if state == "healed":
            wounds.close(context, wound)
        elif state == "unstable":
            wound.period = None
        elif old["state"] != "stable":
            wound.risk = (game.wounds.base_risk(wound) or 0) if wound.risk is None else wound.risk
            if wound.period is None:
                wounds.start_period(context, character, wound)
        return changes

    def _reschedule(
        self, context: CampaignContext, character: Character, wound: Wound, seconds: int
    ) -> list[int | float | str | bool | None]:
        """Move the wound's next roll. Return the old and the new number of seconds until that roll."""
        if wound.due_at is None or (character.treatment and wound.state == "unstable"):
            raise Refused(_("Nothing is due for this wound now."), field="next_in")
        wounds.retime(context, character)
        old = wound.due_at - context.now
        wound.due_at = context.now + seconds
        return [old, seconds]
