"""What a player reads on coming back: how their character is healing, and what has happened since."""

from textual.containers import Vertical
from textual.widget import Widget

from sequelae.campaign import CharacterView, Convalescence, Talk, convalescences
from sequelae.i18n import _
from sequelae.tui.controller import Controller
from sequelae.tui.flows.aid import wound_label
from sequelae.tui.flows.talk import message_text
from sequelae.tui.widgets.dialogs import tell
from sequelae.tui.widgets.entries import Entries
from sequelae.tui.widgets.labels import Heading, TextLabel
from sequelae.tui.widgets.styled_text import TextPart, lines, text

_MOST_ENTRIES = 60
_MOST_MESSAGES = 20


def _is_hurt(character: CharacterView) -> bool:
    return character.active and (character.points < character.max_points or bool(character.wounds))


def _health(character: CharacterView, ahead: Convalescence | None) -> list[TextPart]:
    points = f"  {character.points}/{character.max_points} · "
    drawn: list[TextPart] = [text((character.name, "strong"), (points, "dim"), (character.state, character.tone))]
    drawn += [f"  {wound_label(wound)}" for wound in character.wounds]
    if ahead and _is_hurt(character):
        drawn += [(f"  {words}", ahead.tone) for words in (ahead.fit_text, ahead.risk_text) if words]
        if ahead.need == "care":
            drawn.append((f"  → {ahead.advice}", "accent"))
    return drawn


async def welcome(controller: Controller, last_entry: int, last_message: int) -> None:
    """Show a player what has happened since these ids. Show nothing if nothing is new and nobody is hurt."""
    own = [character for character in controller.own_characters() if character.active] or controller.own_characters()
    entries = [entry for entry in controller.views.journal(limit=_MOST_ENTRIES + 1) if (entry.id or 0) > last_entry]
    messages = Talk(controller.campaign).messages(_MOST_MESSAGES, last_message)
    if not (entries or messages or any(map(_is_hurt, own))):
        return
    ahead = convalescences(controller.views, [character.id for character in own])
    parts: list[Widget] = [TextLabel(lines(*_health(character, ahead.get(character.id)))) for character in own]
    if messages:
        parts += [Heading(_("Table talk")), TextLabel(lines(*map(message_text, messages)))]
    if entries:
        parts.append(Heading(_("What happened")))
        if len(entries) > _MOST_ENTRIES:
            parts.append(TextLabel((_("The Archive has what came before this."), "dim")))
        parts.append(Entries(entries[-_MOST_ENTRIES:]))
    page = Vertical(*parts)
    page.styles.height = "auto"
    await tell(_("Since your last visit"), page)
