"""Saving or copying a recap or a handout, as HTML or Markdown."""

import asyncio
import re
from collections.abc import Callable
from pathlib import Path

from textual.app import ComposeResult

from sequelae.i18n import _
from sequelae.text import fold
from sequelae.tui.controller import Controller
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.controls import ChoiceControl, TextControl
from sequelae.tui.widgets.dialogs import Choice
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.saving import owners_path, save_text
from sequelae.tui.widgets.styled_text import TextPart

_LONGEST_STEM = 80


class SaveForm(Form[Path]):
    """Asks for a format and a file, then saves what `write` returns for that format's extension.

    The file is named after `subject` by default. It is private if the document holds secrets.
    """

    WIDTH = 74

    def __init__(
        self, controller: Controller, heading: str, subject: str, write: Callable[[str], str], *, with_secrets: bool
    ) -> None:
        super().__init__(heading, _("Save"))
        self.controller = controller
        self._write = write
        self._with_secrets = with_secrets
        self._formats = {"html": _("HTML page, to a file"), "md": _("Markdown, to a file")}
        name = f"{subject} {_('secret')}" if with_secrets else subject
        self._stem = "-".join(re.findall(r"\w+", fold(name)))[:_LONGEST_STEM]
        self._file = TextControl("file", _("File"), f"{self._stem}.html")

    def controls(self) -> ComposeResult:
        yield ChoiceControl("format", _("Format"), self._formats)
        yield self._file

    def changed(self, key: str) -> None:
        if key == "format" and self.get_text("file") in (f"{self._stem}.{ending}" for ending in self._formats):
            self._file.set(f"{self._stem}.{self['format']}")

    def preview(self) -> TextPart:
        return (str(owners_path(self.get_text("file"))), "dim")

    def edits(self) -> dict[str, object]:
        """Report no edits, so that Esc leaves without asking."""
        return {}

    async def submit(self) -> Path | None:
        written = await asyncio.to_thread(self._write, self["format"])
        campaign = self.controller.campaign.path
        return await save_text(self.heading, self.get_text("file"), written, campaign, shared=not self._with_secrets)


async def save_or_copy(
    controller: Controller,
    offer: Callable[[], Choice],
    heading: str,
    subject: str,
    write: Callable[[str], str],
    *,
    with_secrets: bool,
    saved: str,
    copied: str,
) -> None:
    """Ask what to do with a document, and do it. The question comes back if the user gives up saving.

    The keys of the `offer` are `s` to save, `h` to copy HTML, and any other to copy Markdown. `saved`, which has a
    `{path}`, and `copied` are the messages that report the result.
    """
    while (key := await offer().ask()) == "s":
        if path := await SaveForm(controller, heading, subject, write, with_secrets=with_secrets).ask():
            controller.screen.say(saved.format(path=path), "good")
            return
    if key:
        current_app().copy_to_clipboard(await asyncio.to_thread(write, "html" if key == "h" else "md"))
        controller.screen.say(copied)
