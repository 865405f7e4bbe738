"""Harm that goes on until someone acts, on red lines, each with the key that ends it."""

from rich.text import Text

from sequelae.campaign import CharacterView, Ongoing, TableView
from sequelae.i18n import labelled, ngettext
from sequelae.tui.flows import command
from sequelae.tui.pages.table.commands import RELEASE
from sequelae.tui.shell import clickable
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.dialogs import key_name
from sequelae.tui.widgets.ink import fitted, text


def _alarm(character: CharacterView, harm: Ongoing, width: int) -> Text:
    waiting = "round" if harm.kind == "heart" else "next"  # A stopped heart's next event is death.
    remedy = RELEASE if harm.is_exposure else command(waiting if harm.must_wait else "aid")
    words = f" {key_name(remedy.key)} {harm.remedy} "
    hint = clickable(remedy, words if current_app().may(remedy.who) else "")
    name = fitted(character.name, min(len(character.name), max(10, width - hint.cell_len - len(harm.text) - 7)))
    words = labelled(name.plain, harm.text)
    return text((fitted(f" ▲ {words}", width - hint.cell_len).plain, "alarm"), hint)


def alarm_lines(table: TableView, width: int, most: int) -> list[Text]:
    """Stopped hearts come first, then player characters. Those that do not fit share the last line."""
    harms = [(c, harm) for c in table.acting_order for harm in c.ongoing if harm.kind == "heart" or not c.beaten]
    harms.sort(key=lambda pair: (pair[1].kind != "heart", pair[0].npc, pair[1].kind == "loss"))
    shown = harms if len(harms) <= most else harms[: most - 1]
    drawn = [_alarm(character, harm, width) for character, harm in shown]
    if rest := harms[len(shown) :]:
        names = ", ".join(dict.fromkeys(character.name for character, _harm in rest))
        form = ngettext("{count} more emergency: {names}", "{count} more emergencies: {names}", len(rest))
        others = " ▲ " + form.format(count=len(rest), names=names)
        drawn.append(text((fitted(others, width).plain, "alarm")))
    return drawn
