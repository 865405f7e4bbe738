"""The Rules page: every rule value with its origin, and this table's changes."""
