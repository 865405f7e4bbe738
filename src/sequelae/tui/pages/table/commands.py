"""The Table's own commands, and those that its footer offers at each moment."""

from collections.abc import Awaitable, Callable, Collection
from functools import partial

from sequelae.campaign import TableView, needs_aid
from sequelae.campaign.actions import Effort, Expose, Fall
from sequelae.i18n import N_, _
from sequelae.tui import flows, suiting
from sequelae.tui.commands import ROUTINE, Command
from sequelae.tui.controller import Controller
from sequelae.tui.flows import hazards, looting, turns
from sequelae.tui.flows.declared import palette_command
from sequelae.tui.page import Page
from sequelae.tui.pages.armour.catalogue import CatalogueDialog
from sequelae.tui.pages.table.card import ARITHMETIC
from sequelae.tui.widgets.base_app import current_app


def _flow(flow: Callable[[Controller], Awaitable[object]]) -> Callable[[Page], Awaitable[object]]:
    return lambda page: flow(page.controller)


async def _show_catalogue(controller: Controller) -> None:
    await CatalogueDialog(controller, "weapons").ask()


def _can_loot(page: Page) -> bool:
    """Say whether to offer looting. The fallen are folded away, so the cursor need not be on one."""
    return any(body.suggested or body.id == page.controller.selected_id for body in looting.bodies(page.controller))


def _can_hold(page: Page) -> bool:
    return suiting.can_fight(page) and len(page.controller.names()) > 1


def _suffers(page: Page, kinds: Collection[str]) -> bool:
    selected = page.controller.selected
    return selected is not None and any(harm.kind in kinds for harm in selected.ongoing)


def _is_burning(page: Page) -> bool:
    return _suffers(page, [key for key, kind in page.controller.game.exposures.types.items() if kind.spreads])


RELEASE = Command(
    "table.release",
    "x",
    N_("Release"),
    N_("End an exposure: put out, wash, warm up or break free"),
    _flow(hazards.release),
    who="player",
    needs="exposures",
    footer=ROUTINE.start,
    about="character",
    suits=suiting.can_release,
    finds_target=True,
    words=N_("extinguish, put out, let go"),
)
FIGHT = Command(
    "table.fight",
    "b",
    N_("Fight"),
    N_("Start a fight, or end it and retire the NPCs who are out or dead"),
    _flow(turns.start_or_end_fight),
    needs="turns",
    words=N_("initiative, combat, start combat, end combat, battle"),
)
CATALOGUE = Command(
    "table.catalogue",
    "l",
    N_("Catalogue"),
    N_("Browse and edit the catalogue, or give them something from it"),
    _flow(_show_catalogue),
    about="character",
    suits=suiting.is_anyone,
    words=N_("catalog, gear list, equipment, prices"),
)
TABLE_COMMANDS: tuple[Command[Page], ...] = (
    Command(
        "table.out",
        "o",
        N_("Out"),
        N_("Mark an NPC out, which stops their checks, or bring them back"),
        _flow(turns.toggle_out),
        about="character",
        suits=suiting.selected_who(lambda character: character.npc and character.status != "dead"),
        words=N_("defeated, knock out, eliminate"),
    ),
    Command(
        "table.out-reason",
        "",
        N_("Flees or surrenders"),
        N_("Mark an NPC out, and say why for the chronicle"),
        _flow(turns.mark_out_with_reason),
        about="character",
        suits=suiting.selected_who(lambda character: character.npc and character.able),
        words=N_("flee, run away, surrender, retreat"),
    ),
    FIGHT,
    Command(
        "table.sooner",
        "",
        N_("Act sooner"),
        N_("Move them up in the order of turns"),
        _flow(partial(turns.move, places=-1)),
        needs="turns",
        about="character",
        suits=suiting.is_in_turn_order,
        words=N_("move up, reorder, initiative order"),
    ),
    Command(
        "table.later",
        "",
        N_("Act later"),
        N_("Move them down in the order of turns"),
        _flow(partial(turns.move, places=1)),
        needs="turns",
        about="character",
        suits=suiting.is_in_turn_order,
        words=N_("delay, move down, initiative order"),
    ),
    Command(
        "table.away",
        "",
        N_("Away"),
        N_("Send them off the scene, or bring them back on"),
        _flow(turns.toggle_away),
        about="character",
        suits=suiting.is_active,
        words=N_("absent, off scene, split the party"),
    ),
    Command(
        "table.edit",
        "e",
        N_("Edit"),
        N_("Edit their sheet"),
        lambda page: flows.roster.CharacterForm(page.controller, page.controller.subject()).ask(),
        about="character",
        suits=suiting.is_anyone,
        words=N_("rename, edit character, change stats, modify"),
    ),
    CATALOGUE,
    Command(
        "table.copies",
        "",
        N_("Copies"),
        N_("Add numbered copies of an NPC"),
        lambda page: flows.roster.add_copies(page.controller),
        about="character",
        suits=suiting.selected_who(lambda character: character.npc),
        words=N_("duplicate, clone"),
    ),
    Command(
        "table.loot",
        "",
        N_("Loot"),
        N_("Take what a fallen character carries, or some of it"),
        _flow(looting.loot),
        footer=ROUTINE.start,
        about="character",
        suits=_can_loot,
        finds_target=True,
        words=N_("search the body, plunder, corpse, steal, spoils"),
    ),
    palette_command(Expose),
    Command(
        "table.hold",
        "",
        N_("Hold"),
        N_("Grip or strangle someone"),
        _flow(hazards.hold),
        needs="holds",
        who="player",
        about="character",
        suits=_can_hold,
        words=N_("grapple, grab, choke, wrestle"),
    ),
    RELEASE,
    Command(
        "table.break-free",
        "",
        N_("Break free"),
        N_("Roll a test to break a hold"),
        _flow(hazards.break_free),
        needs="holds",
        about="character",
        suits=lambda page: _suffers(page, page.controller.game.holds.types),
        words=N_("escape, struggle"),
    ),
    Command(
        "table.spread",
        "",
        N_("Spread fire"),
        N_("Spread a fire to another location"),
        _flow(hazards.spread),
        in_game=lambda game: any(kind.spreads for kind in game.exposures.types.values()),
        about="character",
        suits=_is_burning,
        words=N_("flames, blaze"),
    ),
    palette_command(Fall),
    palette_command(Effort),
    ARITHMETIC,
)


def offers(table: TableView, *, after_death: bool, can_loot: bool) -> dict[str, str]:
    """Return the commands for the footer, as `Page.offers` does.

    `after_death` is true if a player character has just died, and `can_loot` if a fallen foe carries something.
    """
    if not table.characters:
        return {"add": "", "add-foe": "", "encounters": "", "bestiary": "", "undo": ""}
    here = [character for character in table.characters if not character.away]
    party = [character for character in table.characters if character.active and character.side != "foe"]
    foes = [character for character in here if character.side == "foe"]
    wanted = {"add": _("Replacement")} if after_death else {}
    aid = {"aid": ""} if any(map(needs_aid, party)) else {}
    loot = {"table.loot": ""} if can_loot else {}
    if table.round:
        ending = {"table.fight": _("End the fight")}
        wanted |= ending | loot if foes and all(foe.beaten for foe in foes) else {}
        wanted |= {"attack": "", "turn": "", **aid, "undo": "", **loot, "table.out": ""}
        wanted |= {"reveal": "", "reveal-all": ""} if any(character.hidden for character in here) else {}
        return wanted | {"condition": "", "hit": "", "round": "", **ending, "add-foe": "", "void": ""}
    wanted |= aid | loot | ({"next": ""} if any(member.treatment_ends_in is not None for member in party) else {})
    if table.session is None or table.session.ended_at is not None:
        wanted["session"] = _("Start a game session")
    hurt = any(member.is_hurt or any(wound.state == "stable" for wound in member.wounds) for member in party)
    healing = {"care": "", "downtime": ""} if hurt else {}
    game = current_app().game
    if hurt and game and not game.wounds.has_course:  # Time heals nothing, so the planner would not help.
        healing = {"aid": _("Treat"), **{f"do.{action.key}": "" for action in game.actions if action.for_the_party}}
    starting = {"table.fight": _("Start a fight"), "encounters": ""} if FIGHT.is_in_game else {"hit": ""}
    wanted |= starting | healing if foes else healing | starting
    later = {"add": "", "wait": "", "undo": "", "hit": "", "session": _("End the game session"), "add-foe": ""}
    return wanted | {key: label for key, label in later.items() if key not in wanted}
