"""Automatic backups, in a folder beside the campaign."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from sequelae.store.file import CampaignFile

KEPT = 10
"""Of each occasion."""


def folder_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.backups")


def back_up(file: CampaignFile, occasion: Literal["session", "format"], number: int) -> Path:
    """Make a backup, and only then delete the oldest. Files of other names are the user's, and are left alone."""
    made = folder_of(file.path) / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{occasion}-{number}.sequelae"
    file.backup(made)
    ours = re.compile(rf"\d{{8}}-\d{{6}}-\d{{6}}-{occasion}-\d+\.sequelae")
    with suppress(OSError):  # One backup too many harms nobody.
        older = sorted(path for path in made.parent.iterdir() if ours.fullmatch(path.name) and path != made)
        for path in older[: max(0, len(older) + 1 - KEPT)]:
            if not Path(f"{path}-wal").exists():  # Someone has it open.
                path.unlink()
    return made
