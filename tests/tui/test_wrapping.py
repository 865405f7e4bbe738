"""Where lines are broken."""

import pytest
from textual.app import App

from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.styled_text import wrapped


def test_the_spaces_that_never_break_still_count_in_a_lines_width():
    drawn = wrapped("Avec : Loup 1, Loup 2, Loup 3, Loup 4.", 20)
    assert [line.plain for line in drawn] == ["Avec : Loup 1,", "Loup 2, Loup 3,", "Loup 4."]


@pytest.mark.parametrize("tied", ["14 j", "53 %", "fini ?", "fini\xa0:", "« oui »", "Rat 2.", "Esquive -10"])
def test_a_line_is_not_broken_before_a_unit_or_french_punctuation(tied):
    words = f"Il dit {tied}"
    assert [line.plain for line in wrapped(words, len(words) - 1)] == ["Il dit", tied]


async def test_a_label_breaks_its_lines_in_the_same_way_at_each_width():
    app = App()
    async with app.run_test(size=(20, 5)) as pilot:
        label = TextLabel("Il dit 53 %")
        await app.mount(label)
        for width, expected in [(10, ["Il dit", "53 %"]), (11, ["Il dit 53 %"])]:
            await pilot.resize_terminal(width, 5)
            await pilot.pause()
            assert [line.text.rstrip() for line in label.render_lines(label.size.region)] == expected
