"""Notes that are being typed, kept on disk at each key, since a dropped link ends the app without warning."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from tempfile import mkstemp
from typing import Any

from msgspec.structs import asdict

from sequelae.library import make_private_folder, unsent_folder
from sequelae.value import Value


class UnsentForm(Value):
    heading: str
    edits: dict[str, Any]
    shown: dict[str, Any]
    """What those controls held when the form opened."""


def _digest(name: bytes) -> str:
    return hashlib.sha256(name).hexdigest()[:20]


class UnsentNotes:
    """One user's, in one campaign: a private file for each form, beside their settings. Play goes on if it fails."""

    def __init__(self, settings: Path, campaign: Path) -> None:
        self._folder, self._prefix = unsent_folder(settings), _digest(os.fsencode(campaign.resolve()))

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
