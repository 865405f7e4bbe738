"""How a penalty is written, wherever it is typed."""

import re


def signed_penalty(written: object, number: int) -> int:
    """Convert a penalty to a signed modifier. `written` is the text as typed, and `number` is its parsed value.

    A penalty with no sign is subtracted. Only an explicit plus sign makes it a bonus.
    """
    is_bonus = isinstance(written, str) and written.lstrip().startswith("+")
    return number if is_bonus else -abs(number)


def table_penalty(written: object) -> object:
    """Return the modifier that a penalty in a rule table means. A bonus is kept there as text, such as `"+2"`."""
    if type(written) is int or (isinstance(written, str) and re.fullmatch(r"[+-]?[0-9]{1,20}", written)):
        return signed_penalty(written, int(written))
    return written


def written_penalty(modifier: int) -> int | str:
    """Return a modifier in the form that a rule table keeps, which `table_penalty` reads back."""
    return f"+{modifier}" if modifier > 0 else modifier
