"""Whole campaign files: a summary of one for a list, and the export and restoring of all its rows."""
