"""The armour editor, and the gear forms and the catalogue that the sheet shares with it."""
