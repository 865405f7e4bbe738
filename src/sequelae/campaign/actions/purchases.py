"""What the actions that add gear have in common: a price, and the way in which a player proposes them."""

from abc import abstractmethod
from typing import Annotated, Self

from sequelae.campaign.actions.base import Action, Number, Proposal
from sequelae.campaign.actions.inputs import Option
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _, format_number
from sequelae.rules import limits, possessions, vitals
from sequelae.rules.events.possessions import Paid
from sequelae.rules.fields import MONEY, NumberField
from sequelae.rules.state import Character
from sequelae.rules.wording.descriptions import money_text
from sequelae.rules.wording.phrases import joined
from sequelae.rules.world import World

PRICE = NumberField("price", N_("Price"), maximum=limits.MONEY, help=N_("The money that they pay for it, in all."))


def before_and_after(label: str, before: int, after: int) -> str:
    """Put the change of a number into words, as in `Money 500 → 380`."""
    return f"{label} {format_number(before)} → {format_number(after)}"


def payment_text(label: str, stock: int, price: int) -> str:
    """Say what paying a price would leave of a stock of money or experience, or how much is lacking."""
    if not price:
        return _("free of charge")
    if price > stock:
        message = _("{label} {stock}, which is {lacking} short")
        return message.format(label=label, stock=format_number(stock), lacking=format_number(price - stock))
    return before_and_after(label, stock, stock - price)


class Purchase(Action, kw_only=True):
    """An action that adds an item, a weapon or a piece of armour, and takes its price if it has one."""

    players = "by request"
    request_kind = "gear"

    price: Annotated[Number | None, Option(PRICE)] = None

    @abstractmethod
    def buyer(self) -> Ref | None:
        """Return the character who gets the goods, or None if they go to the catalogue."""

    @abstractmethod
    def for_buyer(self, buyer: Ref) -> Self:
        """Return the same purchase for another character."""

    @abstractmethod
    def checked(self, context: CampaignContext, buyer: Character) -> "Purchase":
        """Return the purchase with checked values and its figures spelt out, so the GM gets just what was proposed."""

    @abstractmethod
    def goods(self) -> str:
        """Return the name of the goods."""

    def figures(self, context: CampaignContext) -> str:
        """Return the figures of the goods in words, or the note of an item."""
        return ""

    def effect(self, context: CampaignContext, buyer: Character) -> str:
        """Return the numbers of the buyer's sheet that the goods would change, before and after."""
        return ""

    def pay(self, context: CampaignContext, buyer: Character | World) -> None:
        """Take the price from the buyer, and refuse if they cannot pay it."""
        price = PRICE.parse(self.price)
        if not price:
            return
        if isinstance(buyer, World):
            raise Refused(_("Only a character can pay a price."), field=PRICE.key)
        possessions.add_money(context.game, buyer, -price, PRICE.key)
        context.record(Paid(price), buyer)

    def propose(self, context: CampaignContext) -> Proposal:
        ref = self.buyer()
        if ref is None:
            raise Refused(_("Only the GM can do that."))
        buyer = context.own_character(ref)
        vitals.require_active(buyer)
        action = self.checked(context, buyer)
        action.apply(context)
        return Proposal(buyer, action, played=True)

    def describe(self, context: CampaignContext, proposer: Ref | None) -> tuple[str, str]:
        price = PRICE.parse(self.price) or 0
        form = _("{name} buys {goods} for {price}") if price else _("{name} asks for {goods}")
        name = context.seen_name(proposer)
        return form.format(name=name, goods=self.goods(), price=money_text(context.game, price)), self.figures(context)

    def difference(self, context: CampaignContext, proposer: Character) -> str:
        payment = payment_text(_(MONEY.label), proposer.money, PRICE.parse(self.price) or 0)
        return joined(payment, self.figures(context), self.effect(context, proposer))
