"""The event of a test to break free of a hold."""

from sequelae.i18n import _
from sequelae.rules.events import Attempt, PartyDoerOnly, Wording
from sequelae.rules.game import Game
from sequelae.rules.terms import Terms
from sequelae.rules.wording.phrases import special_result, test_text, with_asides


class EscapeTested(Attempt):
    """A test to break a hold. The event is about whoever is held, and `by` is a helper who rolls in their place."""

    kind = "escape"
    group = "hits"
    shown = "of anyone"

    terms: PartyDoerOnly[Terms]

    def summary(self) -> str:
        """Say who tries to break the hold, and whether they succeed."""
        if self.by is None:
            form = _("{name} breaks free") if self.success else _("{name} fails to break free")
        else:
            form = _("{by} frees {name}") if self.success else _("{by} fails to free {name}")
        return form.format(name=self.name, by=self.doer_name)

    def describe(self, game: Game) -> Wording:
        text = with_asides(self.summary(), special_result(self, game))
        return Wording(text, test_text(self.terms, self, game), "good" if self.success else "bad")
