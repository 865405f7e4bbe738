"""Sequelae: a campaign manager for tabletop role-playing games in which wounds last.

The public interface is `run`, `Refused` and `__version__`. Every module of the package is private, and may change in
any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from sequelae.errors import Refused

if TYPE_CHECKING:
    from sequelae.cli.api import run

__all__ = ["Refused", "__version__", "run"]
__version__ = "0.3.0"


def __getattr__(name: str) -> object:
    """Import `run` on first use. A top-level import would be circular, since every module imports this package."""
    if name == "run":
        return import_module("sequelae.cli.api").run
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
