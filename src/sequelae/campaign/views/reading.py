"""The read side of a campaign. Everything that a front end shows comes through here."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from functools import cached_property
from itertools import chain
from typing import Literal, cast

from pydantic import JsonValue
from sqlalchemy import Connection

from sequelae.campaign.access import rights, secrecy
from sequelae.campaign.access.viewer import GM, PLAYERS, Viewer
from sequelae.campaign.actions import Amputate, Attack, GiveAid, Hit, Operate, RollTest
from sequelae.campaign.actions.base import load_action
from sequelae.campaign.actions.gear_lookup import as_wielded, starter_armour, starter_weapons
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.journal.archive import ArchiveViews
from sequelae.campaign.journal.wound_stories import WoundStoryViews
from sequelae.campaign.names import Ref, matches
from sequelae.campaign.views.past import Past
from sequelae.campaign.views.sheet_building import character_view, piece_view, weapon_view
from sequelae.campaign.views.sheets import CharacterView, PieceView, WeaponView
from sequelae.errors import Refused
from sequelae.i18n import _, language
from sequelae.rules import turns
from sequelae.rules.calendar import Calendar
from sequelae.rules.fields import Values
from sequelae.rules.game import Game
from sequelae.rules.raw_tables import leaves, merged
from sequelae.rules.rule_uses import is_used
from sequelae.rules.state import Character, Slot
from sequelae.rules.timers import next_due
from sequelae.rules.wording.descriptions import members_text
from sequelae.rules.wording.phrases import sum_text
from sequelae.rules.world import GameSession, World
from sequelae.store import journal
from sequelae.text import fold
from sequelae.value import Value, replace

_REMEMBERED_HITS = 200
_REMEMBERED_AID = 20


class TurnView(Value, kw_only=True):
    """One of a character's turns in a round."""

    character: int
    action: int
    """Which of the character's actions in the round this is, counted from 0."""
    initiative: int | None
    """The initiative of this turn. None in a game without initiative, before it is rolled, and where it is secret."""
    state: Literal["done", "now", "to come", "skipped"]


class TableView(Value, kw_only=True):
    """The GM's table: the clock, the characters in play and the order of their turns."""

    title: str
    clock: int
    calendar: Calendar
    """The date of the first day, if the campaign has one."""
    session: GameSession | None
    """The last game session to have started. If it has ended, the campaign is in downtime."""
    round: int | None
    """The number of the round, or None outside a fight."""
    next_due_in: int | None
    characters: list[CharacterView]
    """Everyone but the retired, in the order in which they were added."""
    turns: list[TurnView]
    """Every turn of the round, in order. Outside a fight, each turn is marked either as to come or as skipped."""

    @property
    def turn(self) -> TurnView | None:
        return next((turn for turn in self.turns if turn.state == "now"), None)

    @property
    def actor(self) -> CharacterView | None:
        return self.character(self.turn.character) if self.turn else None

    @property
    def acting_order(self) -> list[CharacterView]:
        by_id = {character.id: character for character in self.characters}
        return [by_id[key] for key in dict.fromkeys(turn.character for turn in self.turns) if key in by_id]

    def character(self, character_id: int | None) -> CharacterView | None:
        return next((character for character in self.characters if character.id == character_id), None)


class Catalogue(Value):
    """The gear catalogue: the campaign's own items, then the game's starter set. Only starter items have an origin."""

    armour: list[PieceView]
    weapons: list[WeaponView]


class EncounterView(Value):
    id: int
    name: str
    members: list[tuple[int, str, int]]
    """The id and the name of each template, and the number of copies."""

    @property
    def summary(self) -> str:
        return members_text(member[1:] for member in self.members)


class RuleValue(Value):
    key: str
    value: JsonValue
    origin: str


class Step(Value):
    """An action on the undo stack."""

    id: int
    kind: str
    author: str
    summary: str
    has_rolls: bool


def sheet_for(viewer: Viewer, game: Game, world: World, character: Character) -> CharacterView:
    """Return the view of a character, without what the viewer may not know."""
    if viewer.gm:
        return character_view(game, world, character)
    known = secrecy.without_hidden_payer(world, secrecy.without_npc_skill(world, character))
    view = character_view(game, world, known)
    if viewer.owns(character):
        return view
    return secrecy.npc_in_words(view) if character.npc else secrecy.party_member(view)


def _turns(viewer: Viewer, game: Game, world: World) -> list[TurnView]:
    """Return the turns of the round. Players are given the order, and no initiative but those that the party rolled."""
    slots = turns.order(game, world)
    to_come = turns.to_come(game, world)
    initiatives = {character.id: game.turns.initiatives(character) for character in world.on_table}
    shown = viewer.gm and any(map(any, initiatives.values()))
    rolled = {character.id: character for character in world.on_table if character.initiative is not None}
    left = set(slots if world.fight_started_at is None else to_come)

    def initiative(key: int, action: int) -> int | None:
        is_shown = key in rolled and (viewer.gm or not rolled[key].npc) if rolled else shown
        return initiatives[key][action] if is_shown else None

    def state(slot: Slot) -> Literal["done", "now", "to come", "skipped"]:
        if [slot] == to_come[:1]:
            return "now"
        if not turns.can_act(world.characters[slot[0]]) or turns.is_lost(world, slot):
            return "skipped"
        return "to come" if slot in left else "done"

    return [TurnView(character=key, action=n, initiative=initiative(key, n), state=state((key, n))) for key, n in slots]


KeptSheets = dict[int, tuple[object, CharacterView]]
"""A cache of each character's last view, with the data that it was built from. Most actions change few views."""


def _sheets(viewer: Viewer, game: Game, world: World, kept: KeptSheets) -> Iterator[CharacterView]:
    """Yield the view of everyone on the table, building again only those that have changed."""
    treated = [other for other in world.characters.values() if other.treatment]
    for character in world.on_table:
        patients = [other.id for other in treated if other.treatment and other.treatment.helper == character.id]
        ids = character.id, character.care.helper, character.treatment and character.treatment.helper, *patients
        around = {other.id: other for key in ids if (other := world.characters.get(key or 0))}
        facts = viewer, game, language(), world.clock, world.fight_started_at, repr(around)
        if (last := kept.get(character.id)) is None or last[0] != facts:
            their_world = World(
                title=world.title, clock=world.clock, fight_started_at=world.fight_started_at, characters=around
            )
            last = kept[character.id] = facts, sheet_for(viewer, game, their_world, character)
        yield last[1]


def table_view(
    viewer: Viewer, game: Game, world: World, *, healed: bool = True, kept: KeptSheets | None = None
) -> TableView:
    present = world.on_table
    sheets = list(_sheets(viewer, game, world, {} if kept is None else kept))
    if not healed:
        sheets = [
            replace(sheet, wounds=[wound for wound in sheet.wounds if wound.state != "healed"]) for sheet in sheets
        ]
    moments = [at for character in present if (at := next_due(game, character, world.clock)) is not None]
    return TableView(
        title=world.title,
        clock=world.clock,
        calendar=game.calendar,
        session=world.sessions[-1] if world.sessions else None,
        round=turns.round_number(game, world),
        turns=_turns(viewer, game, world),
        next_due_in=min(moments) - world.clock if moments and viewer.gm else None,
        characters=sheets,
    )


def aid_place_in(context: CampaignContext) -> Values:
    """Return the choices, such as equipment, of the last first aid that a player character gave or received.

    Those choices usually hold for the next attempt, unlike a typed skill or a modifier.
    """
    keys = [item.key for item in context.game.aid.fields if item.kind == "choice"]
    for action in journal.recent_actions(context.loader.connection, GiveAid.kind, _REMEMBERED_AID) if keys else ():
        aid = cast(GiveAid, load_action(action.kind, action.request))
        named = (matches(ref, context.world.on_table) for ref in (aid.character, aid.by) if ref is not None)
        if not all(character.npc for character in chain(*named)):
            options = context.options(lambda game: game.aid.fields, aid.options)
            return {key: options[key] for key in keys if key in options}
    return {}


def step_of(action: journal.RecordedAction, events: list[journal.Recorded], game: Game) -> Step:
    has_rolls = any(recorded.event.rolls for recorded in events)
    return Step(action.id, action.kind, action.author, events[0].event.describe(game).text, has_rolls)


class Views(ArchiveViews, WoundStoryViews):
    """Everything that one viewer may read of a campaign."""

    @cached_property
    def _kept(self) -> KeptSheets:
        return {}

    def for_players(self) -> "Views":
        """Return views of the same campaign without its secrets."""
        return Views(self._storage, PLAYERS) if self.viewer.gm else self

    def now(self) -> AbstractContextManager[CampaignContext]:
        """Open the present state for reading. Front ends must not call this: the state holds NPCs' numbers."""
        return self._storage.look(self.viewer)

    def game(self) -> Game:
        """Return the game, with the campaign's house rules."""
        with self.now() as context:
            return context.game

    def _past(self, connection: Connection, session: int) -> Past:
        return Past(connection, session, self.viewer, self._storage.game.wound_type)

    def table(self, session: int | None = None, *, healed: bool = True) -> TableView:
        """Return the table as it is now, or as it was at the end of a game session.

        Passing `healed=False` leaves out healed wounds, which is faster.
        """
        if session is not None:
            with self._storage.file.reading() as connection:
                world = self._past(connection, session).table()
            return table_view(self.viewer, self._storage.game_with(world.overrides), world, healed=healed)
        with self.now() as context:
            for character in context.world.on_table if healed else ():
                context.loader.wounds(character)
            table = table_view(self.viewer, context.game, context.world, healed=healed, kept=self._kept)
            if not self.viewer.gm and table.turn and self._someone_hidden_acts(context.loader.connection):
                waiting = [replace(turn, state="to come") if turn.state == "now" else turn for turn in table.turns]
                return replace(table, turns=waiting)
            return table

    def _someone_hidden_acts(self, connection: Connection) -> bool:
        """Tell whether a hidden NPC has the turn. Players cannot see that NPC, so the next in line seems to act."""
        whole = self._storage.context(connection, GM)
        return any(whole.world.characters[key].hidden for key, _n in turns.to_come(whole.game, whole.world)[:1])

    def character(self, ref: Ref, session: int | None = None) -> CharacterView:
        """Return any character, even a retired one, as they are now or at the end of a game session."""
        if session is not None:
            with self._storage.file.reading() as connection:
                world, found = self._past(connection, session).around(ref)
            return sheet_for(self.viewer, self._storage.game_with(world.overrides), world, world.characters[found])
        with self.now() as context:
            context.loader.wounds(character := context.character(ref))
            return sheet_for(self.viewer, context.game, context.world, character)

    def catalogue(self, wielder: Ref | None = None) -> Catalogue:
        """Return the campaign's gear and the starter set, whose weapons have the figures that they give `wielder`."""
        with self.now() as context:
            game = context.game
            character = None if wielder is None else context.own_character(wielder)
            armour = [piece_view(game, piece) for piece in context.world.armour]
            armour += [
                piece_view(game, piece, origin=game.origin(f"catalogue.armour.{key}"))
                for key, piece in starter_armour(game).items()
            ]
            weapons = [weapon_view(game, weapon) for weapon in context.world.weapons]
            weapons += [
                weapon_view(game, as_wielded(game, item, character), game.origin(f"catalogue.weapons.{key}"))
                for key, item in starter_weapons(game).items()
            ]
            return Catalogue(armour, weapons)

    def bestiary(self) -> list[CharacterView]:
        self.viewer.require_gm()
        with self.now() as context:
            templates = (context.template(listed.id) for listed in context.loader.absent("template"))
            views = [character_view(context.game, context.world, template) for template in templates]
        return sorted(views, key=lambda view: fold(view.name))

    def encounters(self) -> list[EncounterView]:
        self.viewer.require_gm()
        with self.now() as context:
            names = {listed.id: listed.name for listed in context.loader.absent("template")}
            return [
                EncounterView(
                    encounter.id, encounter.name, [(key, names[key], count) for key, count in encounter.members]
                )
                for encounter in context.world.encounters
            ]

    def rules(self) -> list[RuleValue]:
        """Return the rule values that the game reads, and any others that the campaign has changed."""
        with self.now() as context:
            values = leaves(merged(context.game.base, context.game.overrides))
            return [
                RuleValue(key, value, context.game.origin(key))
                for key, value in values
                if not key.startswith("origins.")
                if is_used(context.game, key) or context.game.origin(key) == "table"
            ]

    def next_undo(self) -> Step | None:
        """Return the action that undo would take back."""
        self.viewer.require_gm()
        with self._storage.file.reading() as connection:
            action = journal.next_on_stack(connection)
            if action is None:
                return None
            return step_of(action, journal.events_of(connection, action.id), self._storage.game)

    def next_ids(self) -> tuple[int, int]:
        """Return the ids of the actions that undo and redo would act on, with 0 for none."""
        if not self.viewer.gm:
            return 0, 0
        with self._storage.file.reading() as connection:
            undone = journal.next_on_stack(connection)
            redone = journal.next_on_stack(connection, redo=True)
        return undone.id if undone else 0, redone.id if redone else 0

    def recent_hits(self) -> list[Hit]:
        """Return the last hits and attacks, newest first. A weapon that still exists is given by its id."""
        self.viewer.require_gm()
        with self.now() as context:
            found = (
                journal.recent_actions(context.loader.connection, kind, _REMEMBERED_HITS)
                for kind in (Hit.kind, Attack.kind)
            )
            actions = sorted(chain(*found), key=lambda action: -action.id)[:_REMEMBERED_HITS]
            hits = [cast(Hit, load_action(action.kind, action.request)) for action in actions]
            named = {(hit.attacker, hit.weapon): hit for hit in hits if isinstance(hit.weapon, str)}
            ids: dict[object, Ref | None] = {}
            for names, hit in named.items():
                here = hit.attacker is None or matches(hit.attacker, context.world.on_table)
                with suppress(Refused):
                    if here and (weapon := hit.wielded(context)[1]):
                        ids[names] = weapon.id
        return [replace(hit, weapon=ids.get((hit.attacker, hit.weapon), hit.weapon)) for hit in hits]

    def aid_place(self) -> Values:
        with self.now() as context:
            return aid_place_in(context)

    def explain_hit(self, hit: Hit) -> dict[str, list[str]]:
        """Return the arithmetic of a hit for each target, by name, without rolling any die."""
        self.viewer.require_gm()
        with self.now() as context:
            targets, blow = hit.prepare(context)
            return {target.name: context.game.harm.explain_hit(target, blow) for target in targets}

    def explain_chance(self, action: Amputate | GiveAid | Operate | RollTest) -> str:
        """Return a test's arithmetic, as in `skill 70 - wound 35 = 35`. Refuse whatever the action would refuse."""
        with self.now() as context:
            rights.authorise(context, action)
            terms = action.terms(context)
            if isinstance(action, GiveAid) and action.needs_no_roll(context):
                return _("no roll")
            return sum_text(terms, context.game)
