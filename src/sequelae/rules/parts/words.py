"""The words that a game has for its points, its rolls and its rules."""

from collections.abc import Mapping

from sequelae.i18n import N_, _
from sequelae.rules.parts import Part
from sequelae.rules.type_variables import T, W
from sequelae.rules.vocabulary import CORE_PURPOSES


class TranslatedTitle:
    """A game's title that is a message. It reads in the reader's language, on the game's class as on an instance."""

    def __init__(self, message: str) -> None:
        self._message = message

    def __get__(self, game: object, owner: type) -> str:
        return _(self._message)


class Words(Part[W, T]):
    """A game's own words. Each label is a message to translate."""

    summary: str = ""
    """One line that tells someone who is choosing a game what this one is like."""
    points: str = N_("Points")
    points_unit: tuple[str, str] = (N_("point"), N_("points"))
    """The word that follows a number of points, in the singular and the plural."""
    damage: str = N_("damage")
    penalty: str = N_("{penalty} to all tests")
    """The message that says what the penalty of wounds applies to."""
    downtime: str = N_("downtime")
    """The top bar's word for the time between game sessions. A game that has a downtime of its own needs another."""
    special_success: str = N_("special success")
    special_failure: str = N_("special failure")
    purposes: Mapping[str, str] = {}
    """The label of each kind of roll that the game adds to those of the core."""
    terms: Mapping[str, str] = {}
    rule_names: Mapping[str, str] = {}
    """The name of each part of a rule key. A `table.part` entry names a part that has its own meaning in that table."""
    rule_notes: Mapping[str, str] = {}
    """An explanation for each rule value whose name is not enough, by its whole key or by the key's last part."""
    experience_advice: str = ""
    """A message that says how much experience the game gives for a game session, if it says."""

    def purpose(self, purpose: str) -> str:
        """Return the name of a kind of roll, as a message to translate."""
        if purpose == "damage":
            return self.damage
        return self.purposes.get(purpose) or CORE_PURPOSES.get(purpose, purpose)
