"""Writing a campaign, its roster or a template, in the format that the file's name asks for."""

from pathlib import Path

from sequelae.campaign import Campaign
from sequelae.errors import Refused
from sequelae.exchange import document, files
from sequelae.exchange.spreadsheets import roster, writing
from sequelae.i18n import _
from sequelae.text import shortened


def export(campaign: Campaign, path: Path, *, template: bool = False, force: bool = False) -> list[str]:
    """It gives its warnings, and raises `files.Exists` if only `force` is lacking."""
    campaign.viewer.require_gm()
    suffix, dead = path.suffix.lower(), list[str]()
    if suffix in writing.SUFFIXES:
        rows, dead = (roster.template(campaign.game), dead) if template else roster.of(campaign)
        content = writing.render(rows, suffix)
    elif template:
        raise Refused(_("A template's name ends in .csv, .tsv or .xlsx."), field="file")
    elif suffix == ".json":
        content = document.render(campaign)
    else:
        message = _("End the name in .json for the whole campaign, or in .csv, .tsv or .xlsx for the roster.")
        raise Refused(message, field="file")
    files.write(path, content, campaign.path, force=force)
    return [_("The dead are left out: {names}.").format(names=shortened(", ".join(dead), 200))] if dead else []
