"""A recap: what happened in a stretch of the campaign, and the state in which it leaves the characters."""

from collections.abc import Iterable, Iterator

from sequelae.campaign.chronicle.book import Chronicle
from sequelae.campaign.chronicle.chapters import Chapter
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.campaign.views.prospects import prospects
from sequelae.campaign.views.reading import Views, sheet_for
from sequelae.campaign.views.sheets import CharacterView
from sequelae.i18n import _, ngettext
from sequelae.rules.calendar import Calendar
from sequelae.rules.context import RulesContext
from sequelae.rules.game import Game
from sequelae.rules.rolling import Dice
from sequelae.rules.state import Character
from sequelae.rules.wording.phrases import listed
from sequelae.store import journal, mapping, recorder
from sequelae.store.journal import Selection
from sequelae.value import Value


class Patient(Value):
    """A character in a recap, with the odds of their wounds."""

    sheet: CharacterView
    outlook: dict[int, str]
    """Each wound's prognosis as text, by wound number. A wound with no odds is left out."""


class Recap(Value, kw_only=True):
    """All that a recap shows, ready to be laid out as Markdown or HTML."""

    campaign: str
    game: str
    rules: Game
    """The campaign's game with its present house rules, which gives the labels of the sheets."""
    title: str
    clock: int
    """The moment at which the characters are shown."""
    calendar: Calendar
    """The calendar by which days are dated."""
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
    """Build a recap that shows the characters as they are in `then`: the whole table, or `only` one of them."""
    game = then.game
    world = then.world
    party = [only] if only else [character for character in world.on_table if not character.npc]
    others = [] if only else [character for character in world.on_table if character.npc]
    if then is context:  # A past state is loaded with all its wounds, but the present one lacks the healed ones.
        for character in party + others:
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
    """Return the state of the campaign at the end of a game session, or of the downtime after it."""
    connection = context.loader.connection
    game = context.game
    period = Selection(session=number, downtime=downtime, standing=True)
    actions = [recorded.action for recorded in journal.read(connection, period, newest=True)]
    # A downtime in which nothing was done ends as the game session before it did.
    last = max(actions) if actions else journal.last_action_of_session(connection, number)
    if not last:
        return context
    world = mapping.world_of(context.viewer.censor(recorder.replay(connection, last)), game.wound_type)
    return RulesContext(world, type(game)(game.base, world.overrides), Dice(None))


def party_recap(views: Views) -> Recap:
    """Return a recap of the last game session and of what has happened since, with the party as it is now."""
    chronicle = Chronicle(views)
    chapters = chronicle.with_downtime(chronicle.contents(1)[0].number)
    with views.now() as context:
        return _recap(context, _("The party today"), context, chapters)


def period_recap(views: Views, number: int, *, downtime: bool = False) -> Recap:
    """Return a recap of a game session or of the downtime after it, with the party as it was at the end."""
    chapter = Chronicle(views).chapter(number, downtime=downtime)
    with views.now() as context:
        return _recap(context, chapter.title, _end_of(context, number, downtime=downtime), [chapter])


def character_recap(views: Views, ref: Ref) -> Recap:
    """Return a recap of one character's whole story, with their sheet as it is now."""
    life = Chronicle(views).life(views.character(ref).id)
    with views.now() as context:
        return _recap(context, life.actor.name, context, life.chapters, context.character(life.actor.id))


def _secrets(chapters: Iterable[Chapter], sheets: Iterable[CharacterView]) -> Iterator[str]:
    """Yield a phrase for each kind of secret that the GM's chapters and sheets hold."""
    hidden: dict[int | None, str] = {}
    notes = 0
    sessions = 0
    names = []
    player_characters: dict[int | None, str] = {}
    for sheet in sheets:
        if not sheet.npc:
            player_characters[sheet.id] = sheet.name
        if sheet.hidden:
            hidden[sheet.id] = sheet.name
        if sheet.secret:
            names.append(sheet.name)
    for chapter in chapters:
        sessions += bool(chapter.notes)
        notes += sum(passage.kind == "narration" and passage.secret for passage in chapter.passages)
        for event in (entry.event for passage in chapter.passages for entry in passage.entries):
            if event.audience == "gm" and event.character in player_characters:
                names.append(player_characters[event.character])
            elif event.audience == "gm" and event.character:
                hidden[event.character] = event.name
            if event.by and event.by.hidden:
                hidden[event.by.id] = event.by.name
    if hidden:
        yield _("what concerns {names} while hidden").format(names=listed(hidden.values()))
    if notes:
        yield ngettext("one GM-only note", "{count} GM-only notes", notes).format(count=notes)
    if sessions == 1:
        yield _("your notes on the game session")
    elif sessions:
        yield _("your notes on {count} game sessions").format(count=sessions)
    if names:
        yield _("the secrets of {names}").format(names=listed(dict.fromkeys(names)))


def left_out_of(chapters: Iterable[Chapter], sheets: Iterable[CharacterView]) -> str:
    """Return a warning of what the players' copy omits from these chapters and sheets of the GM's.

    The warning is empty if only the numbers of NPCs are omitted.
    """
    secrets = listed(_secrets(chapters, sheets))
    return _("The players' copy leaves out {secrets}.").format(secrets=secrets) if secrets else ""


def left_out(recap: Recap) -> str:
    """Return a warning of what the players' copy omits from the GM's recap, as `left_out_of` does."""
    return left_out_of(recap.chapters, [*(patient.sheet for patient in recap.patients), *recap.others])
