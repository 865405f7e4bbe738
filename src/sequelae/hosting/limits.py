"""The limits of a shared table. docs/hosting.md states each figure."""

SEATS = 16
SEATS_PER_GUEST = 3
LOGGING_IN = 32
LOGIN_SECONDS = 120
LOGIN_TRIES = 64
GUESSES = 6
WRONG_GUESS_SECONDS = 1
KEEPALIVE_SECONDS = 10
MISSED_KEEPALIVES = 3
COLUMNS = 500
LINES = 200
PASTE_BYTES = 128 * 1024
BURST_BYTES = 512 * 1024
BYTES_PER_SECOND = 16 * 1024
MESSAGE_BYTES = 1024 * 1024
PAGE_CONNECTIONS = 128


def screen_size(columns: int, lines: int) -> tuple[int, int]:
    """Return the columns and the lines on which a guest's app may draw. Zero stands for an unknown size."""
    return min(columns or 80, COLUMNS), min(lines or 24, LINES)
