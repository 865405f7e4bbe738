"""Moving from one character to another, on a page that shows a single character."""

from rich.text import Text

from sequelae.campaign import CharacterView
from sequelae.i18n import N_, _
from sequelae.tui.bars import clickable
from sequelae.tui.commands import Command, ListedCommand, for_gm
from sequelae.tui.controller import Controller
from sequelae.tui.flows.commands import command
from sequelae.tui.page import Page
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.dialogs import key_name
from sequelae.tui.widgets.pickers import Picker
from sequelae.tui.widgets.styled_text import TextPart, text


def _role(npc: bool) -> str:
    return _("NPC") if npc else _("PC")


def nobody_here() -> str:
    """Return the message that a single-character page displays when there is no character to show."""
    hint = _("Nobody is here yet. Press {key} to add a character.").format(key=command("add").key)
    return for_gm(hint, _("You have no character in play."))


def key_hint(offered: ListedCommand) -> Text:
    """Return a clickable key and label for the command, or nothing if the user's role does not allow it."""
    if not (offered.is_in_game and current_app().may(offered.who)):
        return Text()
    return clickable(offered, "  ", (offered.hint_key, "accent"), (f" {_(offered.label)}", "dim"))


async def pick_anyone(controller: Controller) -> None:
    """Let the user select any character whose sheet they may read. A GM can select retired ones too."""
    rows: dict[int, list[TextPart]] = {
        character.id: [character.name, (_role(character.npc), "dim"), (character.state, character.tone)]
        for character in controller.table.acting_order
        if character.known == "all"
    }
    for listed in controller.views.retired() if current_app().may("gm") else ():
        rows[listed.id] = [listed.name, (_role(listed.npc), "dim"), (_("retired"), "dim")]
    if not rows:
        controller.subject()  # This refuses, with the reason why there is nobody to pick.
    if (chosen := await Picker(_("Go to"), rows, controller.selected_id).ask()) is not None:
        controller.select(chosen)


def browsing_commands(page_id: str) -> tuple[Command[Page], ...]:
    """Return the commands that go to the previous character, to the next one, and to any one."""
    return (
        Command(
            f"{page_id}.previous",
            "left",
            N_("Previous character"),
            N_("Go to the previous character"),
            lambda page: page.controller.step_selection(-1),
            who="player",
            own_page_only=True,
        ),
        Command(
            f"{page_id}.next",
            "right",
            N_("Next character"),
            N_("Go to the next character"),
            lambda page: page.controller.step_selection(1),
            who="player",
            own_page_only=True,
        ),
        Command(
            f"{page_id}.go",
            "g",
            N_("Go to"),
            N_("Go to anyone, the retired included"),
            lambda page: pick_anyone(page.controller),
            who="player",
            words=N_("find a character, select a character"),
        ),
    )


def name_line(
    controller: Controller, character: CharacterView, browsing: tuple[Command[Page], ...], width: int
) -> Text:
    """Return a line with the character's name on the left, and the keys that lead to the others on the right."""
    previous, following, anyone = browsing
    order = controller.known_sheets()
    place = f"{order.index(character.id) + 1 if character.id in order else '-'}/{len(order)}"
    keys = text(
        clickable(previous, (f" {key_name(previous.key)} ", "accent")),
        (place, "dim"),
        clickable(following, (f" {key_name(following.key)}", "accent")),
        key_hint(anyone),
    )
    tags = text((f"  {_role(character.npc)}", "dim"))
    for shown, word in ((character.hidden, _("hidden")), (character.presence == "retired", _("retired"))):
        if shown:
            tags += text((" · ", "dim"), (word, "bad"))
    name = text((character.name, "strong"))
    name.truncate(max(4, width - tags.cell_len - keys.cell_len), overflow="ellipsis")
    return text(name, tags, " " * (width - name.cell_len - tags.cell_len - keys.cell_len), keys)
