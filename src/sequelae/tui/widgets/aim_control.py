"""The one control with which an attack is aimed."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.fields import RawValues
from sequelae.rules.parts.combat import Aim
from sequelae.tui.widgets.controls import MultiControl
from sequelae.tui.widgets.styled_text import fitted, text

LOCATION = "location"
"""The key of the control, and of the location among its values."""


def _choice(key: str, value: object) -> str:
    """Return the key in the list of the choice that gives a field this value."""
    return f"{key}={value}"


class AimControl(MultiControl):
    """A list of the target's locations, and of whatever else aiming buys in the game. Several can be ticked."""

    def __init__(self) -> None:
        super().__init__(LOCATION, _("Aim"), {})
        self._aims: dict[str, Aim] = {}

    def offer_aims(self, places: Mapping[str, str], others: Sequence[Aim]) -> None:
        """Replace the choices, and keep those of the ticked ones that are still offered."""
        aims = [*(Aim(label, LOCATION, key) for key, label in places.items()), *others]
        self._aims = {_choice(aim.key, aim.value): aim for aim in aims}
        self.offer({choice: aim.label for choice, aim in self._aims.items()}, self.value)

    def set(self, value: object) -> None:
        """Tick a list of choices, or the choices that stand for an attack's values, given by key."""
        if isinstance(value, Mapping):
            value = [_choice(key, item) for key, item in value.items()]
        super().set(value)

    def aimed(self) -> RawValues:
        """Return the values that the ticked choices give, by key. Refuse two choices for the same field."""
        chosen: dict[str, Aim] = {}
        for aim in (self._aims[str(choice)] for choice in self._chosen):
            if aim.key in chosen:
                message = _("Aim for “{first}” or for “{second}”, not both.")
                raise Refused(message.format(first=chosen[aim.key].label, second=aim.label), field=self.key)
            chosen[aim.key] = aim
        return {key: aim.value for key, aim in chosen.items()}

    def drawn(self, width: int) -> Text:
        if self._chosen:
            return super().drawn(width)
        return text(fitted((_("not aimed"), "dim"), width - 2), (" ▾", "dim"))
