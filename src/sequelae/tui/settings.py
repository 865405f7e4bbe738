"""What the app remembers from one run to the next. Nothing of a campaign is here."""

import json
import os
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from sequelae import library


def settings_path() -> Path:
    return library.home() / "settings.json"


@dataclass
class Settings:
    dark: bool = True
    real_dice: bool = False
    keys: dict[str, str] = field(default_factory=dict)
    """The keys that differ from the defaults, by command id."""
    campaign: str = ""
    page: str = "table"
    character: int = 0
    last_entry: int = 0
    last_message: int = 0
    """How far a player has read the journal and the talk."""
    path: Path = field(default_factory=settings_path, compare=False)
    """Where they are kept: each guest of a shared table has a file of their own."""

    _loaded: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)

    def _values(self) -> dict[str, Any]:
        return {name: copy(value) for name, value in vars(self).items() if name not in ("path", "_loaded")}

    @classmethod
    def load(cls, path: Path | None = None) -> Self:
        """A value that is missing or has the wrong type keeps its default."""
        settings = cls(path=path or settings_path())
        defaults = settings._values()
        for name, value in _read(settings.path).items():
            if name in defaults and type(value) is type(defaults[name]):
                setattr(settings, name, value)
        settings.keys = {command: key for command, key in settings.keys.items() if isinstance(key, str)}
        settings._loaded = settings._values()
        return settings

    def save(self) -> None:
        """Only what has changed here, since another terminal may have saved too. Play goes on if it fails."""
        changed = {name: value for name, value in self._values().items() if value != self._loaded.get(name)}
        with suppress(OSError):
            draft = self.path.with_suffix(f".{os.getpid()}")
            library.write_private(draft, json.dumps(_read(self.path) | changed, indent=2))
            draft.replace(self.path)
            self._loaded = self._values()


def _read(path: Path) -> dict[str, Any]:
    with suppress(OSError):
        with suppress(ValueError):
            if isinstance(values := json.loads(path.read_text(encoding="utf-8-sig")), dict):
                return values
        path.replace(path.with_suffix(".bad"))  # A typing mistake must not cost someone their keys.
    return {}
