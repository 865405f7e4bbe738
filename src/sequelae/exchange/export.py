"""Export a campaign, its roster or a blank roster, in the format that the file's extension asks for."""

from pathlib import Path

from sequelae.campaign import Campaign
from sequelae.errors import Refused
from sequelae.exchange import document, files
from sequelae.exchange.spreadsheets import roster
from sequelae.i18n import _
from sequelae.text import shortened


def is_roster(path: Path) -> bool:
    """Return whether the file's extension is that of a spreadsheet."""
    return path.suffix.lower() in roster.SUFFIXES


def export(
    campaign: Campaign, path: Path, *, template: bool = False, secrets: bool = False, force: bool = False
) -> list[str]:
    """Write the export and return any warnings. Raise `files.Exists` if the file exists and `force` is not set.

    A roster holds only what the players may see, unless `secrets` is set. A JSON export is always the whole campaign.
    """
    campaign.viewer.require_gm()
    suffix = path.suffix.lower()
    dead: list[str] = []
    if is_roster(path):
        if template:
            rows = roster.template(campaign.game)
        else:
            rows, dead = roster.of_everyone(campaign) if secrets else roster.of_the_party(campaign)
        content = roster.render(rows, suffix)
    elif template:
        raise Refused(_("A template's name ends in .csv, .tsv or .xlsx."), field="file")
    elif suffix == ".json":
        content = document.render(campaign)
    else:
        message = _("End the name in .json for the whole campaign, or in .csv, .tsv or .xlsx for the roster.")
        raise Refused(message, field="file")
    shared = template or (is_roster(path) and not secrets)
    files.write(path, content, campaign.path, force=force, shared=shared)
    return [_("The dead are left out: {names}.").format(names=shortened(", ".join(dead), 200))] if dead else []
