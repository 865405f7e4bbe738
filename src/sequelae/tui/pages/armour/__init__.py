"""The armour editor, and the gear forms and the catalogue that the sheet shares with it."""

from sequelae.tui.pages.armour.page import ArmourPage

__all__ = ["ArmourPage"]
