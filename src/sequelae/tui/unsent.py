"""Unfinished notes, which are saved after each key press because a lost connection ends the app without warning."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from tempfile import mkstemp

from msgspec.structs import asdict

from sequelae.library import make_private_folder, unsent_folder
from sequelae.value import Value


class UnsentForm(Value):
    """The unsaved changes to one form, by control key."""

    heading: str
    edits: dict[str, object]
    shown: dict[str, object]
    """The values that the edited controls held when the form opened."""


def _digest(name: bytes) -> str:
    return hashlib.sha256(name).hexdigest()[:20]


class UnsentNotes:
    """One user's unsent forms in one campaign, each in a private file beside their settings.

    A failure to read or write is ignored, so that play can go on.
    """

    def __init__(self, settings: Path, campaign: Path) -> None:
        self._folder = unsent_folder(settings)
        self._prefix = _digest(os.fsencode(campaign.resolve()))

    def _path(self, heading: str) -> Path:
        return self._folder / f"{self._prefix}-{_digest(heading.encode())}.json"

    def keep(self, form: UnsentForm) -> None:
        with suppress(OSError):
            make_private_folder(self._folder)
            descriptor, part = mkstemp(".part", dir=self._folder)
            with os.fdopen(descriptor, "w", encoding="utf-8") as file:
                json.dump(asdict(form), file)
            Path(part).replace(self._path(form.heading))

    def drop(self, heading: str) -> None:
        with suppress(OSError):
            self._path(heading).unlink()

    def find(self, heading: str) -> UnsentForm | None:
        return _read(self._path(heading))

    def all(self) -> list[UnsentForm]:
        with suppress(OSError):
            return [form for path in sorted(self._folder.glob(f"{self._prefix}-*.json")) if (form := _read(path))]
        return []


def _read(path: Path) -> UnsentForm | None:
    with suppress(OSError, ValueError, TypeError, KeyError):
        kept = json.loads(path.read_bytes())
        return UnsentForm(str(kept["heading"]), dict(kept["edits"]), dict(kept["shown"]))
    return None
