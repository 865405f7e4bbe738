"""The dialog that tells the story of a wound or of a scar."""

from collections.abc import Iterator

from textual.containers import VerticalGroup

from sequelae.campaign import Story, Views
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.events.sequelae import SequelaGained
from sequelae.rules.wording.phrases import joined, rolls_text, wound_name
from sequelae.text import capitalised
from sequelae.tui.pages.archive.journal_entries import period_of
from sequelae.tui.widgets.dates import format_clock
from sequelae.tui.widgets.dialogs import Choice
from sequelae.tui.widgets.entries import Entries
from sequelae.tui.widgets.labels import Heading, TextLabel
from sequelae.tui.widgets.styled_text import labelled_value, lines


def _facts(views: Views, story: Story) -> Iterator[tuple[str, str]]:
    """Yield (label, value) for when and how the wound was dealt, and who treated it."""
    first = story.entries[0]
    game = views.game()
    sessions = {session.number: session for session in views.sessions(first.session, first.session)}
    elsewhere = story.origin and _("In another campaign, {title}").format(title=story.origin)
    yield _("When"), elsewhere or joined(format_clock(first.event.at), period_of(first, sessions))
    if story.blow:
        yield _("Attacker"), story.attacker
        yield _("Weapon"), story.weapon
        yield _("Type"), game.harm.type_label(story.blow.event.type)
        if story.armour is not None and game.armour:
            worn = ", ".join(f"{piece.name} ({piece.summary})" for piece in story.armour)
            yield _("Armour worn"), worn or _("no armour")
        yield _("Dice"), rolls_text(story.blow.event.rolls, game)
    yield _("Treated by"), ", ".join(story.carers)


def _title(views: Views, story: Story, sequela: int | None) -> str:
    events = [entry.event.retold or entry.event for entry in story.entries]
    game = views.game()
    scar = next(
        (event for event in events if isinstance(event, SequelaGained) and event.sequela == sequela),
        None,
    )
    wound = next((event for event in events if event.wound and event.location), None)
    what = scar.full_name(game) if scar else wound_name(wound, game) if wound else ""
    return joined(story.entries[-1].event.name, capitalised(what))


async def tell_story(
    views: Views, character: int, *, wound: int | None = None, sequela: int | None = None
) -> int | None:
    """Show the story in a dialog. Return the id of its first entry if the user asks to see that in the journal."""
    story = views.story(character, wound=wound, sequela=sequela)
    if not story.entries:
        raise Refused(_("Nothing that stands in the journal tells of this."))
    facts = [labelled_value(label, value) for label, value in _facts(views, story) if value]
    content = VerticalGroup(TextLabel(lines(*facts)), Heading(_("History")), Entries(story.entries))
    answer = await Choice(
        _title(views, story, sequela), content, {"enter": _("Show in the journal"), "escape": _("Back")}
    ).ask()
    return story.entries[0].id if answer else None
