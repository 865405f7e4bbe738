"""The death of a player character, told on whichever page is in sight."""

from collections.abc import Sequence

from sequelae.campaign import CharacterView, Filter
from sequelae.i18n import _
from sequelae.tui.controller import Controller
from sequelae.tui.flows import command
from sequelae.tui.widgets.dates import format_clock
from sequelae.tui.widgets.dialogs import Choice
from sequelae.tui.widgets.styled_text import TextPart, lines


def dead_of_the_party(controller: Controller) -> list[CharacterView]:
    return [one for one in controller.table.characters if one.status == "dead" and not one.npc]


async def mourn(controller: Controller, dead: Sequence[CharacterView]) -> None:
    """The GM is offered a replacement, and so is a player who has nobody left to play."""
    words: list[TextPart] = []
    for one in dead:
        fates = controller.views.entries(Filter(character=one.id, kind="fates"))
        for entry in [entry for entry in fates if entry.event.kind == "died" and not entry.undone][-1:]:
            words += [(f" † {entry.text} ", "alarm"), (format_clock(entry.event.at), "dim")]
    own, add = controller.own_characters(), command("add")
    bereft = controller.views.viewer.gm or (own and not any(one.active for one in own))
    answers = {**({add.key: _("Create a replacement")} if bereft else {}), "enter": _("Close")}
    title = "† " + _("Death of {name}").format(name=", ".join(one.name for one in dead))
    notice = Choice(title, lines(*words), answers)
    if await notice.add_class("-grave").ask() == add.key and (adding := add.run(controller)):
        await adding
