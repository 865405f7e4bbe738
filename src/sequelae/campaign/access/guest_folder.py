"""The folder that holds a campaign's invitations, and the migration of the folders that earlier releases left."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from sequelae import library
from sequelae.campaign.access.host import private_folder, refusing_os_errors, ssh_folder

_MIGRATED = "format-3"
"""The name of the empty file that marks a folder as migrated."""


def guest_folder(campaign: Path, game: str, seed: object) -> Path:
    """Return the folder of a campaign's invitations, which may not exist yet.

    The first call also moves in the invitations that earlier releases stored elsewhere.
    """

    def folder_of(path: Path) -> Path:
        # The seed keeps a new campaign from inheriting the guests of one that had the same file name.
        identity = os.fsencode(path) + f"\0{game}\0{seed}".encode()
        return ssh_folder() / hashlib.sha256(identity).hexdigest()[:20]

    typed = campaign.resolve()
    actual = library.true_spelling(typed)
    folder = folder_of(actual)
    marker = folder_of(typed) / _MIGRATED
    if not marker.exists():
        # Format 1 named the folder after the path as it was typed, so on macOS each spelling had its own guests.
        spellings = (typed, actual.with_name(actual.name.lower()))
        old_folders = [
            folder_of(path)
            for path in spellings
            if folder_of(path).is_dir() and path != actual and library.true_spelling(path) == actual
        ]
        _migrate(old_folders, folder, marker)
    return folder


def _migrate(old_folders: list[Path], folder: Path, marker: Path) -> None:
    """Move guests and their settings into the campaign's folder. A file that is already there is kept."""
    with refusing_os_errors():
        for old_folder in old_folders:
            for path in [*old_folder.glob("guests/*.json"), *old_folder.glob("settings/*.json")]:
                destination = private_folder(folder / path.parent.name) / path.name
                with suppress(FileNotFoundError):  # Another process is migrating too.
                    if destination.exists():
                        path.unlink()
                    else:
                        path.replace(destination)
    with suppress(OSError):  # A campaign that has never had a guest has no folder to mark.
        marker.touch(library.PRIVATE_FILE)
