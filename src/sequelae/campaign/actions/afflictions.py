"""The GM's changes to complications and sequelae: adding, clearing, rewording and rerolling them."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated

from sequelae.campaign.actions.base import Action, NothingChanged, Number
from sequelae.campaign.actions.care import SEQUELA_NUMBER, WOUND_NUMBER, named_sequela, named_wound
from sequelae.campaign.actions.edits import Edit, check_unchanged, edit
from sequelae.campaign.actions.inputs import LOCATION, Argument, Group, Option, Subject, refuse_unknown_keys
from sequelae.campaign.actions.offers import CommandLine, Topic
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import remedies, wounds
from sequelae.rules.events.care import ComplicationSet
from sequelae.rules.events.sequelae import SequelaEdited
from sequelae.rules.fields import DESCRIPTION, NAME, FlagField, RawValues, line_field, modifier_field
from sequelae.rules.game import Game
from sequelae.rules.game_fields import location_field
from sequelae.rules.skills import value_key
from sequelae.rules.state import Character, Sequela, Wound
from sequelae.rules.tables import Affliction
from sequelae.rules.wording.descriptions import sequela_entry, sequelae_at
from sequelae.text import fold_key, shortened
from sequelae.value import replace

LABEL = replace(NAME, key="label", required=False, default="")
OWN_WORDS = replace(LABEL, key="text", label=N_("In your words"))
COMPLICATION = line_field("complication", N_("Complication"))
GRAVE = FlagField("grave", N_("Has turned grave"))
EFFECTS = line_field("effects", N_("Effects"))
EFFECTS_OPTION = Option(EFFECTS, N_("What it changes, like dex=-5,movement=-1."), "KEY=N,...")
SEQUELA_ARGUMENT = Argument(SEQUELA_NUMBER)


def _named(table: Mapping[str, Affliction], word: str) -> str | None:
    """Return the key of the entry that has this word as its key, or as its name in either language."""
    names = ((key, map(fold_key, (key, entry.name.en, entry.name.fr))) for key, entry in table.items())
    return next((key for key, words in names if fold_key(word) in words), None)


def _table_key(table: Mapping[str, Affliction], word: str, label: str, field: str) -> str:
    """Return the key of the entry that a word names, and refuse a word that names none."""
    if key := _named(table, word):
        return key
    message = _("{field} takes {accepted}, not “{text}”.")
    accepted = _("one of {choices}").format(choices=", ".join(table))
    raise Refused(message.format(field=label, accepted=accepted, text=shortened(word)), field=field)


def set_complication(game: Game, wound: Wound, word: str) -> None:
    """Give a wound the complication that a word names in the game's table."""
    wound.set_complication(_table_key(game.tables.complications, word, _("Complication"), "complication"))


def _typed_effects(text: str) -> Iterator[tuple[str, str]]:
    """Yield the name and the number of each effect in text such as `dex=-5, movement=-1` or `Dex - 5`."""
    for part in filter(str.strip, text.split(",")):
        effect = re.sub(r" ?=? ?([+−-]) ?(?=[0-9]+ ?%?$)", r"=\1", " ".join(part.split()))
        word, _separator, number = effect.rpartition("=" if "=" in effect else " ")
        if not word.strip():
            message = _("“{text}” is not an effect. Write a name and a number, like Dex -5, with commas between.")
            raise Refused(message.format(text=shortened(part)), field="effects")
        yield word, number


def parse_effects(game: Game, character: Character, raw: object) -> dict[str, int]:
    """Return the modifier of each attribute or skill, from a mapping such as `{"dex": -5}` or from typed text."""
    pairs = list(raw.items() if isinstance(raw, Mapping) else _typed_effects(EFFECTS.require(raw)))
    effects = {}
    for word, number in pairs:
        key = value_key(game, word, character)
        if key in game.sheet.vital_keys:
            message = _("Wounds depend on {field}, so no sequela or condition changes it: edit the sheet instead.")
            raise Refused(message.format(field=game.sheet.label(key)), field="effects")
        effects[key] = modifier_field("effects", game.sheet.label(key)).require(number)
    return effects


def _open_wound(context: CampaignContext, ref: Ref, number: Number) -> tuple[Character, Wound]:
    character = context.active(ref)
    wound = named_wound(context, character, number)
    if wound.state == "healed":
        message = _("Wound #{number} of {name} has healed.")
        raise Refused(message.format(number=wound.number, name=character.name), field="wound")
    return character, wound


class SetComplication(Edit):
    """Set a wound's complication from the rule table, in the GM's own words, or both, and say whether it is grave.

    An action that gives none of these clears the complication.
    """

    kind = "complication"

    character: Ref
    wound: Number
    key: str | None = None
    text: str = ""
    grave: bool | None = None
    """Whether the complication is grave. With None, a complication stays as it is, and a new one is not grave."""

    def apply(self, context: CampaignContext) -> None:
        character, wound = _open_wound(context, self.character, self.wound)
        before = (wound.complication, wound.complication_text)
        text = OWN_WORDS.require(self.text)
        check_unchanged(COMPLICATION, self.expected, wound.complication)
        check_unchanged(OWN_WORDS, self.expected, wound.complication_text)
        check_unchanged(GRAVE, self.expected, wound.complication_grave)
        if self.key or text or self.grave is None:
            remedies.replace_complication(context, wound, self._new_key(context.game, wound, text), text)
        elif wound.complication is None:
            raise Refused(_("This wound has no complication."), field="wound")
        is_new = before != (wound.complication, wound.complication_text)
        if is_new:
            context.record(ComplicationSet(wound.complication, text, by_gm=True), character, wound)
        if self.grave and not wound.complication_grave:
            remedies.make_grave(context, character, wound, "gm")
        elif self.grave is False and wound.complication_grave:
            remedies.ease(context, wound)
            event = ComplicationSet(wound.complication, wound.complication_text, by_gm=True, eased=True)
            context.record(event, character, wound)
        elif not is_new:
            raise NothingChanged()

    def _new_key(self, game: Game, wound: Wound, text: str) -> str | None:
        """Return the key of the complication that the wound is to have, or None if it is to have none."""
        if self.key == wounds.CUSTOM:
            return wounds.CUSTOM
        if self.key:
            return _table_key(game.tables.complications, self.key, _("Complication"), "complication")
        return (wound.complication or wounds.CUSTOM) if text else None


class DrawComplication(Action):
    """Roll on the rule table for a wound's complication, replacing any that the wound already has."""

    kind = "draw-complication"
    command = CommandLine(
        "complication roll", Topic.AFFLICTIONS, N_("Roll on the table for a complication, or for another one.")
    )

    character: Annotated[Ref, Subject()]
    wound: Annotated[Number, Argument(WOUND_NUMBER, N_("The wound's number on the sheet."))]

    def apply(self, context: CampaignContext) -> None:
        character, wound = _open_wound(context, self.character, self.wound)
        key, roll = wounds.draw_complication(context, character, wound)
        remedies.replace_complication(context, wound, key)
        context.record(
            ComplicationSet(wound.complication, by_gm=True), character, wound, rolls=[roll], rule="complications"
        )


def _check_place(game: Game, character: Character, key: str, location: str) -> None:
    """Refuse a sequela from the rule table if the character cannot have it at this location."""
    if (entry := sequela_entry(game, key, location)) is None:
        return
    names = {"sequela": entry.name, "location": game.anatomy.label(location)}
    if game.anatomy.part_of(location) not in entry.parts:
        raise Refused(_("“{sequela}” cannot be on the {location}.").format(**names), field="location")
    if wounds.is_gone(game, character, key, location):
        message = _("“{sequela}” needs what {name} has already lost ({location}).")
        raise Refused(message.format(name=character.name, **names), field="location")


class AddSequela(Action):
    """Add a sequela from the table, or in the GM's words. Given only a wound, roll on the table for one."""

    kind = "add-sequela"
    command = CommandLine(
        "sequela add",
        Topic.AFFLICTIONS,
        N_("Add a sequela, from the table or in your words. With --wound alone, it is rolled."),
        group_help=N_("Add, edit, reroll or clear a scar or another sequela."),
    )

    character: Annotated[Ref, Subject()]
    key: Annotated[
        str | None, Argument(line_field("key", N_("Sequela")), N_("An entry of the table, by its key or its name."))
    ] = None
    location: Annotated[str | None, LOCATION] = None
    wound: Annotated[Number | None, Option(WOUND_NUMBER, N_("The wound that left it."))] = None
    label: Annotated[str, Option(LABEL, N_("Its name, in your words."))] = ""
    description: Annotated[str, Option(DESCRIPTION)] = ""
    effects: Annotated[RawValues | str | None, EFFECTS_OPTION] = None
    """The sequela's effects. None means the effects that the rule table gives."""

    def apply(self, context: CampaignContext) -> None:
        game = context.game
        character = context.character(self.character)
        number = context.number(WOUND_NUMBER, character, self.wound)
        wound = context.wound(character, number) if number else None
        place = location_field(game, game.anatomy.body(character), required=True)
        location = place.require(self.location or (wound.location if wound else None))
        label = LABEL.require(self.label)
        key = wounds.CUSTOM
        roll = None
        if self.key:
            here = _named(sequelae_at(game, location), self.key)
            key = here or _table_key(game.tables.sequelae, self.key, _("Sequela"), "key")
            _check_place(game, character, key, location)
        elif wound and not label:
            key, roll = wounds.draw_sequela(context, character, location, wound.type, wound.worst_grade)
        elif not label:
            raise Refused(_("Choose a sequela from the table, or name it yourself."), field="label")
        wounds.add_sequela(
            context,
            character,
            key,
            location,
            wound,
            rolls=[roll],
            rule=None if key == wounds.CUSTOM else "sequelae",
            label=label,
            description=DESCRIPTION.require(self.description),
            effects=None if self.effects is None else parse_effects(game, character, self.effects),
        )


def _sequela(context: CampaignContext, ref: Ref, number: Number) -> tuple[Character, Sequela]:
    character = context.character(ref)
    return character, named_sequela(context, character, number)


class EditSequela(Edit):
    """Reword a sequela, move it, or change its effects. Empty text restores the rule table's wording."""

    kind = "edit-sequela"
    command = CommandLine("sequela edit", Topic.AFFLICTIONS, N_("Reword a sequela, or change its effects."))

    character: Annotated[Ref, Subject()]
    sequela: Annotated[Number, SEQUELA_ARGUMENT]
    values: Annotated[RawValues, Group(assignments=N_("label, description, location or effects."))]

    def apply(self, context: CampaignContext) -> None:
        character, sequela = _sequela(context, self.character, self.sequela)
        place = location_field(context.game, context.game.anatomy.body(character), required=True)
        before = replace(sequela)
        fields = (LABEL, DESCRIPTION, place)
        refuse_unknown_keys(self.values, fields, "effects")
        if (location := place.require(self.values.get("location", sequela.location))) != sequela.location:
            _check_place(context.game, character, sequela.key, location)
        edit(sequela, fields, self.values, self.expected)
        if "effects" in self.values:
            check_unchanged(EFFECTS, self.expected, sequela.effects)
            sequela.effects = parse_effects(context.game, character, self.values["effects"])
        if sequela == before:
            raise NothingChanged()
        context.record(SequelaEdited.of(sequela), character)


class ClearSequela(Action):
    """Clear a sequela. It no longer has any effect, but stays in the history."""

    kind = "clear-sequela"
    command = CommandLine("sequela clear", Topic.AFFLICTIONS, N_("Clear a sequela. It stays in the history."))

    character: Annotated[Ref, Subject()]
    sequela: Annotated[Number, SEQUELA_ARGUMENT]

    def apply(self, context: CampaignContext) -> None:
        wounds.remove_sequela(context, *_sequela(context, self.character, self.sequela))


class RedrawSequela(Action):
    """Clear a sequela, and roll on the table for another."""

    kind = "redraw-sequela"
    command = CommandLine("sequela roll", Topic.AFFLICTIONS, N_("Replace a sequela with another, rolled on the table."))

    character: Annotated[Ref, Subject()]
    sequela: Annotated[Number, SEQUELA_ARGUMENT]

    def apply(self, context: CampaignContext) -> None:
        character, old = _sequela(context, self.character, self.sequela)
        wound = context.wound(character, old.wound) if old.wound else None
        entry = context.game.tables.sequelae.get(old.key)
        # The limb must count as present again, or only the sequelae of a stump could be drawn.
        old.removed_at = context.now if context.game.anatomy.takes_limb(old.key) else None
        if wound:
            key, roll = wounds.draw_sequela(context, character, old.location, wound.type, wound.worst_grade)
        elif entry and entry.types:
            key, roll = wounds.draw_sequela(context, character, old.location, entry.types[0], entry.min_grade)
        else:
            raise Refused(_("This sequela comes from no wound and no table, so there is nothing to roll on."))
        wounds.remove_sequela(context, character, old)
        wounds.add_sequela(context, character, key, old.location, wound, rolls=[roll], rule="sequelae")
