"""The bodies of a game, and the limbs that its characters have lost."""

from functools import cached_property

from sequelae.i18n import _
from sequelae.rules.body import Body, Location
from sequelae.rules.dice import Die
from sequelae.rules.parts import Part
from sequelae.rules.state import Character, Sequela
from sequelae.rules.type_variables import T, W


class Anatomy(Part[W, T]):
    """A game's bodies, as its tables describe them. A game with a single location has no anatomy to show."""

    def __bool__(self) -> bool:
        return len(self.locations) > 1

    @cached_property
    def locations(self) -> dict[str, Location]:
        """Return the locations of all the game's bodies, by key."""
        rows = self.tables.anatomy
        used = {key for body in self.tables.bodies for key in self.tables.ranges(body)[1]}
        return {
            key: Location(row.name.message, row.part, row.group.message if row.group else "")
            for key, row in rows.items()
            if key in used
        }

    @cached_property
    def bodies(self) -> dict[str, Body]:
        bodies = {}
        for key, row in self.tables.bodies.items():
            rolls = {place: range(low, high + 1) for place, (low, high) in self.tables.ranges(key)[1].items()}
            locations = {place: self.locations[place] for place in rolls}
            bodies[key] = Body(key, row.name.message, Die.parse(row.dice), locations, rolls)
        return bodies

    def body(self, character: Character | None = None) -> Body:
        """Return a character's body, or the game's usual body if no character is given."""
        return self.bodies[character.body if character else self.tables.usual_body]

    def label(self, key: str) -> str:
        """Return the translated name of a location, or its key if a house rule has since removed it.

        The name is empty in a game that has no anatomy, where there is no place to tell from another.
        """
        if not self:
            return ""
        return _(self.locations[key].label) if key in self.locations else key

    def part_of(self, location: str) -> str:
        return self.locations[location].part if location in self.locations else "trunk"

    def takes_limb(self, sequela_key: str) -> bool:
        """Return whether a sequela is the loss of a limb."""
        return sequela_key in self.tables.sequelae and self.tables.sequelae[sequela_key].role == "severed"

    def amputated(self, location: str) -> str | None:
        """Return the key of the sequela that an amputation leaves at a location, or None if there is none.

        This is the lost-limb sequela that lists no damage types, so that no wound can cause it.
        """
        rows = ((key, row) for key, row in self.tables.sequelae.items() if self.takes_limb(key) and not row.types)
        return next((key for key, row in rows if self.part_of(location) in row.parts), None)

    def lost_limbs(self, character: Character) -> dict[str, Sequela]:
        """Return the sequela of each limb that a character has lost, by location."""
        return {sequela.location: sequela for sequela in character.lasting_sequelae if self.takes_limb(sequela.key)}

    def missing_limbs(self, character: Character) -> list[str]:
        """Return the locations of the lost limbs that have no prosthesis."""
        return [location for location, sequela in self.lost_limbs(character).items() if sequela.prosthesis is None]

    def is_artificial(self, character: Character, location: str) -> bool:
        """Return whether the limb at a location has been replaced by a prosthesis."""
        return location in self.lost_limbs(character) and location not in self.missing_limbs(character)

    def prosthesis_name(self, key: str, own_words: str) -> str:
        """Return the name that the GM gave to a prosthesis, or else its name in the catalogue."""
        entry = self.tables.catalogue.prostheses.get(key)
        return own_words or (str(entry.name) if entry else key)
