"""A `Value` compares, hashes and prints as a frozen dataclass does."""

from dataclasses import field, replace
from functools import cached_property

import pytest

from sequelae.value import Value


class Blow(Value):
    loss: int
    secret: str = field(default="", compare=False, repr=False)

    @cached_property
    def doubled(self):
        return self.loss * 2


class AimedBlow(Blow, kw_only=True):
    location: str


class Graze(Blow):
    pass


def test_values_are_equal_by_class_and_compared_fields():
    used = Blow(3, "poisoned")
    assert used.doubled == 6
    assert {used, Blow(3), replace(Blow(4), loss=3)} == {Blow(3)}
    assert Blow(3) not in (Blow(4), Graze(3), (3,), None)
    assert AimedBlow(3, location="head") != AimedBlow(3, location="chest")


def test_a_value_prints_all_but_its_hidden_fields():
    assert repr(AimedBlow(3, "poisoned", location="head")) == "AimedBlow(loss=3, location='head')"


def test_fields_can_be_made_keyword_only():
    with pytest.raises(TypeError, match="positional"):
        AimedBlow(3, "", "head")
