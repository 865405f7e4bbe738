"""Spreadsheets. In: `grid`, `tables`, then `plan`. Out: `roster`, then `writing`."""
