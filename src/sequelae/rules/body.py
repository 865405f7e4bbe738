"""Bodies: the locations that a character can be hit on, as the rule tables describe them."""

from collections.abc import Collection, Iterable

from sequelae.i18n import N_
from sequelae.rules.dice import Die
from sequelae.value import Value

PARTS = {
    "head": N_("head"),
    "trunk": N_("trunk"),
    "arm": N_("arm"),
    "leg": N_("leg"),
    "wing": N_("wing"),
    "tail": N_("tail"),
}
"""The kinds of location, with their labels. A location's part decides its modifiers and its sequelae."""
LIMBS = ("arm", "leg", "wing", "tail")
WHOLE = N_("all")
"""The word for the group of every location of a body."""


class Location(Value):
    """A place where a body can be hit. Its `label` and `group` are messages to translate."""

    label: str
    part: str
    group: str = ""
    """The word that names this location together with similar ones, such as `arms`."""


class Body(Value):
    """A shape of body, with its locations and the roll that picks one."""

    key: str
    label: str
    die: Die
    locations: dict[str, Location]
    rolls: dict[str, range]
    """The results of `die` that give each location."""

    @property
    def trunk(self) -> str:
        """The key of the body's first location on the trunk, or else of its first location."""
        return min(self.locations, key=lambda key: self.locations[key].part != "trunk")

    def location_at(self, roll: int) -> str:
        return next(key for key, faces in self.rolls.items() if roll in faces)

    @property
    def groups(self) -> dict[str, list[str]]:
        """Return the keys of the locations in each group, by the group's name."""
        groups: dict[str, list[str]] = {}
        for key, location in self.locations.items():
            if location.group:
                groups.setdefault(location.group, []).append(key)
        return groups | {WHOLE: list(self.locations)}

    def landing(self, location: str, missing: Collection[str]) -> str:
        """Return where a blow lands when that location is rolled. A blow to a missing limb lands on the trunk."""
        if location not in missing:
            return location
        return min(self.locations, key=lambda key: (key in missing, self.locations[key].part != "trunk"))

    def fitted(self, covers: Collection[str], others: Iterable["Body"]) -> list[str]:
        """Return the locations of this body that a piece of armour protects, given the locations that it `covers`.

        Armour that covers every location of one of the `others` bodies also covers every location of this body.
        """
        whole = any(set(other.locations) == set(covers) for other in others)
        return [key for key in self.locations if whole or key in covers]
