"""Passing time, and fights."""

from sequelae.campaign.actions.base import Action
from sequelae.campaign.play import Play
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import scheduler, vitals
from sequelae.rules.clock import parse_duration
from sequelae.rules.game import AnyGame
from sequelae.rules.state import World


def round_number(game: AnyGame, world: World) -> int | None:
    if world.fight_started_at is None:
        return None
    return int((world.clock - world.fight_started_at) // game.tables.round_seconds) + 1


def pass_time(play: Play, until: int, risks: int | None, *, rounds: bool = False) -> None:
    """Advance, under a headline that says how far time really went."""
    start, mark = play.now, len(play.events)
    play.danger = scheduler.advance(play, until, risks)
    number = round_number(play.game, play.world) if rounds and not play.danger else None
    play.record("waited", seconds=play.now - start, round=number, stopped=play.danger is not None)
    play.move_last_event(mark, at=None if number else start)


class Advance(Action):
    kind = "advance"
    duration: str
    risks: int | None = 0
    """How many seconds at which a player character could die it goes through, before it stops. None: all."""

    def apply(self, play: Play) -> None:
        pass_time(play, play.now + parse_duration(self.duration, play.game.tables.round_seconds), self.risks)


class AdvanceToNext(Action):
    """Go to the next thing due, and resolve it."""

    kind = "next"
    risks: int | None = None

    def apply(self, play: Play) -> None:
        moment = scheduler.next_moment(play)
        if moment is None:
            raise Refused(_("Nothing is due for anyone."))
        pass_time(play, moment, self.risks)


class NextRound(Action):
    kind = "round"
    risks: int | None = 0

    def apply(self, play: Play) -> None:
        length, started = play.game.tables.round_seconds, play.world.fight_started_at
        begun = 0 if started is None else (play.now - started) % length
        pass_time(play, play.now + length - begun, self.risks, rounds=True)


class StartFight(Action):
    kind = "start-fight"

    def apply(self, play: Play) -> None:
        if play.world.fight_started_at is not None:
            raise Refused(_("A fight is already going on."))
        play.world.fight_started_at = play.now
        play.record("fight-started")


class EndFight(Action):
    """Wounds and timers carry on. NPCs who are out or dead are retired."""

    kind = "end-fight"

    def apply(self, play: Play) -> None:
        if play.world.fight_started_at is None:
            raise Refused(_("No fight is going on."))
        play.record("fight-ended", rounds=round_number(play.game, play.world))
        play.world.fight_started_at = None
        for character in play.world.characters.values():
            if character.npc and not character.active and character.presence != "retired":
                vitals.set_presence(play, character, "retired")
