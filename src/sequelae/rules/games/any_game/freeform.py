"""The freeform game, in which the GM resolves each blow. It is a game file that comes with the program."""

from sequelae.i18n import N_, _
from sequelae.rules.fields import AMMO
from sequelae.rules.games.any_game import fields, reading
from sequelae.rules.games.any_game.game import FileGame
from sequelae.rules.games.any_game.harm import FileHarm
from sequelae.rules.parts.combat import Combat
from sequelae.rules.raw_tables import Data


class _FreeformTitle:
    """A descriptor that gives the freeform game's title in the reader's language, on the class as on an instance."""

    def __get__(self, game: object, owner: type) -> str:
        return _("Freeform")


class FreeformHarm(FileHarm):
    """The inputs of a blow that the GM has resolved by their own book."""

    weapon_fields = (*fields.WEAPON[:2], AMMO)
    attack_fields = fields.BY_HAND


class Freeform(FileGame):
    """The game whose file is `any.toml`."""

    id = "any"
    title = _FreeformTitle()
    address = N_("Any game: you resolve a blow by your own book, then type the loss and the wound.")
    parts = (FreeformHarm, Combat, *FileGame.parts)  # The first of a kind counts, and the bare `Combat` is none.

    @classmethod
    def shipped_tables(cls) -> Data:
        return reading.tables_of(reading.shipped("any"), origin="house")
