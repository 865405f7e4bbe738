"""Shortening a frame for a slow link. Textual gives each run of text both its colours, and resets them after it."""

import re
from functools import lru_cache
from typing import NamedTuple

_STYLED = re.compile(r"\x1b\[([0-9;]+)m([^\x1b]*)\x1b\[0m|([^\x1b\n]+|\x1b(?!\[[0-9;]+H))|\x1b\[[0-9;]+H")
_IDLE_MOVES = re.compile(r"(?:\x1b\[[0-9;]+H|\n)+(?=\x1b\[[0-9;]+H)")
_CODE = re.compile(r"[34]8;2;\d+;\d+;\d+|[34]8;5;\d+|\d+")
_RESET = "\x1b[0m"
_ENDS = {"1": "22", "2": "22", "3": "23", "4": "24", "5": "25", "7": "27", "9": "29", "21": "24"}
"""The code that ends each of Textual's effects."""
_SEEN_ON_A_SPACE = {"4", "7", "9", "21"}
"""Lines, and reverse video."""


class _Pen(NamedTuple):
    effects: tuple[str, ...] = ()
    ink: str = ""
    paper: str = ""


@lru_cache(maxsize=1024)
def _pen(codes: str) -> _Pen:
    effects, ink, paper = [], "", ""
    for code in _CODE.findall(codes):
        number = int(code.partition(";")[0])
        if 30 <= number <= 39 or 90 <= number <= 97:
            ink = code
        elif 40 <= number <= 49 or 100 <= number <= 107:
            paper = code
        else:
            effects.append(code)
    return _Pen(tuple(effects), ink, paper)


@lru_cache(maxsize=4096)
def _change(held: _Pen, wanted: _Pen, blank: bool) -> tuple[str, _Pen]:
    """The sequence to send, and the pen that the terminal then holds."""
    if blank and _SEEN_ON_A_SPACE.isdisjoint(held.effects + wanted.effects):
        wanted = held._replace(paper=wanted.paper)
    codes = [*(_ENDS[code] for code in held.effects), *wanted.effects] if wanted.effects != held.effects else []
    codes += [wanted.ink or "39"] if wanted.ink != held.ink else []
    codes += [wanted.paper or "49"] if wanted.paper != held.paper else []
    return (f"\x1b[{';'.join(codes)}m" if codes else ""), wanted


def shortened(frame: str) -> str:
    """The same picture, with a style sent only where it changes, and no move that another follows."""
    held = _Pen()

    def run(found: re.Match[str]) -> str:
        nonlocal held
        codes, words, unstyled = found.groups()
        if codes is None and unstyled is None:
            return found[0]
        words = unstyled or words
        sequence, held = _change(held, _pen(codes or ""), not words.strip(" "))
        return sequence + words

    return _STYLED.sub(run, _IDLE_MOVES.sub("", frame)) + _RESET
