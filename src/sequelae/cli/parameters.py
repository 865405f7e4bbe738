"""Arguments and options that several commands take. Values stay text: the actions check them."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Annotated, TypeVar

from sequelae import library
from sequelae.campaign import Campaign
from sequelae.cli.call import Invocation
from sequelae.cli.registry import Completer, GameOptions, Parameter
from sequelae.errors import Refused
from sequelae.i18n import N_
from sequelae.rules.fields import Field
from sequelae.rules.game import Game

Offer = TypeVar("Offer")

METAVARS = {"number": "N", "text": "TEXT", "choice": "CHOICE", "choices": "CHOICE,...", "numbers": "A/B/C"}
"""The word that stands for a value in the help, by the kind of its field."""


def among(words: Iterable[str]) -> Completer:
    """Return a completer that offers a fixed list of words."""
    return lambda _campaign: words


def campaign_names(_campaign: str) -> list[str]:
    """Offer the names of the campaigns in the user's folder."""
    return [path.stem for path in library.campaign_paths()]


def from_campaign(words: Callable[[Campaign], Iterable[Offer]]) -> Callable[[str], list[Offer]]:
    """Return a completer that reads from the campaign that the command line names, or offers nothing if it cannot."""

    def complete(campaign: str) -> list[Offer]:
        try:
            with Invocation((), campaign) as invocation:
                return list(words(invocation.open()))
        except (Refused, OSError):
            return []

    return complete


character_names = from_campaign(lambda campaign: (character.name for character in campaign.views.table().characters))


def argument(metavar: str, help: str, complete: Completer | None = None) -> Parameter:
    """Declare an argument. In a hand-written command, it goes in `Annotated`, as options and flags do."""
    return Parameter("argument", help, metavar=metavar, completer=complete)


def option(name: str, metavar: str, help: str, complete: Completer | None = None) -> Parameter:
    """Declare an option that takes a value."""
    return Parameter("option", help, spellings=(name,), metavar=metavar, completer=complete)


def flag(name: str, help: str) -> Parameter:
    """Declare an option that takes no value."""
    return Parameter("flag", help, spellings=(name,))


def character_option(name: str, help: str) -> Parameter:
    """Declare an option that names one of the campaign's characters."""
    return option(name, "NAME", help, character_names)


Text = str | None
Words = list[str] | None

_NAME = argument("NAME", N_("A character, whatever the case or accents."), character_names)
Name = Annotated[str, _NAME]
OptionalName = Annotated[Text, _NAME]
Names = Annotated[list[str], _NAME]
Attacker = Annotated[Text, character_option("--by", N_("The attacker, whose sheet and weapons count."))]
WeaponName = Annotated[
    Text, option("--weapon", "WEAPON", N_("The attacker's, or from the catalogue. Options override its figures."))
]
GmCopy = Annotated[bool, flag("--gm", N_("The GM's copy, with every secret."))]
PlayersCopy = Annotated[bool, flag("--players", N_("The players' copy, with no secret. It is the default."))]

_LOCATION = option(
    "--location",
    "L",
    N_("A location of the body, like head or left-arm."),
    from_campaign(lambda campaign: campaign.game.anatomy.locations),
)
Location = Annotated[Text, _LOCATION]
_TYPE = option(
    "--type", "T", N_("One of the game's damage types."), from_campaign(lambda campaign: campaign.game.harm.types)
)
DamageType = Annotated[Text, _TYPE]
Source = Annotated[
    Text,
    option(
        "--source",
        "S",
        N_("What dealt it, if no weapon, like claws."),
        from_campaign(lambda campaign: campaign.game.harm.sources),
    ),
]
Description = Annotated[Text, option("--description", "TEXT", N_("What it looks like, in your words."))]
Modifier = Annotated[Text, option("--modifier", "N", N_("The GM's modifier, like -10."))]

WEAPON: GameOptions = attrgetter("harm.weapon_fields")


def hit_options(game: type[Game]) -> Iterable[Field]:
    return (*game.harm.weapon_fields, *game.harm.attack_fields)
