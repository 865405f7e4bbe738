"""Finding a choice from the first letters of its label, as they are typed."""

from collections.abc import Hashable, Mapping
from string import digits

from sequelae.text import fold

Choices = Mapping[Hashable, str]


def _starting_with(choices: Choices, prefix: str) -> list[Hashable]:
    """Return the choices whose label starts with the prefix, then those in which a later word does."""
    labels = {key: fold(label) for key, label in choices.items()}
    first = [key for key, label in labels.items() if label.startswith(prefix)]
    return first + [key for key, label in labels.items() if key not in first and f" {prefix}" in label]


def _with_initials(choices: Choices, initials: list[str]) -> list[Hashable]:
    return [key for key, label in choices.items() if [word[0] for word in fold(label).split()] == initials]


def _numbered(choices: Choices, typed: str) -> list[Hashable]:
    """Return the choices that start with the letters of `typed`, and end with its number."""
    name = typed.rstrip(digits)
    if not name:
        return []
    ending = f" {typed.removeprefix(name)}"
    return [key for key in _starting_with(choices, name.rstrip()) if choices[key].endswith(ending)]


class TypeAhead:
    """The letters that have been typed so far on one control."""

    def __init__(self) -> None:
        self._typed = ""

    def forget(self) -> None:
        self._typed = ""

    def continuations(self, choices: Choices, letter: str) -> list[Hashable]:
        """Return the choices that match what has been typed so far, followed by this letter.

        Numbers and initials match too: `gang2` finds Ganger 2, and `la` finds left arm.
        """
        if not self._typed:
            return []
        if found := _starting_with(choices, self._typed + letter):
            return found
        if letter.isdigit():
            return _numbered(choices, self._typed + letter)
        return [] if letter == self._typed else _with_initials(choices, [self._typed, letter])

    def press(self, choices: Choices, current: Hashable, letter: str) -> list[Hashable]:
        """Take one more letter, and return the choices that now match, with the one to select first.

        A letter that continues no label starts a new search. Repeating it steps through the choices that it starts.
        """
        if found := self.continuations(choices, letter):
            self._typed += letter
        elif found := _starting_with(choices, letter):
            if self._typed == letter and current in found:
                following = found.index(current) + 1
                found = found[following:] + found[:following]
            self._typed = letter
        return found
