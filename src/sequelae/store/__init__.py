"""The campaign file: one SQLite database that holds a campaign's state, its history and its journal."""
