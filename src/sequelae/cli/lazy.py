"""Modules that load at first use, since help and completion must not wait for the rules and the database."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__all__ = ["actions"]


class _Deferred:
    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, name: str) -> Any:
        return getattr(import_module(self._module), name)


if TYPE_CHECKING:
    from sequelae.campaign import actions
else:
    actions = _Deferred("sequelae.campaign.actions")
