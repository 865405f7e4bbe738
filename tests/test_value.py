"""A `Value` cannot be changed, and `replace` copies it as it copies a dataclass."""

import pytest

from sequelae.rules.dice import D6, Die
from sequelae.rules.world import Turns
from sequelae.value import replace


def test_a_value_is_really_frozen():
    with pytest.raises(AttributeError):
        D6.sides = 7
    assert Die(1, 6) == D6


def test_replace_copies_values_and_dataclasses():
    assert replace(D6, count=3) == Die(3, 6)
    assert replace(Turns(), round=2) == Turns(round=2)
