"""The Table's red alarm lines, which report ongoing harm that lasts until someone acts.

A line shows the key of its remedy only if pressing that key would act on that line's emergency.
"""

from rich.text import Text

from sequelae.campaign import Emergency, emergencies
from sequelae.i18n import labelled, ngettext
from sequelae.tui.bars import clickable
from sequelae.tui.commands import Command
from sequelae.tui.controller import Controller
from sequelae.tui.danger import table_dangers
from sequelae.tui.flows import aid, hazards
from sequelae.tui.flows.commands import command
from sequelae.tui.page import Page
from sequelae.tui.pages.table.commands import RELEASE
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.styled_text import fitted, text


def _remedy(emergency: Emergency) -> Command[Page] | Command[Controller]:
    """Return the command that deals with an emergency."""
    if emergency.harm.is_exposure:
        return RELEASE
    if not emergency.harm.must_wait:
        return command("aid")
    # In a crisis, going to the next thing due could kill the patient.
    return command("next" if emergency.character.crisis_due_in is None else "round")


def _acted_on(controller: Controller, emergency: Emergency, found: list[Emergency]) -> Emergency | None:
    """Return the emergency that would be treated if the user now pressed the key for this emergency's remedy.

    The result can be another character's emergency, because the key's target depends on the cursor.
    """
    if emergency.harm.must_wait:
        return emergency  # Time passes for everyone.
    target = hazards.release_target(controller) if emergency.harm.is_exposure else aid.aid_target(controller)
    theirs = (other for other in found if target and other.character.id == target.id)
    return next((other for other in theirs if _remedy(other) == _remedy(emergency)), None)


def _alarm(emergency: Emergency, width: int, *, with_key: bool, unseen: int = 0) -> Text:
    """Return an emergency's line. `unseen` is the number of other emergencies that have no line."""
    harm = emergency.harm
    remedy = _remedy(emergency)
    offered = with_key and current_app().may(remedy.who)
    hint = clickable(remedy, f" {remedy.hint_key} {harm.remedy} " if offered else "")
    more = f" (+{unseen}) " if unseen else ""
    room = width - hint.cell_len - len(more)
    name = emergency.character.name
    name = fitted(name, min(len(name), max(10, room - len(harm.text) - 7))).plain
    return text((fitted(f" ▲ {labelled(name, harm.text)}", room).plain + more, "alarm"), hint)


def _summary(unseen: list[Emergency], width: int) -> Text:
    names = ", ".join(dict.fromkeys(emergency.character.name for emergency in unseen))
    form = ngettext("{count} more emergency: {names}", "{count} more emergencies: {names}", len(unseen))
    return text((fitted(" ▲ " + form.format(count=len(unseen), names=names), width).plain, "alarm"))


def alarm_count(controller: Controller, most: int) -> int:
    """Return the number of lines that `alarm_lines` gives, which does not depend on the cursor."""
    return min(most, len(emergencies(controller.table, {})))


def alarm_lines(controller: Controller, width: int, most: int) -> list[Text]:
    """Return at most `most` alarm lines: those about the viewer's own characters first, then the most urgent.

    Emergencies that do not fit are summarised on the last line. However, if the key for the first emergency's remedy
    would act on one of those hidden emergencies, the last line shows that emergency instead.
    """
    found = emergencies(controller.table, table_dangers(controller))
    shown = found if len(found) <= most else found[: most - 1]
    unseen = found[len(shown) :]
    drawn = [
        _alarm(emergency, width, with_key=_acted_on(controller, emergency, found) is emergency) for emergency in shown
    ]
    if not unseen:
        return drawn
    target = _acted_on(controller, found[0], found)
    if target and any(target is emergency for emergency in unseen):
        return [*drawn, _alarm(target, width, with_key=True, unseen=len(unseen) - 1)]
    return [*drawn, _summary(unseen, width)]
