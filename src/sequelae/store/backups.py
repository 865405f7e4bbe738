"""Automatic backups, in a folder beside the campaign."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal

from sequelae.store import leftovers

Occasion = Literal["session", "format", "rescue"]

KEPT = 10
"""How many backups are kept for each occasion."""
_STAMP = "%Y%m%d-%H%M%S-%f"
_LONGEST_COPY = timedelta(minutes=5)


def folder_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.backups")


def _is_untouched(path: Path) -> bool:
    """Return whether a backup is unchanged. A backup that has been played on is a campaign, and must not be deleted."""
    made = datetime.strptime(path.name.rsplit("-", 2)[0], _STAMP).replace(tzinfo=UTC)
    written = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    return written - made < _LONGEST_COPY and not leftovers.any_beside(path)


def back_up(campaign: Path, copy_to: Callable[[Path], None], occasion: Occasion, number: int) -> Path:
    """Make a backup, then delete the oldest automatic backups. Other files in the folder are never deleted."""
    made = folder_of(campaign) / f"{datetime.now(UTC):{_STAMP}}-{occasion}-{number}.sequelae"
    copy_to(made)
    ours = re.compile(rf"\d{{8}}-\d{{6}}-\d{{6}}-{occasion}-\d+\.sequelae")
    with suppress(OSError, ValueError):  # One backup too many harms nobody.
        older = sorted(path for path in made.parent.iterdir() if ours.fullmatch(path.name) and path != made)
        for path in older[: max(0, len(older) + 1 - KEPT)]:
            if _is_untouched(path):
                path.unlink()
    return made
