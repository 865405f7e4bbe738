"""Arguments and options that several commands take. Values stay text: the actions check them."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sequelae import library
from sequelae.cli.call import Invocation
from sequelae.errors import Refused
from sequelae.i18n import LANGUAGES, N_
from sequelae.rules.fields import Field
from sequelae.rules.vocabulary import CORE_PURPOSES

if TYPE_CHECKING:
    from sequelae.campaign import Campaign

Completer = Callable[..., list[str]]


def among(words: Iterable[str]) -> Completer:
    return lambda: list(words)


def campaign_names() -> list[str]:
    return [path.stem for path in library.campaign_paths()]


def from_campaign(words: Callable[["Campaign"], Iterable[str]]) -> Completer:
    """Completes with what the campaign that the command line names has."""

    def complete(context: typer.Context) -> list[str]:
        name = context.params.get("campaign") or (context.parent and context.parent.params.get("campaign"))
        name = name or next(iter(context.args), "")  # Arguments stay unread while an option waits for its value.
        try:
            with Invocation((), name or "") as invocation:
                return list(words(invocation.open()))
        except (Refused, OSError):
            return []

    return complete


_characters = from_campaign(lambda campaign: (character.name for character in campaign.views.table().characters))


def argument(metavar: str, help: str, complete: Completer | None = None) -> Any:
    return typer.Argument(metavar=metavar, help=help, autocompletion=complete)


def option(name: str, metavar: str, help: str, complete: Completer | None = None) -> Any:
    return typer.Option(name, metavar=metavar, help=help, autocompletion=complete)


def flag(name: str, help: str) -> Any:
    return typer.Option(name, help=help)


def character_option(name: str, help: str) -> Any:
    return option(name, "NAME", help, _characters)


Text = str | None
Words = list[str] | None

CampaignName = Annotated[
    str, argument("CAMPAIGN", N_("A campaign file, or the name of one in your campaign folder."), campaign_names)
]
Json = Annotated[bool, flag("--json", N_("Print one JSON value, on one line."))]
Language = Annotated[Text, option("--lang", "en|fr", N_("The language; by default the locale's."), among(LANGUAGES))]
Rolls = Annotated[
    Words,
    option(
        "--roll",
        "PURPOSE=V[,V...]",
        N_("Dice rolled at the table, like damage=6,2. Repeatable. The app rolls the rest."),
        from_campaign(lambda campaign: (f"{purpose}=" for purpose in {**CORE_PURPOSES, **campaign.game.purposes})),
    ),
]
MoreOptions = Annotated[Words, option("--set", "KEY=VALUE", N_("Any other option of the campaign's game. Repeatable."))]

_NAME = argument("NAME", N_("A character, whatever the case or accents."), _characters)
Name = Annotated[str, _NAME]
OptionalName = Annotated[Text, _NAME]
Names = Annotated[list[str], _NAME]
Helper = Annotated[Text, character_option("--by", N_("Who helps: their skill and their own penalty count."))]
Attacker = Annotated[Text, character_option("--by", N_("The attacker, whose sheet and weapons count."))]
WeaponName = Annotated[
    Text, option("--weapon", "WEAPON", N_("The attacker's, or from the catalogue. Options override its figures."))
]
Through = Annotated[bool, flag("--through", N_("Do not stop before a danger of death."))]
GmCopy = Annotated[bool, flag("--gm", N_("The GM's copy, with every secret."))]
PlayersCopy = Annotated[bool, flag("--players", N_("The players' copy, with no secret. It is the default."))]

_LOCATION = option(
    "--location",
    "L",
    N_("A location of the body, like head or left-arm."),
    from_campaign(lambda campaign: campaign.game.locations),
)
Location = Annotated[Text, _LOCATION]
RequiredLocation = Annotated[str, _LOCATION]
_TYPE = option(
    "--type", "T", N_("One of the game's damage types."), from_campaign(lambda campaign: campaign.game.damage_types)
)
DamageType = Annotated[Text, _TYPE]
Source = Annotated[
    Text,
    option(
        "--source",
        "S",
        N_("What dealt it, if no weapon, like claws."),
        from_campaign(lambda campaign: campaign.game.sources),
    ),
]
Description = Annotated[Text, option("--description", "TEXT", N_("What it looks like, in your words."))]
Modifier = Annotated[Text, option("--modifier", "N", N_("The GM's modifier, like -10."))]

GameOptions = Callable[[Any], Iterable[Field]]
"""Picks a command's fields out of a game's class. Each game refuses those that are not its own."""

WEAPON: GameOptions = attrgetter("weapon_fields")
AID: GameOptions = attrgetter("aid_fields")
CARE: GameOptions = attrgetter("care_fields")
SURGERY: GameOptions = attrgetter("surgery_fields")


def hit_options(game: Any) -> Iterable[Field]:
    return (*game.weapon_fields, *game.attack_fields)


def attack_options(game: Any) -> Iterable[Field]:
    return (*game.combat.all_fields(game),) if game.combat else ()
