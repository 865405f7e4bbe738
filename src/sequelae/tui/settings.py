"""What the app remembers from one run to the next. Nothing of a campaign is here."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from sequelae.campaign import library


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
    path: Path = field(default_factory=settings_path, compare=False)
    """Where they are kept: each guest of a shared table has a file of their own."""

    @classmethod
    def load(cls, path: Path | None = None) -> Self:
        """A value that is missing or has the wrong type keeps its default."""
        settings = cls(path=path or settings_path())
        with suppress(OSError, ValueError, AttributeError):
            for name, value in json.loads(settings.path.read_text(encoding="utf-8-sig")).items():
                if type(value) is type(vars(settings).get(name, cls)):
                    setattr(settings, name, value)
        settings.keys = {command: key for command, key in settings.keys.items() if isinstance(key, str)}
        return settings

    def save(self) -> None:
        """Play goes on even if they cannot be saved."""
        path, values = self.path, {name: value for name, value in vars(self).items() if name != "path"}
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_suffix(f".{os.getpid()}")
            draft.write_text(json.dumps(values, indent=2), encoding="utf-8")
            draft.replace(path)
