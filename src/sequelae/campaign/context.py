"""What an action works on: the state of the campaign, and the means to find what the action names."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from sequelae.campaign import names
from sequelae.campaign.access.viewer import Viewer
from sequelae.campaign.names import Named, Ref
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import vitals
from sequelae.rules.context import RulesContext
from sequelae.rules.dice import Roll
from sequelae.rules.durations import Duration, parse_duration
from sequelae.rules.fields import Field, NumberField, Values, parse_values
from sequelae.rules.game import Game
from sequelae.rules.moments import parse_moment, parse_wait
from sequelae.rules.registry import games
from sequelae.rules.scheduler import Danger
from sequelae.rules.state import Character, Medic, Presence, Wound
from sequelae.store.loading import StateLoader
from sequelae.store.striking import Striking
from sequelae.text import fold, shortened
from sequelae.value import Value

FieldsOf = Callable[[Game], Iterable[Field]]
"""A function that picks one group of fields out of any game."""


class RolledDuration(Value):
    """A typed duration, once any dice in it have been rolled."""

    seconds: int
    rolls: list[Roll]
    """The dice that were rolled for the duration, to be kept in the event that reports it."""
    in_rounds: bool


@dataclass(kw_only=True)
class CampaignContext(RulesContext):
    """The state that an action works on, as one viewer sees it. Characters who are not in play load on demand."""

    loader: StateLoader
    viewer: Viewer
    danger: Danger | None = None
    """The danger just before which the clock stopped, or None if the clock was not stopped."""
    stopped_by_note: bool = False
    """Whether a wait ended early because a note fell due."""
    warnings: list[str] = field(default_factory=list)
    """Warnings for the GM, about an action that is done all the same."""
    striking: Striking | None = None
    whose_turn: int | None = None
    """The id of whoever acts now, hidden or not. It is set only while a player's proposal is checked."""

    @property
    def sees_everyone(self) -> bool:
        return self.viewer.gm

    @cached_property
    def names_seen(self) -> set[tuple[bool, str]]:
        """Return the names that may be taken, each as (whether it is a template's, the name without case or accents).

        A name that is not in this set is certainly free.
        """
        templates = {(True, fold(template.name)) for template in self.loader.absent("template")}
        return templates | {(False, fold(character.name)) for character in self.world.on_table}

    def _absent(self, presence: Presence, ref: Ref) -> list[Named]:
        return [other for other in self.loader.absent(presence, ref) if self.viewer.gm or not other.hidden]

    def character(self, ref: Ref, field: str = "name", *, retired_first: bool = False) -> Character:
        """Find a character by name or id. Search the table first, then retired characters, then templates."""
        if isinstance(ref, int) and (here := self.world.characters.get(ref)):
            return here
        present: list[Named] = list(self.world.on_table)
        matches = names.exact_matches(ref, present)
        if retired_first and all(self.world.characters[match.id].presence == "in-play" for match in matches):
            matches = names.exact_matches(ref, self._absent("retired", ref)) + matches
        if not matches and isinstance(ref, int):
            matches = names.exact_matches(ref, self._absent("retired", ref))
        if not matches:
            absent = [self._absent("retired", ref), self._absent("template", ref)]
            found = [
                *(names.exact_matches(ref, group) for group in absent),
                *(names.partial_matches(ref, group) for group in (present, *absent)),
            ]
            matches = next(filter(None, found), [])
        return self._loaded(names.only_match(ref, matches, present, _("Nobody is called “{name}”."), field))

    def character_with_id(self, character_id: int) -> Character | None:
        return self.world.characters.get(character_id) or self.loader.character(character_id)

    def template(self, ref: Ref) -> Character:
        """Return the template that a name or an id means."""
        templates = self.loader.absent("template")[::-1]
        return self._loaded(names.find(ref, templates, _("The bestiary has no “{name}”."), "template"))

    def _loaded(self, named: Named) -> Character:
        character = self.loader.character(named.id)
        assert character is not None
        return character

    def active(self, ref: Ref, field: str = "name") -> Character:
        """Return a character, and refuse one who is dead or not in play."""
        character = self.character(ref, field)
        vitals.require_active(character, field)
        return character

    def own_character(self, ref: Ref, *, able: bool = False) -> Character:
        """Return one of the viewer's own characters. With `able`, refuse one who cannot act."""
        character = self.character(ref)
        if not self.viewer.owns(character):
            raise Refused(_("{name} is not your character.").format(name=character.name))
        if able and not character.able:
            raise Refused(_("{name} is in no state to do that.").format(name=character.name))
        return character

    def own_attacker(self, ref: Ref) -> Character:
        """Return one of the viewer's own characters, and refuse one who cannot act or who is losing their turns."""
        character = self.own_character(ref, able=True)
        if any(condition.no_turn for condition in character.conditions):
            raise Refused(_("{name} has lost their turn, and cannot attack.").format(name=character.name))
        return character

    def any_own_character(self, preferred: Character | None = None) -> Character:
        """Return one of the viewer's own characters who can act, choosing `preferred` if possible."""
        own = [character for character in self.world.on_table if self.viewer.owns(character)]
        if not own:
            raise Refused(_("You have no character in play."))
        best = min(own, key=lambda character: (not character.able, character is not preferred))
        return self.own_character(best.id, able=True)

    def seen_character(self, ref: Ref | None) -> Character | None:
        """Return a character, or None if they are hidden from the viewer or their creation has been undone."""
        try:
            return None if ref is None else self.character(ref)
        except Refused:
            return None

    def seen_name(self, ref: Ref | None) -> str:
        """Return a character's name, or "someone unseen" if the viewer cannot see them."""
        character = self.seen_character(ref)
        return character.name if character else _("someone unseen")

    def number(self, field: NumberField, character: Character, raw: object) -> int | None:
        """Return the number of the wound or sequela that an action names. A replay of the action may renumber it."""
        return field.parse(raw)

    def wound(self, character: Character, number: int) -> Wound:
        self.loader.wounds(character, number)
        return super().wound(character, number)

    def every_wound(self, character: Character) -> list[Wound]:
        """Load and return all of a character's wounds, including those that have healed."""
        self.loader.wounds(character)
        return character.wounds

    def options(self, fields_of: FieldsOf, raw: Mapping[str, object]) -> Values:
        """Return the checked values of a group of the game's fields. Refuse any other option."""
        fields = list(fields_of(self.game))
        for key, value in raw.items():
            if value is not None and value is not False and value != "" and all(item.key != key for item in fields):
                raise self._foreign_option(key, fields_of)
        return parse_values(fields, raw)

    def duration(
        self, text: str, about: Character | None = None, field: str = "duration", *, allow_zero: bool = False
    ) -> RolledDuration:
        """Read a typed duration, and roll any dice in it for the character whom it is about."""
        duration = parse_duration(text, self.game.tables.time_scale(self.now), field=field, allow_zero=allow_zero)
        return self._rolled(duration, about)

    def wait(self, text: str, field: str = "duration") -> RolledDuration:
        """Read a typed duration as `duration` does, or else a time or a date, and return the time until then."""
        return self._rolled(parse_wait(text, self.game.tables.time_scale(self.now), field=field), None)

    def wait_until(self, text: str) -> RolledDuration:
        """Read a typed time or date, and return the time until then."""
        moment = parse_moment(text, self.game.tables.time_scale(self.now))
        return RolledDuration(moment - self.now, [], in_rounds=False)

    def _rolled(self, duration: Duration, about: Character | None) -> RolledDuration:
        rolls = [self.roll(about or self._clock, "duration", die) for die in duration.dice]
        return RolledDuration(duration.seconds(roll.value for roll in rolls), rolls, duration.in_rounds)

    @cached_property
    def _clock(self) -> Character:
        """A placeholder character for rolling the length of a wait, such as 1d6 hours.

        The placeholder's dice are seeded by the campaign's clock, so each moment gives different rolls.
        """
        return Character(id=0, name=_("GM"), dice_key=f"clock {self.now}", care=self.game.care.default(), body="")

    def medic(self, helper: Ref | None, fields_of: FieldsOf, raw: Mapping[str, object]) -> Medic:
        """Return who gives aid, care or surgery, with the checked values of the game's options for it."""
        helper_id = None if helper is None else self.character(helper, "by").id
        return Medic(helper=helper_id, options=self.options(fields_of, raw))

    def _foreign_option(self, key: str, fields_of: FieldsOf) -> Refused:
        owners = [other.title for other in games().values() if any(item.key == key for item in fields_of(other()))]
        known = ", ".join(_flag(item.key) for item in fields_of(self.game)) or _("no option")
        if owners:
            message = _("{option} belongs to {other}. This campaign plays {game}, which here takes {options}.")
        else:
            message = _("There is no option {option}. This campaign plays {game}, which here takes {options}.")
        details = {"other": ", ".join(owners), "game": self.game.title, "options": known}
        return Refused(message.format(option=_flag(shortened(key)), **details), field=key)


def _flag(key: str) -> str:
    return f"--{key.replace('_', '-')}"
