"""Importing a package's modules only when they are first used, so that the program starts sooner."""

import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from importlib.util import find_spec
from pkgutil import walk_packages
from types import ModuleType


def submodule_loader(package: str) -> Callable[[str], ModuleType]:
    """Return the `__getattr__` with which a package imports each of its modules when it is first read.

    The package also imports those modules under `TYPE_CHECKING`, so that mypy and import-linter see them.
    """

    def load(name: str) -> ModuleType:
        if find_spec(f"{package}.{name}") is None:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return import_module(f"{package}.{name}")

    return load


def load_the_rest(package: str) -> Iterator[ModuleType]:
    """Import the modules of a package that are not loaded yet, and yield each one. The caller can pause in between."""
    for module in walk_packages(sys.modules[package].__path__, f"{package}."):
        if module.name not in sys.modules:
            yield import_module(module.name)
