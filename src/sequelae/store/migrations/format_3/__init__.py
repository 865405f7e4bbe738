"""The steps of the migration to format 3, one module a feature. `versions/0003_format_3.py` runs them in order."""
