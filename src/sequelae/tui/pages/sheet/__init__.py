"""The character sheet."""

from sequelae.tui.pages.sheet.page import SheetPage

__all__ = ["SheetPage"]
