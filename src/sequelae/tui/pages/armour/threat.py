"""How armour fares against one attack, with and without a piece."""

from collections.abc import Iterator
from contextlib import suppress

from sequelae.campaign import CharacterView, PieceView, blow_text, hit_odds, hit_text
from sequelae.campaign.actions import Hit
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.tui.controller import Controller
from sequelae.tui.flows.hit import HitForm
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.styled_text import TextPart, lines, text
from sequelae.value import replace


class ThreatForm(HitForm):
    """The hit form, used to choose the attack that armour is tried against. It hits nobody, and sets `chosen`."""

    SAVES = False

    def __init__(self, controller: Controller, shown: Hit | None) -> None:
        super().__init__(controller, _("Try the armour against"), _("Choose"))
        self.chosen: Hit | None = None
        self._shown = shown
        if shown:
            self._habits.recent.insert(0, shown)

    def first_attacker(self) -> int | None:
        return self._habits.attacker_of(self._shown) if self._shown else None

    def opened(self) -> None:
        super().opened()
        if shown := self._shown:
            self.control("location").set(shown.location)
            for item in (*self.weapon_fields(), *self.controller.game.harm.attack_fields):
                if (value := shown.options.get(item.key)) is not None:
                    self.control(item.key).set(item.parse(value))
            self.refresh_preview()

    def holds_work(self) -> bool:
        """Return False, so that Esc closes the form without asking. This trial attack is never saved."""
        return False

    def first_key(self) -> str:
        return "weapon"

    async def submit(self) -> None:
        hit_odds(self.controller.views, self.action())
        self.chosen = self.action()
        self.finish(None)


class Threat:
    """The attack that armour is tried against: the GM's choice, or else the last hit, or else a catalogue weapon."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._chosen: Hit | None = None

    @property
    def available(self) -> bool:
        game = self._controller.game
        return not game.harm.is_by_hand and self._controller.views.viewer.gm

    async def choose(self) -> None:
        if not (character := self._controller.subject()).active:
            raise Refused(_("{name} cannot be hit.").format(name=character.name))
        form = ThreatForm(self._controller, self._attack_on(character))
        await form.ask()
        self._chosen = form.chosen or self._chosen
        self._controller.screen.redraw()

    def describe(self, character: CharacterView, piece: PieceView | None) -> tuple[str, TextPart]:
        """Return the attack in words, and its odds with and without a piece of armour."""
        key = ("threat", repr(self._chosen), character.id, piece and piece.id, current_app().settings.dark)
        return self._controller.cached(key, lambda: self._describe(character, piece))

    def by_location(self, character: CharacterView) -> list[tuple[str, str]]:
        """Return the name of each location, and the odds if the attack lands there on the armour that is worn."""
        key = ("threat by location", repr(self._chosen), character.id)
        return self._controller.cached(key, lambda: list(self._by_location(character)))

    def _by_location(self, character: CharacterView) -> Iterator[tuple[str, str]]:
        if (hit := self._attack_on(character)) is None:
            return
        for place, location in character.body.locations.items():
            with suppress(Refused):  # A lost limb cannot be hit.
                (odds,) = hit_odds(self._controller.views, replace(hit, location=place)).values()
                yield _(location.label), hit_text(odds, self._controller.game, brief=True)

    def _candidates(self, wearer: CharacterView) -> Iterator[Hit]:
        """Yield the attacks to try, the preferred one first."""
        views = self._controller.views
        if self._chosen:
            yield self._chosen
        yield from (replace(hit, location=None) for hit in self._controller.recent_hits()[:1])
        # The catalogue starts with fists, against which no armour shows a difference.
        weapons = views.catalogue().weapons
        for weapon in weapons[len(weapons) // 2 :][:1]:
            # A weapon may need its wielder's strength: the wearer's own then stands in.
            yield from (Hit([], {}, by, weapon.id) for by in (None, wearer.id))

    def _attack_on(self, character: CharacterView) -> Hit | None:
        """Return the first candidate attack that can still be made on a character."""
        for hit in self._candidates(character):
            with suppress(Refused):  # Its weapon or its attacker may be gone.
                hit_odds(self._controller.views, aimed := replace(hit, targets=[character.id]))
                return aimed
        return None

    def _describe(self, character: CharacterView, piece: PieceView | None) -> tuple[str, TextPart]:
        hit = self._attack_on(character)
        return (blow_text(self._controller.views, hit), self._figures(hit, piece)) if hit else ("", "")

    def _figures(self, hit: Hit, piece: PieceView | None) -> TextPart:
        def odds(wearing: tuple[int, bool] | None) -> str:
            (found,) = hit_odds(self._controller.views, hit, wearing).values()
            return hit_text(found, self._controller.game, brief=True)

        if piece is None:
            return odds(None)
        labels = {True: _("with it"), False: _("without")}
        width = max(map(len, labels.values())) + 2
        return lines(
            *(
                text((label.ljust(width), "dim"), (odds((piece.id, worn)), "strong" if worn == piece.worn else "plain"))
                for worn, label in labels.items()
            )
        )
