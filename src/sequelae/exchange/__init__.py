"""Data in and out: spreadsheets, the JSON export, house rules, recaps and the site."""
