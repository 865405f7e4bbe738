"""The events of remedies, grave complications and the price of care."""

from typing import Literal, Self

from sequelae.i18n import N_, _
from sequelae.rules.events import Event, PartyDoerOnly, Public, Wording
from sequelae.rules.events.care import Treated
from sequelae.rules.game import Game
from sequelae.rules.wording.descriptions import complication_name, money_text, remedy_name
from sequelae.rules.wording.phrases import test_text, with_result, wound_name
from sequelae.value import replace

GraveCause = Literal["neglect", "operation", "gm"]
_GRAVE_CAUSES = {
    "neglect": N_("no doctor has seen to it"),
    "operation": N_("the operation went wrong"),
    "gm": N_("by the GM's hand"),
}


class RemedyTried(Treated):
    """The test of a complication's remedy. A success ends the complication."""

    kind = "remedy"
    shown = "of the party"

    key: Public[str]
    label: Public[str]
    supply: Public[str]
    """The name of the item that was used up, if any."""

    def describe(self, game: Game) -> Wording:
        if not self.by:
            form = _("A doctor tries to {remedy} for {name}")
        elif self.doer_name == self.name:
            form = _("{name} tries to {remedy} unaided")
        else:
            form = _("{by} tries to {remedy} for {name}")
        attempt = form.format(by=self.doer_name, name=self.name, remedy=remedy_name(game, self.key, self.label))
        return Wording(with_result(attempt, self, game), [self.supply, test_text(self.terms, self, game)], self.tone)


class ComplicationTurnedGrave(Event):
    kind = "complication-grave"
    group = "wounds"
    shown = "of the party"

    key: Public[str]
    label: Public[str]
    cause: Public[GraveCause]

    def describe(self, game: Game) -> Wording:
        form = _("The complication of {name}'s {wound} turns grave: {complication}")
        complication = complication_name(game, self.key, self.label)
        text = form.format(name=self.name, wound=wound_name(self, game), complication=complication)
        return Wording(text, _(_GRAVE_CAUSES[self.cause]), "bad")


class CarePaid(Event):
    """One day of care has been paid for. `by` is the payer, if that is not the patient."""

    kind = "care-paid"
    group = "care"
    shown = "of the party"
    told = "unless plain"

    cost: Public[int]
    runs_into_debt: PartyDoerOnly[bool] = False
    """Whether this is the payment with which the payer's money falls below 0."""
    is_paid_by_another: Public[bool] = False
    """Whether someone else pays. It is set only in the players' copy, from which a hidden payer is left out."""

    def redacted(self) -> Self:
        return replace(self, is_paid_by_another=self.by is not None)

    @property
    def is_care_given(self) -> bool:
        return False

    @property
    def payer_name(self) -> str:
        """The name of the payer as the reader may know it, or nothing if the patient pays."""
        return self.doer_name or (_("Someone") if self.is_paid_by_another else "")

    def describe(self, game: Game) -> Wording:
        form = _("{name} pays {money} for a day of care")
        if self.payer_name:
            form = _("{by} pays {money} for a day of {name}'s care")
        text = form.format(by=self.payer_name, name=self.name, money=money_text(game, self.cost))
        if self.runs_into_debt:
            return Wording(_("{payment}, and runs into debt").format(payment=text), tone="bad")
        return Wording(text)
