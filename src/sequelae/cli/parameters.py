"""Arguments and options that several commands take. Values stay text: the actions check them."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any

import typer

from sequelae import library
from sequelae.cli.call import Invocation
from sequelae.errors import Refused
from sequelae.i18n import LANGUAGES, N_
from sequelae.rules.vocabulary import DAMAGE_TYPES, LOCATIONS, PURPOSES, SOURCES

Completer = Callable[..., list[str]]


def among(words: Iterable[str]) -> Completer:
    return lambda: list(words)


def _campaigns() -> list[str]:
    return [path.stem for path in library.campaign_paths()]


def _characters(context: typer.Context) -> list[str]:
    name = context.params.get("campaign") or (context.parent and context.parent.params.get("campaign"))
    try:
        with Invocation((), name or "") as invocation:
            return [character.name for character in invocation.open().views.table().characters]
    except (Refused, OSError):
        return []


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
    str, argument("CAMPAIGN", N_("A campaign file, or the name of one in your campaign folder."), _campaigns)
]
Json = Annotated[bool, flag("--json", N_("Print one JSON value, on one line."))]
Language = Annotated[Text, option("--lang", "en|fr", N_("The language; by default the locale's."), among(LANGUAGES))]
Rolls = Annotated[
    Words,
    option(
        "--roll",
        "PURPOSE=V[,V...]",
        N_("Dice rolled at the table, like damage=6,2. Repeatable. The app rolls the rest."),
        among(f"{purpose}=" for purpose in PURPOSES),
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

_LOCATION = option("--location", "L", N_("head, trunk, right-arm, left-arm, right-leg or left-leg."), among(LOCATIONS))
Location = Annotated[Text, _LOCATION]
RequiredLocation = Annotated[str, _LOCATION]
_TYPE = option("--type", "T", N_("slashing, piercing, blunt, fire, acid, cold or electric."), among(DAMAGE_TYPES))
DamageType = Annotated[Text, _TYPE]
RequiredDamageType = Annotated[str, _TYPE]
Source = Annotated[Text, option("--source", "S", N_("claws, bite, horns or tail."), among(SOURCES))]
Description = Annotated[Text, option("--description", "TEXT", N_("What it looks like, in your words."))]
Modifier = Annotated[Text, option("--modifier", "N", N_("The GM's modifier, like -10."))]

GameOptions = dict[str, Any]
"""Options by the key of the game's field. Each game refuses those that are not its own."""


def _value(name: str, metavar: str, help: str) -> Any:
    return Annotated[Text, option(name, metavar, help)]


def _switch(name: str, help: str) -> Any:
    return Annotated[bool, flag(name, help)]


WEAPON: GameOptions = {
    "damage": _value("--damage", "N", N_("The weapon's damage; in fer-et-verbe, the raw damage.")),
    "type": DamageType,
    "source": Source,
    "with": _value(
        "--with", "ATTACK", N_("silicium: firearm, beam, phosphorus, bow, grenade, melee, thrown or unarmed.")
    ),
    "stun": _switch("--stun", N_("silicium: stunning damage.")),
    "fixed": _value("--fixed", "N", N_("fer-et-verbe: the weapon's fixed part.")),
    "variable": _value("--variable", "N", N_("fer-et-verbe: its part for each point of margin.")),
    "unarmed": _switch("--unarmed", N_("fer-et-verbe: bare hands, against which protection counts double.")),
}
ATTACK: GameOptions = {
    "skill": _value("--skill", "N", N_("silicium: the chance that the attack had, to confirm a 6.")),
    "double": _switch("--double", N_("silicium: aiming doubles the damage die.")),
    "burst": _switch("--burst", N_("silicium: a burst.")),
    "margin": _value("--margin", "N", N_("fer-et-verbe: the attack's margin.")),
    "blow": _value("--blow", "B", N_("fer-et-verbe: normal, powerful or weak.")),
    "charge": _value("--charge", "N", N_("fer-et-verbe: what a charge adds, 10 or 20.")),
    "power": _value("--power", "N", N_("fer-et-verbe: the attacker's power, if not from a sheet.")),
    "sever": _switch("--sever", N_("fer-et-verbe: a critical slashing wound severs the limb.")),
}
CARE: GameOptions = {
    "skill": _value("--skill", "N", N_("The helper's skill, if not from a sheet.")),
    "hygiene": _value("--hygiene", "H", N_("silicium: extreme, bad, average, good or excellent.")),
    "equipment": _value("--equipment", "E", N_("silicium: none, kit, light, hospital or clinic.")),
    "modifier": Modifier,
}
AID: GameOptions = CARE | {"medikit": _value("--medikit", "N", N_("silicium: a medikit's level, in place of a skill."))}
SURGERY: GameOptions = {
    "gravity": _value("--gravity", "N", N_("silicium: the operation's gravity, 1 to 10.")),
    **CARE,
    "alone": _switch("--alone", N_("silicium: no assistants.")),
}
WOUND: GameOptions = {
    "gravity": _value("--gravity", "N", N_("silicium: its gravity, 1 to 10.")),
    "worst_gravity": _value("--worst-gravity", "N", N_("silicium: the highest gravity that it has had.")),
    "grade": _value("--grade", "G", N_("fer-et-verbe: light, serious, severe or critical.")),
}
