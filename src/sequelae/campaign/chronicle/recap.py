"""A recap: what happened in a stretch of the campaign, and the state in which it leaves the characters."""

from collections.abc import Iterable, Iterator

from sequelae.campaign.chronicle.book import Chronicle
from sequelae.campaign.chronicle.chapters import Chapter
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.journal import prose
from sequelae.campaign.names import Ref
from sequelae.campaign.views.prospects import prospects
from sequelae.campaign.views.reading import Views, sheet_for
from sequelae.campaign.views.sheets import CharacterView
from sequelae.i18n import _, ngettext
from sequelae.rules.calendar import Calendar
from sequelae.rules.context import RulesContext
from sequelae.rules.dice import Dice
from sequelae.rules.game import Game
from sequelae.rules.state import Character
from sequelae.store import journal, mapping, recorder
from sequelae.store.journal import Selection
from sequelae.value import Value


class Patient(Value):
    sheet: CharacterView
    outlook: dict[int, str]
    """The odds of each wound that has any, by number."""


class Recap(Value, kw_only=True):
    campaign: str
    game: str
    rules: Game
    """The game as the campaign now plays it, which names what is on the sheets."""
    title: str
    clock: int
    """The moment at which the characters are shown."""
    calendar: Calendar
    """The date of the first day, if there is one."""
    with_secrets: bool
    chapters: list[Chapter]
    patients: list[Patient]
    others: list[CharacterView]
    """The NPCs on the scene."""


def _patient(context: CampaignContext, then: RulesContext, character: Character) -> Patient:
    sheet = sheet_for(context.viewer, then.game, then.world, character)
    known = character.active and context.viewer.owns(character)
    return Patient(sheet, prospects(then, character, context.viewer) if known else {})


def _recap(
    context: CampaignContext, title: str, then: RulesContext, chapters: list[Chapter], only: Character | None = None
) -> Recap:
    game, world = then.game, then.world
    party = [only] if only else [character for character in world.on_table if not character.npc]
    others = [] if only else [character for character in world.on_table if character.npc]
    for character in party + others if then is context else ():  # A past state has all its wounds.
        context.loader.wounds(character)
    return Recap(
        campaign=context.world.title,
        game=game.title,
        rules=context.game,
        title=title,
        clock=world.clock,
        calendar=context.game.calendar,
        with_secrets=context.viewer.gm,
        chapters=chapters,
        patients=[_patient(context, then, character) for character in party],
        others=[sheet_for(context.viewer, game, world, character) for character in others],
    )


def _end_of(context: CampaignContext, number: int, *, downtime: bool) -> RulesContext:
    connection, game = context.loader.connection, context.game
    period = Selection(session=number, downtime=downtime, standing=True)
    actions = [recorded.action for recorded in journal.read(connection, period, newest=True)]
    # A downtime in which nothing was done ends as the game session before it did.
    last = max(actions) if actions else journal.last_action_of_session(connection, number)
    if not last:
        return context
    world = mapping.world_of(context.viewer.censor(recorder.replay(connection, last)), game.wound_type)
    return RulesContext(world, type(game)(game.base, world.overrides), Dice(None))


def party_recap(views: Views) -> Recap:
    """The party as it is now, the last game session, and what has happened since."""
    chronicle = Chronicle(views)
    chapters = chronicle.with_downtime(chronicle.contents(1)[0].number)
    with views.now() as context:
        return _recap(context, _("The party today"), context, chapters)


def period_recap(views: Views, number: int, *, downtime: bool = False) -> Recap:
    """A game session, or the downtime after it, with the party as it stood at its end."""
    chapter = Chronicle(views).chapter(number, downtime=downtime)
    with views.now() as context:
        return _recap(context, chapter.title, _end_of(context, number, downtime=downtime), [chapter])


def character_recap(views: Views, ref: Ref) -> Recap:
    """One character as they are now, and their whole story."""
    life = Chronicle(views).life(views.character(ref).id)
    with views.now() as context:
        return _recap(context, life.actor.name, context, life.chapters, context.character(life.actor.id))


def _secrets(chapters: Iterable[Chapter], sheets: Iterable[CharacterView]) -> Iterator[str]:
    hidden: dict[int | None, str] = {}
    notes = sessions = 0
    names = []
    for sheet in sheets:
        hidden |= {sheet.id: sheet.name} if sheet.hidden else {}
        names += [sheet.name] if sheet.secret else []
    for chapter in chapters:
        sessions += bool(chapter.notes)
        notes += sum(passage.kind == "narration" and passage.secret for passage in chapter.passages)
        for event in (entry.event for passage in chapter.passages for entry in passage.entries):
            hidden |= {event.character: event.name} if event.audience == "gm" and event.character else {}
            hidden |= {event.by.id: event.by.name} if event.by and event.by.hidden else {}
    if hidden:
        yield _("what concerns {names} while hidden").format(names=prose.listed(hidden.values()))
    if notes:
        yield ngettext("one GM-only note", "{count} GM-only notes", notes).format(count=notes)
    if sessions == 1:
        yield _("your notes on the game session")
    elif sessions:
        yield _("your notes on {count} game sessions").format(count=sessions)
    if names:
        yield _("the secrets of {names}").format(names=prose.listed(names))


def left_out_of(chapters: Iterable[Chapter], sheets: Iterable[CharacterView]) -> str:
    """Given the GM's copy, a warning of what the players' copy lacks; empty if that is only NPCs' numbers."""
    secrets = prose.listed(_secrets(chapters, sheets))
    return _("The players' copy leaves out {secrets}.").format(secrets=secrets) if secrets else ""


def left_out(recap: Recap) -> str:
    return left_out_of(recap.chapters, [*(patient.sheet for patient in recap.patients), *recap.others])
