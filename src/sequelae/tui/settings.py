"""The settings that the app remembers from one run to the next. They hold no campaign data."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

from sequelae import library


def settings_path() -> Path:
    return library.home() / "settings.json"


@dataclass
class Settings:
    """One user's preferences, and the place in a campaign where they left off."""

    dark: bool = True
    real_dice: bool = False
    keys: dict[str, str] = field(default_factory=dict)
    """The keys that differ from the defaults, by command id."""
    campaign: str = ""
    page: str = "table"
    character: int = 0
    last_entry: int = 0
    """The id of the last journal entry that a player has seen."""
    last_message: int = 0
    """The id of the last message of table talk that a player has seen."""
    open_requests: list[int] = field(default_factory=list)
    """The ids of the requests that were open when a player last looked."""
    path: Path = field(default_factory=settings_path, compare=False)
    """The file that holds the settings. Each guest of a shared table has their own."""

    _loaded: dict[str, object] = field(default_factory=dict, compare=False, repr=False)
    """The values as they were last read or saved. `save` compares against them to find what has changed."""

    def _values(self) -> dict[str, object]:
        return {name: value for name, value in asdict(self).items() if name not in ("path", "_loaded")}

    @classmethod
    def load(cls, path: Path | None = None) -> Self:
        """Read the settings. A value that is missing or has the wrong type keeps its default."""
        settings = cls(path=path or settings_path())
        defaults = settings._values()
        for name, value in _read(settings.path).items():
            if name in defaults and type(value) is type(defaults[name]):
                setattr(settings, name, value)
        settings.keys = {command: key for command, key in settings.keys.items() if isinstance(key, str)}
        settings._loaded = settings._values()
        return settings

    def save(self) -> None:
        """Write the values that have changed, and leave the others, which another terminal may have saved.

        A failure to write is ignored, so that play can go on.
        """
        changed = {name: value for name, value in self._values().items() if value != self._loaded.get(name)}
        with suppress(OSError):
            draft = self.path.with_suffix(f".{os.getpid()}")
            library.write_private(draft, json.dumps(_read(self.path) | changed, indent=2))
            draft.replace(self.path)
            self._loaded = self._values()


def _read(path: Path) -> dict[str, object]:
    """Return the file's values. A damaged file is renamed, so that its owner can repair it."""
    with suppress(OSError):
        with suppress(ValueError):
            if isinstance(values := json.loads(path.read_text(encoding="utf-8-sig")), dict):
                return values
        path.replace(path.with_suffix(".bad"))  # A typing mistake must not cost someone their keys.
    return {}
