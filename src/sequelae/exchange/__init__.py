"""Data in and out: spreadsheets, the JSON export, house rules and recaps."""
