"""Guesses of a character's next weapon and target in a fight, which forms use as their default values."""

from collections.abc import Callable

from sequelae.campaign.actions import Attack, Hit
from sequelae.campaign.names import Ref, matches
from sequelae.campaign.views.reading import TableView
from sequelae.campaign.views.sheets import WeaponView
from sequelae.rules.fields import RawValues
from sequelae.rules.game import Game


class Habits:
    """Guesses an attacker's weapon and target from the recent blows."""

    def __init__(
        self,
        game: Game,
        table: TableView,
        recent: list[Hit],
        catalogue: Callable[[int | None], list[WeaponView]] | None = None,
    ) -> None:
        """`catalogue` gives the weapons that an attacker can use besides their own."""
        self._game = game
        self._table = table
        self._catalogue = catalogue
        self.recent = list(recent)
        """Hits and attacks, newest first."""

    def _id_of(self, ref: Ref | None) -> int | None:
        """Return the id that a reference stands for. Actions from the command line give names."""
        if not isinstance(ref, str):
            return ref
        return next((other.id for other in matches(ref, self._table.characters)), None)

    def attacker_of(self, hit: Hit) -> int | None:
        return self._id_of(hit.attacker)

    def weapons(self, attacker: int | None) -> dict[int, WeaponView]:
        """Return the attacker's own weapons, then the catalogue's, by id."""
        own = self._table.character(attacker)
        others = self._catalogue(attacker) if self._catalogue else []
        return {weapon.id: weapon for weapon in [*(own.weapons if own else []), *others]}

    def weapon(self, attacker: int | None, *, borrow: bool) -> tuple[int | None, RawValues]:
        """Return the id and the options of the weapon that the attacker used last, or else of their first.

        A weapon with no ammunition left is passed over if there is another. With `borrow`, an unarmed attacker is
        given the weapon that anyone used last.
        """
        weapons = self.weapons(attacker)
        own = self._table.character(attacker)
        armed = bool(own and own.weapons)
        figures = [item.key for item in self._game.harm.weapon_fields if item.is_figure]
        theirs = [hit for hit in self.recent if self.attacker_of(hit) == attacker]
        for hit in theirs or (self.recent if borrow and not armed else []):
            if hit.weapon is None and any(hit.options.get(key) not in (None, "") for key in figures):
                return None, dict(hit.options)
            if theirs and hit.weapon is None and isinstance(hit, Attack):
                break  # An attack that names no weapon is made with the attacker's first.
            if isinstance(hit.weapon, int) and hit.weapon in weapons and weapons[hit.weapon].stock != 0:
                return hit.weapon, weapons[hit.weapon].options
        candidates = (own.weapons if own else []) if borrow else list(weapons.values())
        first = min(candidates, key=lambda weapon: weapon.stock == 0, default=None)
        return (first.id, first.options) if first else (None, {})

    def target(self, attacker: int | None) -> int | None:
        """Return the id of the attacker's likely target.

        That is their last target, or else whoever last attacked them, or else the first opponent in the turn order.
        """
        if (own := self._table.character(attacker)) is None:
            return None
        others = [
            other for other in self._table.acting_order if other.active and not other.away and not own.sides_with(other)
        ]
        others.sort(key=lambda other: (not other.able, other.side == "neutral", other.hidden))
        standing = [other.id for other in others if other.able]
        struck = (self._id_of(ref) for hit in self.recent if self.attacker_of(hit) == attacker for ref in hit.targets)
        striking = (self.attacker_of(hit) for hit in self.recent if attacker in map(self._id_of, hit.targets))
        known = (key for keys in (struck, striking) for key in keys if key in standing)
        return next(known, others[0].id if others else None)
