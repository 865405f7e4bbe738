"""The dialog in which a defence is chosen, once an attack has hit."""

from collections.abc import Mapping, Sequence

from textual.app import ComposeResult

from sequelae.campaign import percent
from sequelae.i18n import _
from sequelae.rules.parts.combat import DEFENCES
from sequelae.rules.questions import Answers, DefenceNeeded, DefenceOffer
from sequelae.rules.vocabulary import NO_DEFENCE
from sequelae.tui.widgets.dialogs import Dialog, Scroller
from sequelae.tui.widgets.styled_text import TextPart, lines


def _label(offer: DefenceOffer) -> str:
    name = _("no defence") if offer.defence == NO_DEFENCE else _(DEFENCES.get(offer.defence, offer.defence))
    return name.capitalize() if offer.chance is None else f"{name.capitalize()} {percent(offer.chance)}"


class DefencePrompt(Dialog[str]):
    """Asks how a target defends. Each defence has its initial as a key, and Enter takes the first, the default."""

    WIDTH = 60

    def __init__(self, name: str, story: Sequence[TextPart], offers: Sequence[DefenceOffer], leave: str) -> None:
        super().__init__(_("How does {name} defend?").format(name=name))
        self._story = story
        self._default = offers[0]
        self._by_key = {offer.defence[0]: offer for offer in offers}
        self._leave = leave

    def body(self) -> ComposeResult:
        default = _("Enter chooses: {defence}").format(defence=_label(self._default))
        yield Scroller(lines(*self._story, (default, "accent")))

    def buttons(self) -> Mapping[str, str]:
        return {key: _label(offer) for key, offer in self._by_key.items()} | {"escape": self._leave}

    def press(self, key: str) -> bool:
        offer = self._default if key == "enter" else self._by_key.get(key)
        if offer is None:
            return super().press(key)
        self.finish(offer.defence)
        return True


async def ask_defence(question: DefenceNeeded, answers: Answers) -> bool:
    """Ask the GM for a target's defence, and add it to `answers`. Return False if the GM cancels the attack."""
    defence = await DefencePrompt(question.name, [question.story], question.offers, _("Cancel")).ask()
    if defence is not None:
        answers.defences[question.defender] = defence
    return defence is not None
