"""Plan what the row of a character changes: their sheet and their tracks."""

from sequelae.campaign import actions
from sequelae.campaign.actions import (
    AWAY,
    HIDDEN,
    NPC,
    detail_fields,
    wealth_fields,
)
from sequelae.errors import Refused
from sequelae.exchange.spreadsheets.records import Record
from sequelae.exchange.spreadsheets.steps import Steps, character_key, difference
from sequelae.i18n import _
from sequelae.rules.fields import Field
from sequelae.rules.skills import value_key
from sequelae.text import fold, fold_key, shortened

_CONTEXT = 10
"""How many characters of a long text are shown before the first difference."""


def _where_they_differ(old: object, new: object) -> tuple[object, object]:
    """Cut the start that two long texts share, so that shortening them does not hide their difference."""
    if not (isinstance(old, str) and isinstance(new, str)):
        return old, new
    pairs = list(zip(old, new, strict=False))
    shared = next((index for index, (first, second) in enumerate(pairs) if first != second), len(pairs))
    if shared <= _CONTEXT * 2:
        return old, new
    return f"…{old[shared - _CONTEXT :]}", f"…{new[shared - _CONTEXT :]}"


class CharacterRows:
    """Plans the actions for the rows that are characters."""

    def __init__(self, steps: Steps) -> None:
        self._steps = steps
        self._game = steps.scratch.game
        self._details = {item.key: item for item in detail_fields(self._game)}
        self._wealth = {item.key for item in wealth_fields(self._game)}
        self._retired = {fold(name) for name in steps.scratch.retired_names()}

    def add_or_update(self, record: Record) -> None:
        """Add the character in a row, or update the one who has that name."""
        for item in (NPC, HIDDEN, AWAY) if record.template else ():
            record.values.pop(item.key, None)
        if (character := self._steps.characters.get(character_key(record))) is None:
            self._add(record)
            return
        self._steps.change(character)
        numbers = character.attributes | character.skills
        values = {}
        details = []
        given = set()
        for word, value in record.values.items():
            detail = self._detail(word, value)
            key = word if detail or word in numbers else value_key(self._game, word, character)
            present: object = numbers.get(key)
            if detail in self._game.sheet.lists:
                present = character.lists.get(key)
            elif detail:
                present = getattr(character, key)
            if fold_key(key) in given:
                raise Refused(_("{field} is given twice.").format(field=self._game.sheet.label(key)), field=word)
            given.add(fold_key(key))
            if value != present:
                values[key] = value
                details.append(self._worded_change(key, present, value))
        if values:
            self._steps.do(character, actions.EditCharacter(character.id, values), *details)

    def _add(self, record: Record) -> None:
        if record.seems_an_npc and not record.template:
            record.values.setdefault(NPC.key, True)
        character = self._steps.add_character(record)
        order = [item.key for item in self._game.sheet.fields] + sorted(character.skills) + list(self._details)
        keys = sorted(record.values, key=lambda key: order.index(key) if key in order else len(order))
        keys = [key for key in keys if key not in self._wealth or record.values[key]]
        sheet = [" ".join(self._worded(key, record.values[key])) for key in keys if record.values[key] is not False]
        if sheet:
            self._steps.change(character).details.append(", ".join(sheet))
        if not (record.values or record.locations or record.tracks):
            self._steps.warnings.append(
                _("Row {row} holds only a name: check that it is a character.").format(row=record.row)
            )
        if not record.template and fold(record.name) in self._retired:
            self._steps.warnings.append(
                _("A retired character is also called {name}, and is left alone.").format(name=record.name)
            )

    def _detail(self, key: str, value: object) -> Field | None:
        """Return the sheet's detail field for a key, or None if the key and value are an attribute or a skill.

        Apart from money and experience, a whole number is an attribute or a skill, even under a key such as `body`.
        """
        return None if type(value) is int and key not in self._wealth else self._details.get(key)

    def _worded(self, key: str, value: object) -> tuple[str, str]:
        """Return the label and the text of a value, for the preview."""
        if detail := self._detail(key, value):
            words = shortened(detail.show(value))
            return _(detail.label), _("“{excerpt}”").format(excerpt=words) if detail.multiline and words else words
        return self._game.sheet.label(key), "" if value is None else str(value)

    def _worded_change(self, key: str, old: object, new: object) -> str:
        old, new = _where_they_differ(old, new)
        label, old_words = self._worded(key, old)
        _label, new_words = self._worded(key, new)
        return f"{label} {difference(old_words, new_words)}"

    def drop_unchanged_tracks(self, record: Record) -> None:
        """Forget the tracks that a row gives as they stand, so that they follow a maximum which the row changes."""
        if character := self._steps.characters.get(character_key(record)):
            for track in self._game.sheet.tracks(character):
                if record.tracks.get(track.key) == track.value_for(character):
                    del record.tracks[track.key]

    def set_tracks(self, record: Record) -> None:
        """Set the tracks that a row gives. This comes last, since a maximum may depend on the sheet and the gear."""
        character = self._steps.characters[character_key(record)]
        present = {track.key: track.value_for(character) for track in self._game.sheet.tracks(character)}
        values = {key: value for key, value in record.tracks.items() if value != present.get(key, 0)}
        if not values:
            return
        if record.template:
            raise Refused(_("A template's tracks cannot be set: its copies start afresh."), field=next(iter(values)))
        action = actions.CorrectCharacter(character.id, values, _("imported from a spreadsheet"))
        details = (
            f"{self._game.sheet.label(key)} {difference(str(present.get(key, 0)), str(value))}"
            for key, value in values.items()
        )
        self._steps.do(character, action, *details, apart=True)
