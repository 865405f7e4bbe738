"""The Healing screen."""

from sequelae.tui.pages.healing.page import HealingPage

__all__ = ["HealingPage"]
