"""Choosing from a list by typing."""

import pytest

from sequelae.tui.widgets.type_ahead import TypeAhead

LABELS = ["left leg", "left arm", "right arm", "Épée", "Ganger 1", "Ganger 2", "Ganger 12"]


@pytest.mark.parametrize(
    ("typed", "chosen"),
    [
        ("l", "left leg"),
        ("ll", "left arm"),
        ("lll", "left leg"),
        ("la", "left arm"),
        ("left a", "left arm"),
        ("arm", "left arm"),
        ("ep", "Épée"),
        ("gang2", "Ganger 2"),
        ("g12", "Ganger 12"),
        ("lr", "right arm"),
        ("z", None),
    ],
)
def test_letters_choose_by_start_initials_or_number_and_a_repeated_one_steps_on(typed, chosen):
    search = TypeAhead()
    current = None
    for letter in typed:
        if found := search.press({label: label for label in LABELS}, current, letter):
            current = found[0]
    assert current == chosen
