"""Events about the lasting results of wounds: sequelae, amputations and prostheses."""

from typing import ClassVar, Literal, Self

from sequelae.i18n import N_, _
from sequelae.rules.events import Event, PartyOnly, Public, Shown, Tone, Wording
from sequelae.rules.events.statements import Statement
from sequelae.rules.game import Game
from sequelae.rules.state import Prosthesis, Sequela
from sequelae.rules.wording.descriptions import (
    effects_text,
    prosthesis_text,
    sequela_name,
)
from sequelae.rules.wording.looks import Looks, recorded_look
from sequelae.rules.wording.phrases import rolls_text, with_asides
from sequelae.value import replace


class SequelaEvent(Event, kw_only=True):
    """An event that names a sequela, whose number and location are in the fields that every event has."""

    group = "sequelae"
    shown: ClassVar[Shown] = "of the party"

    key: Public[str]
    label: Public[str]
    """The GM's own name for the sequela, in place of the table's."""
    effects: PartyOnly[dict[str, int]]

    @classmethod
    def of(cls, sequela: Sequela) -> Self:
        effects = dict(sequela.effects)
        return cls(
            sequela=sequela.number, location=sequela.location, key=sequela.key, label=sequela.label, effects=effects
        )

    def bare_name(self, game: Game) -> str:
        return sequela_name(game, self.key, self.label, self.location)

    def full_name(self, game: Game) -> str:
        """Return the sequela's name, followed by its location."""
        return with_asides(self.bare_name(game), game.anatomy.label(self.location))


class SequelaGained(SequelaEvent):
    kind = "sequela"
    shown = "of anyone"

    def describe(self, game: Game) -> Wording:
        text = _("{name} keeps a sequela: {sequela}").format(name=self.name, sequela=self.full_name(game))
        return Wording(text, [effects_text(game, self.effects or {}), rolls_text(self.rolls, game)], "bad")


class SequelaEdited(SequelaEvent):
    kind = "sequela-edited"
    told = "never"

    def describe(self, game: Game) -> Wording:
        text = _("A sequela of {name} is reworded: {sequela}").format(name=self.name, sequela=self.full_name(game))
        return Wording(text, effects_text(game, self.effects or {}))


class SequelaRemoved(SequelaEvent):
    kind = "sequela-removed"

    amputated: Public[bool] = False
    """Whether the sequela is gone because the limb that had it was amputated."""

    def describe(self, game: Game) -> Wording:
        if self.amputated:
            text = _("{name} loses a sequela along with what was amputated: {sequela}")
            return Wording(text.format(name=self.name, sequela=self.full_name(game)))
        text = _("{name} is rid of a sequela: {sequela}").format(name=self.name, sequela=self.full_name(game))
        return Wording(text, tone="good")


class SequelaAvoided(Statement):
    kind = "no-sequela"
    group = "sequelae"
    shown = "of the party"
    told = "never"
    # The sentence is about the complication, because the wound itself may be sure to leave a scar.
    sentence = N_("The complication of {name}'s {wound} leaves no sequela")
    tone = "good"


class Amputated(Event):
    kind = "amputated"
    group = "sequelae"
    shown = "of anyone"

    wounds: PartyOnly[list[int]]
    """The numbers of the open wounds that went with the limb. `wound` is the one that cost it."""

    def describe(self, game: Game) -> Wording:
        text = _("{name}'s {location} is amputated")
        return Wording(text.format(name=self.name, location=game.anatomy.label(self.location)), tone="bad")


class StumpLeft(Event):
    """The wound that an amputation leaves to heal, in a game that has no surgery."""

    kind = "stump"
    group = "sequelae"
    shown = "of the party"
    told = "never"

    stump: Public[Looks]

    def describe(self, game: Game) -> Wording:
        text = _("{name}'s stump has to heal, as a {grade} wound")
        words = text.format(name=self.name, grade=game.wounds.grade_name(self.stump.grade))
        return Wording(words, recorded_look(self, game, self.stump))


def prosthesis_words(prosthesis: Prosthesis, location: str, game: Game) -> str:
    """Return a prosthesis's name, followed by its location."""
    return with_asides(game.anatomy.prosthesis_name(prosthesis.key, prosthesis.label), game.anatomy.label(location))


ProsthesisChange = Literal["fitted", "broken", "repaired", "removed"]


class ProsthesisChanged(Event):
    kind = "prosthesis"
    group = "sequelae"
    shown = "of anyone"

    change: Public[ProsthesisChange]
    prosthesis: Public[Prosthesis]

    def redacted(self) -> Self:
        """Return a copy without the protection and the effects of the prosthesis, if it is an NPC's."""
        if self.audience == "all":
            return self
        return replace(self, prosthesis=replace(self.prosthesis, protection=[], effects={}))

    def describe(self, game: Game) -> Wording:
        forms: dict[ProsthesisChange, tuple[str, Tone]] = {
            "fitted": (_("{name} is fitted with a prosthesis: {prosthesis}"), "good"),
            "broken": (_("{name}'s prosthesis breaks: {prosthesis}"), "bad"),
            "repaired": (_("{name}'s prosthesis is repaired: {prosthesis}"), "good"),
            "removed": (_("{name} gives up a prosthesis: {prosthesis}"), "plain"),
        }
        form, tone = forms[self.change]
        text = form.format(name=self.name, prosthesis=prosthesis_words(self.prosthesis, self.location, game))
        return Wording(text, prosthesis_text(game, self.prosthesis) if tone == "good" else "", tone)
