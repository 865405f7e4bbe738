"""Saving text to a file that the owner names."""

import asyncio
from pathlib import Path

from sequelae.errors import Refused
from sequelae.exchange import files
from sequelae.i18n import _
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.dialogs import confirm


def owners_path(name: str) -> Path:
    """Return the path that the user typed. Refuse if they are not the owner, who alone may use the machine's files."""
    if not current_app().may("owner"):
        raise Refused(_("Files can only be used from the machine that holds the campaign."), field="file")
    return files.typed_path(name)


async def save_text(title: str, name: str, text: str, campaign: Path, *, shared: bool = False) -> Path | None:
    """Write the text to the named file, and return its path, or None if the user keeps an existing file.

    The file is private unless it is `shared`.
    """
    path = owners_path(name)
    try:
        await asyncio.to_thread(files.write, path, text.encode(), campaign, force=False, shared=shared)
    except files.Exists:
        question = _("“{name}” is already there.").format(name=files.shown(path))
        if not await confirm(title, question, _("Replace it"), _("Keep it")):
            return None
        await asyncio.to_thread(files.write, path, text.encode(), campaign, force=True, shared=shared)
    return path
