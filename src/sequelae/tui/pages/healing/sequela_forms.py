"""Forms about a sequela: adding one, and rewording it."""

from textual.app import ComposeResult

from sequelae.campaign import (
    CharacterView,
    Outcome,
    SequelaView,
    WoundView,
)
from sequelae.campaign.actions import AddSequela, EditSequela
from sequelae.i18n import _
from sequelae.rules.game import Game
from sequelae.rules.wording.descriptions import effects_text, sequela_entry
from sequelae.rules.wording.phrases import joined
from sequelae.tui.controller import ActionForm, Controller, QuickForm
from sequelae.tui.flows.aid import wound_label
from sequelae.tui.pages.healing.tables import entry_preview, location_choices, sequela_choices
from sequelae.tui.widgets.controls import ChoiceControl, Control, TextControl
from sequelae.tui.widgets.styled_text import TextPart


def _own_words(label: str = "", description: str = "", effects: str = "", *, hint: str = "") -> list[Control]:
    return [
        TextControl("label", _("Name"), label, hint),
        TextControl("description", _("Description"), description, hint),
        TextControl("effects", _("Effects"), effects, _("a name and a number, like Stealth -5")),
    ]


def _location_control(game: Game, character: CharacterView, location: str) -> Control:
    choice = ChoiceControl("location", _("Location"), location_choices(character), location)
    choice.display = bool(game.anatomy)
    return choice


class SequelaForm(ActionForm):
    """A form that adds the sequela of a wound or, without a wound, an old scar."""

    HAS_ARITHMETIC = True

    def __init__(self, controller: Controller, character: CharacterView, wound: WoundView | None = None) -> None:
        title = joined(_("Sequela"), character.name, wound_label(wound)) if wound else _("Old scar")
        super().__init__(controller, title)
        self._character = character
        self._wound = wound
        self._suggested = ""

    def _effects(self, key: str | None) -> str:
        return effects_text(self.controller.game, self.controller.game.tables.effects.get(key or "", {}))

    def controls(self) -> ComposeResult:
        character = self._character
        wound = self._wound
        location = wound.location if wound else character.body.trunk
        if not wound:
            everyone = self.controller.names(lambda other: True) | {character.id: character.name}
            yield ChoiceControl("name", _("Patient"), everyone, character.id)
            yield _location_control(self.controller.game, character, location)
        none = _("rolled, unless you name it") if wound else _("not from the table")
        yield ChoiceControl("key", _("Sequela"), sequela_choices(self.controller.game, location, wound), none=none)
        yield from _own_words(hint=_("in the GM's words"))

    def first_key(self) -> str:
        return "key" if self._wound else "location"

    def changed(self, key: str) -> None:
        if key == "name" and (patient := self.controller.table.character(self["name"])):
            self.offer("location", location_choices(patient), self["location"])
        if key in ("name", "location"):
            self.offer("key", sequela_choices(self.controller.game, self["location"], None), self["key"])
        if key in ("key", "location") and self["effects"] == self._suggested:  # What the GM typed stays.
            self._suggested = self._effects(self["key"])
            self.control("effects").set(self._suggested)

    def action(self) -> AddSequela:
        return AddSequela(
            self._character.id if self._wound else self["name"],
            self["key"],
            None if self._wound else self["location"],
            self._wound.number if self._wound else None,
            self["label"],
            self["description"],
            None if self["effects"] == self._effects(self["key"]) else self["effects"],
        )

    def preview(self) -> TextPart:
        location = self._wound.location if self._wound else self["location"]
        return entry_preview(self.controller.game, "sequelae", self["key"], location, with_origin=self.shows_arithmetic)


async def reword_sequela(controller: Controller, character: CharacterView, sequela: SequelaView) -> Outcome | None:
    words = {"label": sequela.own_label, "description": sequela.own_description}
    shown = words | {"location": sequela.location, "effects": sequela.effects}
    entry = sequela_entry(controller.game, sequela.key, sequela.location)
    return await QuickForm(
        controller,
        joined(character.name, sequela.label),
        [
            *_own_words(**words, effects=sequela.effects_text, hint=_("as in the table") if entry else ""),
            _location_control(controller.game, character, sequela.location),
        ],
        lambda form: EditSequela(character.id, sequela.number, form.edits(), expected=shown),
        hint=str(entry.description) if entry else "",
    ).ask()
