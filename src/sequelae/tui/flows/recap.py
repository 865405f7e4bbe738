"""A recap, for the clipboard or a file."""

import asyncio
import re
from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult

from sequelae.campaign import Recap, Views, character_recap, party_recap, period_recap, period_title
from sequelae.exchange.recap import WRITERS
from sequelae.i18n import _
from sequelae.text import fold
from sequelae.tui.controller import Controller
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.controls import ChoiceControl, FlagControl, TextControl
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.ink import Part, lines
from sequelae.tui.widgets.saving import owners_path, save_text

Subject = tuple[str, Callable[[Views], Recap]]
"""Its name, and how to get its recap."""
_CLIPBOARD = "clipboard"


def _subjects(controller: Controller) -> list[Subject]:
    """The party, the selected character, the periods from the newest back, then everyone else."""
    periods: list[Subject] = [(period_title(0, downtime=True), partial(period_recap, number=0, downtime=True))]
    for session in controller.views.sessions():
        recap = partial(period_recap, number=session.number)
        periods.append((period_title(session.number, session.title), recap))
        if session.ended_at is not None:
            periods.append((period_title(session.number, downtime=True), partial(recap, downtime=True)))
    selected = [controller.selected] if controller.selected else []
    others = [other for other in controller.table.characters if other.id != controller.selected_id]
    people: list[Subject] = [(each.name, partial(character_recap, ref=each.id)) for each in (*selected, *others)]
    return [(_("The party today"), party_recap), *people[:1], *periods[::-1], *people[1:]]


class RecapForm(Form[str]):
    """Its answer is a line that says where the recap went."""

    WIDTH = 74

    def __init__(self, controller: Controller) -> None:
        super().__init__(_("Recap"), _("Make it"))
        self.controller, self._subjects = controller, _subjects(controller)
        self._file = TextControl("file", _("File"))
        self._file.display = False
        self._suggested = ""

    def controls(self) -> ComposeResult:
        yield ChoiceControl(
            "subject", _("Recap of"), {index: name for index, (name, _how) in enumerate(self._subjects)}
        )
        outputs = {_CLIPBOARD: _("Markdown, to the clipboard")}
        if current_app().may("owner"):
            outputs |= {"html": _("HTML page, to a file"), "md": _("Markdown, to a file")}
        yield ChoiceControl("output", _("Format"), outputs)
        if self.controller.views.viewer.gm:
            yield FlagControl("secrets", _("With secrets"))
        yield self._file

    @property
    def _with_secrets(self) -> bool:
        return bool(self.values().get("secrets"))

    def changed(self, key: str) -> None:
        self._file.display = self["output"] != _CLIPBOARD
        if key != "file" and self["file"] == self._suggested:
            words = [self.controller.table.title, self._subjects[self["subject"]][0], _("secret") * self._with_secrets]
            stem = "-".join(re.findall(r"\w+", fold(" ".join(words))))[:80]
            self._suggested = f"{stem}.{self['output']}"
            self._file.set(self._suggested)

    def preview(self) -> Part:
        reader: Part = (_("For the players: nothing secret is in it."), "good")
        if self._with_secrets:
            reader = (_("The GM's copy: it holds secrets."), "bad")
        if self["output"] == _CLIPBOARD:
            return lines(reader, (_("Your terminal does the copying, over SSH too, if it allows OSC 52."), "dim"))
        return lines(reader, (str(owners_path(self["file"])), "dim"))

    def edits(self) -> dict[str, object]:
        """A choice of recap is not work to be saved, so Esc leaves at once."""
        return {}

    async def submit(self) -> str | None:
        views = self.controller.views if self._with_secrets else self.controller.views.for_players()
        recap_of, output = self._subjects[self["subject"]][1], self["output"]
        write = WRITERS["md" if output == _CLIPBOARD else output]
        text = await asyncio.to_thread(lambda: write(recap_of(views)))
        if output == _CLIPBOARD:
            current_app().copy_to_clipboard(text)
            return _("The recap has been sent to your terminal's clipboard.")
        path = await save_text(self.heading, self["file"], text, self.controller.campaign.path)
        return _("The recap is in {path}").format(path=path) if path else None


async def make_recap(controller: Controller) -> None:
    if message := await RecapForm(controller).ask():
        controller.screen.say(message, "good")
