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
"""Each location is of one part, which gives it its modifiers and its sequelae."""
LIMBS = ("arm", "leg", "wing", "tail")
WHOLE = N_("all")


class Location(Value):
    label: str
    """A message to translate, as is `group`."""
    part: str
    group: str = ""
    """The word for it and its like, such as `arms`."""


class Body(Value):
    key: str
    label: str
    die: Die
    locations: dict[str, Location]
    rolls: dict[str, range]
    """The faces of `die` that give each location."""

    def location_at(self, roll: int) -> str:
        return next(key for key, faces in self.rolls.items() if roll in faces)

    @property
    def groups(self) -> dict[str, list[str]]:
        """Locations by the word that names them together."""
        groups: dict[str, list[str]] = {}
        for key, location in self.locations.items():
            if location.group:
                groups.setdefault(location.group, []).append(key)
        return groups | {WHOLE: list(self.locations)}

    def landing(self, location: str, missing: Collection[str]) -> str:
        """Where a blow that is rolled there lands: on the trunk, if that limb is missing."""
        if location not in missing:
            return location
        return min(self.locations, key=lambda key: (key in missing, self.locations[key].part != "trunk"))

    def fitted(self, covers: Collection[str], others: Iterable["Body"]) -> list[str]:
        """What a piece of armour covers on this body: all of it, if it covered the whole of another."""
        whole = any(set(other.locations) == set(covers) for other in others)
        return [key for key in self.locations if whole or key in covers]
