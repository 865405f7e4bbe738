"""After an unforeseen error: is it a fault of ours, or has the file gone bad?"""

from pathlib import Path

from sequelae.campaign import Campaign
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.text import shortened


def refuse_if_damaged(path: Path) -> None:
    """SQLite has no checksums, so that a bad byte can surface as any error, anywhere. Returns if the file is sound."""

    if not path.is_file():
        return
    try:
        with Campaign.open(path) as campaign:
            faults = campaign.check()
    except Refused:
        raise
    except Exception as error:
        faults = [f"{type(error).__name__}: {error}"]
    if faults:
        message = _("{path} is damaged ({detail}). Go back to a backup.")
        raise Refused(message.format(path=shortened(str(path), 300), detail=shortened(faults[0], 120)))
