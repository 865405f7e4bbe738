"""A shortened frame draws the same picture, as a terminal emulator sees it."""

import random

import pyte
import pytest

from sequelae.tui.escapes import shortened

EFFECTS = ["", "1", "3", "4", "7", "9", "1;3"]
INKS = ["", "31", "39", "97", "38;5;4", "38;2;1;7;48"]
PAPERS = ["", "42", "49", "48;5;38", "48;2;38;2;4"]


def picture(frame):
    """Of a space, only its background and any lines show."""
    screen = pyte.Screen(80, 4)
    pyte.Stream(screen).feed(frame + "end")
    cells = (screen.buffer[y][x] for y in range(4) for x in range(80))
    return [c.bg if c.data == " " and not (c.underscore or c.reverse or c.strikethrough) else c for c in cells]


def any_run(chance):
    codes = ";".join(filter(None, map(chance.choice, (EFFECTS, INKS, PAPERS))))
    words = chance.choice(["", " ", "  ", "é", "a b", "[0m"])
    return f"\x1b[{codes}m{words}\x1b[0m" if codes else words


@pytest.mark.parametrize("seed", range(20))
def test_the_picture_is_the_same(seed):
    chance = random.Random(seed)
    frame = "\n".join(f"\x1b[{y};2H" + "".join(any_run(chance) for _run in range(20)) for y in (1, 2, 3))
    assert picture(shortened(frame)) == picture(frame)


def test_a_style_is_sent_only_where_it_changes():
    frame = "\x1b[31;44ma\x1b[0m\x1b[32;44m \x1b[0m\x1b[2;1H\x1b[31;44mb\x1b[0m\x1b[33;44mc\x1b[0m"
    assert shortened(frame) == "\x1b[31;44ma \x1b[2;1Hb\x1b[33mc\x1b[0m"
