"""Announcing the death of a player character, on whichever page is shown."""

from collections.abc import Sequence

from sequelae.campaign import CharacterView, Filter
from sequelae.i18n import _
from sequelae.rules.events.harm import Died
from sequelae.tui.controller import Controller
from sequelae.tui.flows.commands import command
from sequelae.tui.widgets.dates import format_clock
from sequelae.tui.widgets.dialogs import Choice
from sequelae.tui.widgets.styled_text import TextPart, lines


def dead_of_the_party(controller: Controller) -> list[CharacterView]:
    return [character for character in controller.table.characters if character.status == "dead" and not character.npc]


async def mourn(controller: Controller, dead: Sequence[CharacterView]) -> None:
    """Announce these deaths. Offer a replacement to the GM, and to a player who has nobody left to play."""
    words: list[TextPart] = []
    for character in dead:
        fates = controller.views.entries(Filter(character=character.id, kind="fates"))
        for entry in [entry for entry in fates if isinstance(entry.event, Died) and not entry.undone][-1:]:
            words += [(f" † {entry.text} ", "alarm"), (format_clock(entry.event.at), "dim")]
    own = controller.own_characters()
    add = command("add")
    offers_replacement = controller.views.viewer.gm or (own and not any(character.active for character in own))
    answers = {**({add.key: _("Create a replacement")} if offers_replacement else {}), "enter": _("Close")}
    title = "† " + _("Death of {name}").format(name=", ".join(character.name for character in dead))
    notice = Choice(title, lines(*words), answers)
    if await notice.add_class("-grave").ask() == add.key and (adding := add.run(controller)):
        await adding
