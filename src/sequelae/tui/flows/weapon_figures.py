"""Which of a weapon's figures a form shows and sends. The game says which of them apply."""

from collections.abc import Sequence

from sequelae.rules.fields import Field, RawValues, is_given
from sequelae.rules.game import Game
from sequelae.value import Value


class WeaponFigures(Value):
    """The fields of a weapon in one form."""

    game: Game
    fields: Sequence[Field]
    stored: RawValues
    """The values of the weapon before any edit."""
    rolled: bool = True
    """Whether the weapon may be used in a roll to hit."""

    def in_use(self, values: RawValues) -> list[Field]:
        """Return the fields to show, given what the controls hold.

        A weapon may have been saved with a value that does not apply to it, for instance from the command line. That
        field is shown too, because its value may still count.
        """
        usual = {item.key for item in self.game.harm.applicable(self.fields, self.stored, rolled=True)}
        unusual = {key for key, value in self.stored.items() if is_given(value) and key not in usual}
        applying = {item.key: item for item in self.game.harm.applicable(self.fields, values, rolled=self.rolled)}
        return [applying.get(item.key, item) for item in self.fields if item.key in applying or item.key in unusual]

    def sent(self, values: RawValues) -> dict[str, object]:
        """Return a value for every field. It is None for a hidden field, whatever its control still holds."""
        shown = {item.key for item in self.in_use(values)}
        return {item.key: values.get(item.key) if item.key in shown else None for item in self.fields}
