"""Armour and weapons, on a character or in the catalogue."""

from typing import Annotated

from sequelae.campaign import PieceView, WeaponView, actions, only_match, sheet_json
from sequelae.campaign.actions import Gear, exact_gear_matches, partial_gear_matches
from sequelae.cli.call import Call, assignments, refuse_together
from sequelae.cli.output.reply import Line, Reply, columns, section
from sequelae.cli.parameters import WEAPON, Name, Text, among, argument, character_option, flag, option
from sequelae.cli.registry import Topic
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.fields import ChoiceField
from sequelae.rules.vocabulary import ORIGINS
from sequelae.text import shortened

topic = Topic(actions.Topic.GEAR.value)

_KIND = ChoiceField("kind", "--kind", choices={"armour": "armour", "weapon": "weapon"})

Piece = Annotated[str, argument("PIECE", N_("The name of the piece of armour."))]
Weapon = Annotated[str, argument("WEAPON", N_("The name of the weapon."))]
Item = Annotated[str, argument("ITEM", N_("A piece of armour or a weapon."))]
Covers = Annotated[
    Text, option("--covers", "L,...", N_("In a game where it matters: locations, or arms, legs or all."))
]
Protection = Annotated[
    Text, option("--protection", "A/B/C", N_("A number for each of the game's armour columns, like 2/5/1."))
]
Against = Annotated[
    Text, option("--against", "T=N,...", N_("In a game that has it, other protection, like fire=2,cold=3."))
]
Model = Annotated[Text, character_option("--from", N_("Copy the one that this character has."))]
Kind = Annotated[Text, option("--kind", "KIND", N_("armour or weapon, if both have that name."), among(_KIND.choices))]
Price = Annotated[Text, option("--price", "N", actions.PRICE.help)]
Changes = Annotated[
    list[str], argument("KEY=VALUE", N_("name, or any option that made it, like protection=2/5/1 or damage=6."))
]


def _add_armour(
    call: Call, owner: Text, piece: str, covers: Text, protection: Text, against: Text, model: Text, price: Text = None
) -> Reply:
    if covers is None and protection is None and against is None:
        return _copy(call, "armour", model, piece, owner, "--covers, --protection", price)
    if model is not None:
        raise refuse_together("--from", "--covers, --protection, --against")
    return call.perform(actions.AddArmour(owner, piece, covers or "", protection or "", against or "", price=price))


def _add_weapon(call: Call, owner: Text, weapon: str, model: Text, price: Text = None) -> Reply:
    if call.options.keys() <= {"ammo"}:
        return _copy(call, "weapons", model, weapon, owner, "--damage…", price)
    if model is not None:
        raise refuse_together("--from", f"--{shortened(next(iter(call.options)))}")
    return call.perform(actions.AddWeapon(owner, weapon, call.options, price=price))


def _copy(call: Call, gear: Gear, model: Text, item: str, owner: Text, figures: str, price: Text) -> Reply:
    """Copy an item. If the catalogue has none of that name, the refusal says which options would make one."""
    try:
        ammo = str(call.options.get("ammo", ""))
        return call.perform(actions.CopyGear(gear, model, item, owner, ammo=ammo, price=price))
    except Refused as refusal:
        if refusal.field != "item" or model is not None:
            raise
        hint = _("To make a new one, give its figures: {options}").format(options=figures)
        raise Refused(f"{refusal} {hint}", field="item") from refusal


def _gear_of(call: Call, owner: Text, item: str, kind: Text) -> Gear:
    """Return whether the item that a name means is armour or a weapon."""

    if chosen := _KIND.parse(kind):
        return "armour" if chosen == "armour" else "weapons"
    shelf = call.campaign.views.catalogue() if owner is None else call.campaign.views.character(owner)
    things: list[PieceView | WeaponView] = [*shelf.armour, *shelf.weapons]
    own = [thing for thing in things if thing.origin is None]
    game = call.campaign.game
    matches = exact_gear_matches(game, item, own) or partial_gear_matches(game, item, own)
    pieces = [thing for thing in matches if thing in shelf.armour]
    if pieces and len(pieces) < len(matches):
        message = _("“{name}” could be armour or a weapon: add --kind armour or --kind weapon.")
        raise Refused(message.format(name=shortened(item)), field="kind")
    if not matches and owner is None and exact_gear_matches(game, item, things):
        raise Refused(_("The starter set does not change: copy that entry to the catalogue first."), field="item")
    if not matches:
        only_match(item, matches, own, _("There is no armour or weapon called “{name}”."), "item")
    return "armour" if pieces else "weapons"


def _edit(call: Call, owner: Text, item: str, values: list[str], kind: Text) -> Reply:
    edit = actions.EditArmour if _gear_of(call, owner, item, kind) == "armour" else actions.EditWeapon
    return call.perform(edit(owner, item, assignments(values)))


@topic.command("armour", N_("Put on a new piece of armour. With no figures, it comes from the catalogue."))
def armour(
    call: Call,
    name: Name,
    piece: Piece,
    covers: Covers = None,
    protection: Protection = None,
    against: Against = None,
    model: Model = None,
    price: Price = None,
) -> Reply:
    return _add_armour(call, name, piece, covers, protection, against, model, price)


@topic.command("weapon", N_("Give a character a weapon. With no figures, it comes from the catalogue."), WEAPON)
def weapon(call: Call, name: Name, weapon: Weapon, model: Model = None, price: Price = None) -> Reply:
    return _add_weapon(call, name, weapon, model, price)


@topic.command("wear", N_("Put a piece of armour back on, or take it off."))
def wear(
    call: Call, name: Name, piece: Piece, off: Annotated[bool, flag("--off", N_("Take it off, and keep it."))] = False
) -> Reply:
    return call.perform(actions.EditArmour.wearing(name, piece, worn=not off))


gear = topic.group("gear", N_("Edit, remove, damage or repair a character's armour and weapons."))


@gear.command("edit", N_("Change a piece of armour or a weapon."))
def edit_gear(call: Call, name: Name, item: Item, values: Changes, kind: Kind = None) -> Reply:
    return _edit(call, name, item, values, kind)


@gear.command("remove", N_("Remove a piece of armour or a weapon."))
def remove_gear(call: Call, name: Name, item: Item, kind: Kind = None) -> Reply:
    return call.perform(actions.RemoveGear(_gear_of(call, name, item, kind), name, item))


catalogue = topic.group("catalogue", N_("List or change the campaign's catalogue."))


def _shelf(things: list[PieceView] | list[WeaponView]) -> list[Line]:
    labels = {None: "", "house": _("ours"), "printed": _(ORIGINS["printed"]), "file": _(ORIGINS["file"])}
    return columns((thing.name, labels[thing.origin], thing.summary) for thing in things)


@catalogue.command("list", N_("List the campaign's own entries, then the starter set."), rolls=False)
def list_catalogue(call: Call) -> Reply:
    shelves = call.campaign.views.catalogue()
    value = sheet_json.catalogue(shelves)
    lines = [
        Line(_("“ours” marks Sequelae's starter set, whose figures are not the game's own.")),
        *section(_("Armour"), _shelf(shelves.armour)),
        *section(_("Weapons"), _shelf(shelves.weapons)),
    ]
    return Reply(value, lines)


@catalogue.command("armour", N_("Add a piece of armour. With no figures, it is a copy from the starter set."))
def catalogue_armour(
    call: Call,
    piece: Piece,
    covers: Covers = None,
    protection: Protection = None,
    against: Against = None,
    model: Model = None,
) -> Reply:
    return _add_armour(call, None, piece, covers, protection, against, model)


@catalogue.command("weapon", N_("Add a weapon. With no figures, it is a copy from the starter set."), WEAPON)
def catalogue_weapon(call: Call, weapon: Weapon, model: Model = None) -> Reply:
    return _add_weapon(call, None, weapon, model)


@catalogue.command("edit", N_("Change a piece of armour or a weapon."))
def edit_catalogue(call: Call, item: Item, values: Changes, kind: Kind = None) -> Reply:
    return _edit(call, None, item, values, kind)


@catalogue.command("remove", N_("Remove a piece of armour or a weapon."))
def remove_from_catalogue(call: Call, item: Item, kind: Kind = None) -> Reply:
    return call.perform(actions.RemoveGear(_gear_of(call, None, item, kind), None, item))
