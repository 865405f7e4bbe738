"""The Rules page: every rule value with its origin, and this table's changes."""

from sequelae.tui.pages.rules.page import RulesPage

__all__ = ["RulesPage"]
