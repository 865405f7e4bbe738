"""The events of a fight: its turns, attacks and defences."""

from typing import Self

from sequelae.i18n import _, ngettext
from sequelae.rules.events import Arithmetic, Attempt, Event, PartyOnly, Public, Wording
from sequelae.rules.game import Game
from sequelae.rules.state import Side
from sequelae.rules.terms import Terms
from sequelae.rules.wording.descriptions import members_text
from sequelae.rules.wording.phrases import die_bonus, listed, special_result, test_text, with_asides
from sequelae.rules.wording.weapons import with_weapon
from sequelae.value import Value, replace


class PartyMember(Value):
    """A player character, under the name that they had at the time."""

    id: int
    name: str


class FightStarted(Event):
    kind = "fight-started"
    shown = "of the party"

    party: Public[tuple[PartyMember, ...]] = ()
    """The player characters who are there and able to fight."""

    def describe(self, game: Game) -> Wording:
        return Wording(_("A fight starts"))


class FightEnded(Event):
    kind = "fight-ended"
    shown = "of the party"

    rounds: Public[int]

    def describe(self, game: Game) -> Wording:
        form = ngettext("The fight ends after {count} round", "The fight ends after {count} rounds", self.rounds)
        return Wording(form.format(count=self.rounds))


class FightRetold(Event):
    """The GM's own telling of a fight. Players read only the latest one, and only in the chronicle."""

    kind = "fight-retold"
    told = "never"

    fight: int
    """The number of the action that started the fight."""
    text: str
    """The telling, or an empty string to restore the automatic one."""

    def describe(self, game: Game) -> Wording:
        words = _("A fight is retold") if self.text else _("A fight has its automatic telling again")
        return Wording(words, [_("action {number}").format(number=self.fight), self.text])


class InitiativeRolled(Event):
    kind = "initiative"
    shown = "of the party"
    told = "never"

    result: Public[int]
    terms: Public[Terms]

    def describe(self, game: Game) -> Wording:
        text = _("{name} has an initiative of {result}").format(name=self.name, result=self.result)
        return Wording(text, test_text(self.terms, self, game))


class TurnBegan(Event):
    kind = "turn"
    shown = "of anyone"
    told = "never"

    action: Public[int]
    """Which of the character's actions in the round this is, from 0."""
    awaits_roll: Public[bool] = False
    """Whether the turn has stopped before a roll for the character's crisis, which could kill them."""

    def describe(self, game: Game) -> Wording:
        if self.awaits_roll:
            form = _("It is {name}'s turn: a {roll} is due")
            return Wording(form.format(name=self.name, roll=_(game.crisis.next_step)), tone="bad")
        form = _("{name} acts again") if self.action else _("{name} acts")
        return Wording(form.format(name=self.name))


class MovedInOrder(Event):
    kind = "moved"
    shown = "of anyone"
    told = "never"

    later: Public[bool]

    def describe(self, game: Game) -> Wording:
        form = _("{name} will act later") if self.later else _("{name} will act sooner")
        return Wording(form.format(name=self.name))


class Target(Value):
    """Someone who is attacked, as they were at the time."""

    id: int
    name: str
    hidden: bool
    side: Side | None = None
    """The target's side, if the attack was made in a fight."""


class Ammunition(Value):
    """What an attack has used up."""

    item: str
    used: int
    left: int


class Attacked(Attempt):
    """The roll to hit. The event is about the attacker."""

    kind = "attack"
    group = "hits"
    shown = "of anyone"
    told = "never"

    terms: PartyOnly[Terms]
    weapon: Public[str]
    targets: Public[list[Target]]
    ammunition: PartyOnly[Ammunition] = None
    needed: int | None = None
    """What the die had to show, if that depends on the target's sheet. Only the GM may read it."""

    def redacted(self) -> Self:
        return replace(self, targets=[target for target in self.targets if not target.hidden])

    def _words(self, means: str = "") -> str:
        """Say who attacks whom, and whether they miss. `means` follows the names of the targets."""
        targets = listed((target.name for target in self.targets), most=len(self.targets)) or _("someone unseen")
        form = _("{name} attacks {targets}") if self.success else _("{name} attacks {targets} and misses")
        return form.format(name=self.name, targets=f"{targets} {means}".strip())

    def telling(self, game: Game) -> str:
        return self._words(with_weapon(self.weapon))

    def describe(self, game: Game) -> Wording:
        text = with_asides(self._words(), self.weapon, special_result(self, game))
        stock = self.ammunition
        left = _("{item}: {count} left").format(item=stock.item, count=stock.left) if stock else ""
        return Wording(text, [test_text(self.terms, self, game), Arithmetic(self._comparison(game)), left])

    def _comparison(self, game: Game) -> str:
        """Compare the attack's total with the target's number, for a reader who may know that number."""
        if self.needed is None:
            return ""
        bonus = die_bonus(self.terms, game)
        return _("{total} against {number}").format(total=self.rolls[0].value + bonus, number=self.needed + bonus)


class Defended(Attempt):
    """A dodge or a parry. The event is about the defender, and `by` is the attacker."""

    kind = "defence"
    group = "hits"
    shown = "of anyone"
    told = "never"

    defence: Public[str]
    stopped: Public[bool]
    """Whether the defence stopped the whole blow."""
    chance: PartyOnly[Terms]

    def telling(self, game: Game) -> str:
        if self.defence == "parry":
            held = _("{name} parries") if self.stopped else _("{name} parries, but the blow comes through")
            form = held if self.success else _("{name} fails to parry")
        else:
            form = _("{name} dodges") if self.success else _("{name} fails to dodge")
        return form.format(name=self.name)

    def describe(self, game: Game) -> Wording:
        text = with_asides(self.telling(game), special_result(self, game))
        return Wording(text, test_text(self.chance, self, game), "good" if self.stopped else "plain")


class EncounterSaved(Event):
    kind = "encounter-saved"
    told = "never"

    title: str
    members: list[tuple[str, int]]
    """The name of each template in the encounter, with the number of copies."""

    def describe(self, game: Game) -> Wording:
        return Wording(_("An encounter is prepared: {title}").format(title=self.title), members_text(self.members))


class EncounterRemoved(Event):
    kind = "encounter-removed"
    told = "never"

    title: str

    def describe(self, game: Game) -> Wording:
        return Wording(_("An encounter is dropped: {title}").format(title=self.title))


class EncounterStarted(Event):
    kind = "encounter-started"

    title: str

    def describe(self, game: Game) -> Wording:
        return Wording(_("An encounter begins: {title}").format(title=self.title))
