"""Limits on input, set far above real use."""

NAME_LENGTH = 80
NOTE_LENGTH = 20_000
LINE_LENGTH = 500
NUMBER = 99_999
MODIFIER = 999
COPIES = 200
SKILLS = 200
CONDITIONS = 50
ITEMS = 500
"""The most kinds of item on one sheet."""
ITEM_COUNT = 999_999
MONEY = 999_999_999_999
EXPERIENCE = 999_999_999
KEPT_NOTES = 100_000
FALL_METRES = 1_000
DURATION_YEARS = 100
SEED = 2**63 - 1
OPEN_REQUESTS = 10
DICE_TAKEN_BACK = 3
"""The most dice of one request that players may take back."""
PER_MINUTE = 30
"""The most requests, and the most messages, that a player may send in a minute."""
EVENTS = 100_000
"""The most events that one wait may cause."""
