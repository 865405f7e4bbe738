"""The base class of an event that one sentence tells."""

from typing import ClassVar

from sequelae.i18n import _
from sequelae.rules.events import Event, Tone, Wording
from sequelae.rules.game import Game
from sequelae.rules.wording.injuries import limb_words
from sequelae.rules.wording.phrases import place, placed, rolls_text, wound_name


def filled(form: str, event: Event, game: Game, **values: object) -> str:
    """Fill in a translated sentence about an event.

    Besides the given values, it may use `{name}`, `{by}`, `{wound}`, `{where}` and `{limb}`.
    """
    if "{wound}" in form:
        values["wound"] = wound_name(event, game)
    if "{where}" in form:
        values["where"] = place(game, event.location)
    if "{limb}" in form:
        values["limb"] = limb_words(game, event.location)
    return placed(form, name=event.name, by=event.doer_name, **values)


class Statement(Event, kw_only=True):
    """An event that one sentence tells, followed by its rolls."""

    sentence: ClassVar[str]
    """The message to translate, with the placeholders of `filled`."""
    tone: ClassVar[Tone] = "plain"

    def form(self) -> tuple[str, Tone]:
        """Return the message and its tone. An event whose fields choose between several overrides this."""
        return self.sentence, self.tone

    def details(self, game: Game) -> list[str]:
        return [rolls_text(self.rolls, game)]

    def describe(self, game: Game) -> Wording:
        sentence, tone = self.form()
        return Wording(filled(_(sentence), self, game), self.details(game), tone)
