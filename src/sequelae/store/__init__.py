"""One SQLite file a campaign: its tables, its history and its journal. Rows never leave this package."""
