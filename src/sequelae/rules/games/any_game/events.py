"""The events that only game files have, worded with the file's own names."""

from collections.abc import Mapping
from typing import Annotated

from sequelae.i18n import _
from sequelae.rules.clock import format_duration, spell_duration
from sequelae.rules.damage import Protection
from sequelae.rules.events import Attempt, Event, Mark, PartyDoerOnly, PartyOnly, Public, Wording
from sequelae.rules.events.care import Treated
from sequelae.rules.events.harm import HitTaken
from sequelae.rules.game import Game
from sequelae.rules.games.any_game.tables import Tables
from sequelae.rules.terms import Terms
from sequelae.rules.wording.descriptions import (
    effects_text,
)
from sequelae.rules.wording.looks import Looks, recorded_look
from sequelae.rules.wording.phrases import (
    joined,
    points_text,
    protection_text,
    rolls_for,
    rolls_text,
    sum_text,
    test_text,
    with_asides,
    with_result,
    wound_name,
)
from sequelae.value import Value


def harm_name(game: Game, grade: str, injury: str | None) -> str:
    """Return the name of an injury or of a grade. The journal may name one that a house rule has since removed."""
    assert isinstance(game.tables, Tables)
    row = game.tables.injury(injury) or game.tables.grades.get(grade)
    return str(row.name) if row else grade


class Guard(Value):
    """What is taken off the damage of a hit at one location."""

    protection: Protection | None
    """The armour, or None if no armour counts against this type of damage."""
    pierced: int
    less: int
    """The target's own resistance."""
    stops: int
    """The damage that is taken off in all."""

    def formula(self, raw: str, game: Game, origins: Mapping[str, str]) -> str:
        """Write the sum, as in `9 - armour 3 [mail] + 1 ignored - resistance 2`."""
        terms = [
            raw,
            f"- {protection_text(self.protection, game, origins)}" if self.protection else "",
            "+ " + _("{count} ignored").format(count=self.pierced) if self.pierced else "",
            f"{'-' if self.less > 0 else '+'} {_('resistance')} {abs(self.less)}" if self.less else "",
        ]
        return " ".join(filter(None, terms))


class FileHit(HitTaken):
    kind = "hit"

    located: Public[bool]
    """Whether the blow has a location. In some games only a wound has one."""
    guard: Annotated[PartyOnly[Guard], Mark.INLINE]
    raw: PartyOnly[int]
    net: PartyOnly[int]
    working: PartyDoerOnly[Terms]

    def did_harm(self) -> bool:
        return bool(self.net or self.wound)

    def damage_dealt(self) -> Terms:
        return self.working if self.working and any(value for _key, value in self.working) else []

    def headline(self, game: Game) -> str:
        if self.located:
            return super().headline(game)
        form = _("{by} hits {name}") if self.by else _("{name} takes a hit")
        return with_asides(form.format(by=self.doer_name, name=self.name), self.weapon)

    def arithmetic(self, game: Game) -> str:
        if self.guard is None or self.points is None:
            return ""
        formula = self.guard.formula(str(self.raw), game, self.term_origins or {})
        unhurt = "" if self.wound else _("no harm")
        return joined(
            rolls_for("damage", self, game),
            sum_text(self.working, game) if self.working and len(self.working) > 1 else "",
            f"{formula} = {self.net}" if formula != str(self.raw) else "",
            points_text(self.points, self, game) if self.net else unhurt,
            rolls_for("location", self, game),
        )


class FileWounded(Event):
    kind = "wounded"
    group = "wounds"
    shown = "of the party"

    own_grade: Public[str]
    """The wound's grade, using the key that the game file gives to it."""
    injury: Public[str | None]
    looks: Public[Looks]
    penalty: Public[int]
    effects: Public[dict[str, int]]
    seconds: Public[int]
    """The time that the wound takes to heal, or 0 if it kills."""

    def harm_name(self, game: Game) -> str:
        """Return the game file's name for the wound, or nothing in a game whose wounds the GM names."""
        return "" if game.harm.is_by_hand else harm_name(game, self.own_grade, self.injury)

    def describe(self, game: Game) -> Wording:
        description = self.looks.description
        if game.harm.is_by_hand and description:
            name = description
            look = ""
        else:
            name = harm_name(game, self.own_grade, self.injury)
            look = recorded_look(self, game, self.looks) if game.wounds.looks or description else ""
        text = _("{name} takes a {wound}: {harm}").format(name=self.name, wound=wound_name(self, game), harm=name)
        details = [
            "" if look == game.harm.type_label(self.type) else look,
            _("{penalty} to all tests").format(penalty=self.penalty) if self.penalty else "",
            effects_text(game, self.effects),
            _("heals in {time}").format(time=format_duration(self.seconds)) if self.seconds else "",
            rolls_text(self.rolls, game),
        ]
        return Wording(text, details, "grave")


class Endangered(Event):
    """The timer of a deadly wound has started."""

    kind = "peril"
    group = "wounds"
    shown = "of the party"
    told = "never"

    seconds: Public[int]
    sure: Public[bool]
    """Whether the character dies without a roll when the timer runs out."""

    def describe(self, game: Game) -> Wording:
        if self.sure:
            form = _("Unless the {wound} is treated, {name} dies in {time}")
        else:
            form = _("Until the {wound} is treated, {name} may die: a check in {time}")
        text = form.format(name=self.name, wound=wound_name(self, game), time=spell_duration(self.seconds))
        return Wording(text, rolls_text(self.rolls, game), "grave")


class SurvivalRolled(Attempt):
    kind = "survival"
    group = "wounds"
    shown = "of the party"
    told = "never"

    terms: Public[Terms]

    def describe(self, game: Game) -> Wording:
        form = _("{name} holds on against the {wound}") if self.success else _("{name} gives way to the {wound}")
        text = form.format(name=self.name, wound=wound_name(self, game))
        return Wording(text, test_text(self.terms, self, game), "plain" if self.success else "grave")


class DoctorTested(Treated):
    """A doctor has made the one test that decides how fast a wound heals under their care."""

    kind = "doctor"
    told = "never"

    def describe(self, game: Game) -> Wording:
        form = _("{by} tends {name}'s {wound}") if self.by else _("A doctor tends {name}'s {wound}")
        attempt = form.format(by=self.doer_name, name=self.name, wound=wound_name(self, game))
        return Wording(with_result(attempt, self, game), test_text(self.terms, self, game), self.tone)


EVENT_TYPES = (FileHit, FileWounded, Endangered, SurvivalRolled, DoctorTested)
