"""The sentences that tell how a prosthesis is fitted, broken, repaired and given up."""

from sequelae.campaign.chronicle.sources import Actor
from sequelae.i18n import N_, _
from sequelae.rules.body import LIMBS
from sequelae.rules.events.sequelae import ProsthesisChanged
from sequelae.rules.game import Game
from sequelae.rules.wording.injuries import limb_words, prosthesis_phrase

_CHANGES = {
    "fitted": N_("{name} is fitted with a prosthesis, {what}"),
    "broken": N_("{name}'s prosthesis, {what}, breaks"),
    "repaired": N_("{name}'s prosthesis, {what}, is repaired"),
    "removed": N_("{name} stops wearing a prosthesis, {what}"),
}


def _replaced_limb(event: ProsthesisChanged, game: Game) -> str:
    """Name the limb on which a prosthesis is worn, or return an empty string if it is worn elsewhere."""
    return limb_words(game, event.location) if game.anatomy.part_of(event.location) in LIMBS else ""


def prosthesis_sentence(event: ProsthesisChanged, game: Game, breaker: Actor | None) -> str:
    """Say what becomes of a prosthesis. `breaker` is the attacker whose blow breaks it, if there is one."""
    what = prosthesis_phrase(game.anatomy.prosthesis_name(event.prosthesis.key, event.prosthesis.label))
    if event.change == "fitted" and (limb := _replaced_limb(event, game)):
        if not set(what.split()[1:]).isdisjoint(limb.split()[1:]):  # Its name already says what it replaces.
            return _("{name} is fitted with {what}").format(name=event.name, what=what)
        return _("{name} is fitted with a prosthesis for {limb}, {what}").format(name=event.name, limb=limb, what=what)
    if breaker:
        return _("{by} breaks {name}'s prosthesis, {what}").format(by=breaker.name, name=event.name, what=what)
    return _(_CHANGES[event.change]).format(name=event.name, what=what)
