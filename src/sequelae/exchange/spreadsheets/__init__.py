"""Spreadsheets. In: `reading` (`grid`, `block`, `records`), then `plan`. Out: `roster`, then `writing`."""
