"""The pages of an open campaign, a folder each. `elsewhere` imports them all, so it is imported on first use."""

from typing import TYPE_CHECKING

from sequelae.lazy import submodule_loader

if TYPE_CHECKING:
    from sequelae.tui.pages import elsewhere
else:
    __getattr__ = submodule_loader(__name__)
