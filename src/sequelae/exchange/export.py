"""Writing a campaign, its roster or a template, in the format that the file's name asks for."""

from pathlib import Path

from sequelae.campaign import Campaign
from sequelae.errors import Refused
from sequelae.exchange import document, files
from sequelae.exchange.spreadsheets import roster, writing
from sequelae.i18n import _


def export(campaign: Campaign, path: Path, *, template: bool = False, force: bool = False) -> None:
    """Raises `files.Exists` if only `force` is lacking."""
    campaign.viewer.require_gm()
    suffix = path.suffix.lower()
    if suffix in writing.SUFFIXES:
        content = writing.render(roster.template(campaign.game) if template else roster.of(campaign), suffix)
    elif template:
        raise Refused(_("A template's name ends in .csv, .tsv or .xlsx."), field="file")
    elif suffix == ".json":
        content = document.render(campaign)
    else:
        message = _("End the name in .json for the whole campaign, or in .csv, .tsv or .xlsx for the roster.")
        raise Refused(message, field="file")
    files.write(path, content, campaign.path, force=force)
