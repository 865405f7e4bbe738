"""The Archive screen."""

from sequelae.tui.pages.journal.page import JournalPage

__all__ = ["JournalPage"]
