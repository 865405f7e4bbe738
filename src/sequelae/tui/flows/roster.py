"""Bringing characters into play, with the form of a sheet or as numbered copies."""

import re
from collections.abc import Mapping

from textual.app import ComposeResult

from sequelae.campaign import CharacterView, Outcome
from sequelae.campaign.actions import (
    AWAY,
    COPIES,
    DETAILS,
    HIDDEN,
    INTRODUCTION,
    NEWCOMER,
    NOTES,
    NPC,
    PRONOUNS,
    SECRET,
    SIDE,
    Action,
    AddCharacter,
    AddEquipped,
    CopyCharacter,
    CopyGear,
    EditCharacter,
    Purchase,
    defence_fields,
    starter_armour,
    starter_weapons,
)
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.fields import NAME, find_field
from sequelae.rules.game_fields import body_field
from sequelae.rules.vocabulary import skill_label
from sequelae.text import fold_key, shortened
from sequelae.tui.controller import ActionForm, Controller, QuickForm
from sequelae.tui.flows import proposing
from sequelae.tui.widgets.base_app import PHONE
from sequelae.tui.widgets.controls import ChoiceControl, Control, MultiControl, TextControl, control
from sequelae.tui.widgets.fold import Fold
from sequelae.tui.widgets.form import columns
from sequelae.tui.widgets.styled_text import TextPart, text
from sequelae.value import replace

_SHORTEST_COLUMN = 4
_FIRST_FIELDS = 6
"""How many attributes come before the fold, in a game that does not say which ones a fight needs."""
_WEAPONS = "starting weapons"
_ARMOUR = "starting armour"
_NPC_SIDES = {key: label for key, label in SIDE.choices.items() if key != "party"}


def _parse_skills(typed: str) -> dict[str, str]:
    """Parse text such as `Stealth 40, Pick locks = 25 %` into skill names and their unchecked values."""
    skills = {}
    for part in filter(str.strip, re.split(r"[,;]", typed)):
        if not (found := re.fullmatch(r"\s*(.*?[^\s=:])[\s=:]+([+-]?[0-9]+)\s*%?\s*", part)):
            message = _("“{text}” is not a skill. Write a name and a number, like Stealth 40, with commas between.")
            raise Refused(message.format(text=shortened(part)), field="skills")
        if found[1] in skills or find_field(found[1], DETAILS):
            raise Refused(_("{field} is given twice.").format(field=found[1]), field="skills")
        skills[found[1]] = found[2]
    return skills


def _in_three_columns(controls: list[Control], least: int) -> list[list[Control]]:
    """Split the controls into at most three columns, each at least `least` tall except the last."""
    height = max(least, -(-len(controls) // 3))
    return [controls[start : start + height] for start in range(0, len(controls), height)]


class CharacterForm(ActionForm):
    """Adds a character or a template, or edits one.

    For a new character, the form shows what a fight needs and the starter gear, and folds away the rest.
    """

    WIDTH = 90

    def __init__(
        self,
        controller: Controller,
        character: CharacterView | None = None,
        *,
        template: bool = False,
        foe: bool = False,
    ) -> None:
        new = _("New template") if template else _("New foe") if foe else _("New character")
        self._proposes = proposing.proposes(controller)
        title = f"{_('Edit')} · {character.name}" if character else _("Your character") if self._proposes else new
        super().__init__(controller, title, proposing.verb(controller, _("Save")))
        self._character = character
        self._template = character.presence == "template" if character else template
        game = controller.game
        self._fields = {item.key: item for item in game.sheet.fields}
        self._to_attack = list(dict.fromkeys(game.combat.skills))
        aid_skill = game.aid.skill if game.aid else None
        wanted = dict.fromkeys((aid_skill, game.care.skill, *self._to_attack))
        self._named_skills = [key for key in wanted if key and key not in self._fields]
        self._preset: dict[str, object] = {"npc": True, "side": "foe"} if foe else {}
        if game.combat.usual_defence:
            self._preset["usual_defence"] = game.combat.usual_defence
        self._shown = dict(self._preset)
        self._other_skills: dict[str, str] = {}
        self.is_brief = character is None
        """Whether the form offers the starter gear, and folds away what a fight does not need."""
        if character:
            self._shown = {"name": character.name, "npc": character.npc, "hidden": character.hidden}
            self._shown |= {
                "notes": character.notes,
                "secret": character.secret,
                "pronouns": character.pronouns or None,
                "introduction": character.introduction,
                "usual_defence": character.usual_defence or None,
            }
            self._shown |= {stat.key: stat.written for stat in (*character.attributes, *character.skills)}
            self._shown |= {field.key: character.lists.get(field.key, []) for field in game.sheet.lists}
            self._shown |= {"side": character.side, "away": character.away, "body": character.body.key}
            others = [
                stat for stat in character.skills if stat.written is not None and stat.key not in self._named_skills
            ]
            self._other_skills = {stat.label: str(stat.written) for stat in others}

    def _short_controls(self) -> list[Control]:
        """Return the controls that are narrow enough to share a line."""
        shown = self._shown
        game = self.controller.game
        boxes = [control(item, shown.get(key)) for key, item in self._fields.items()]
        scale = _("on {dice}").format(dice=game.sheet.test_rule(0).die)
        boxes += [TextControl(key, skill_label(key), shown.get(key), scale) for key in self._named_skills]
        if self._template:
            boxes += [control(replace(SIDE, choices=_NPC_SIDES), shown.get("side"))]
        elif not self._proposes:
            boxes += [control(NPC, shown.get("npc")), control(HIDDEN, shown.get("hidden"))]
            if not self._character:
                boxes.append(control(COPIES))
            boxes += [control(SIDE, shown.get("side", "party")), control(AWAY, shown.get("away"))]
        return [*boxes, control(body_field(game), shown.get("body")), control(PRONOUNS, shown.get("pronouns"))]

    def long_controls(self) -> list[Control]:
        """Return the controls that take a whole line, apart from the name and the starter gear."""
        shown = self._shown
        game = self.controller.game
        boxes: list[Control] = []
        if not self._proposes:  # A player sets it on their sheet.
            boxes += [control(item, shown.get(item.key)) for item in defence_fields(game)]
        boxes += [control(field, shown.get(field.key)) for field in game.sheet.lists]
        listed = ", ".join(f"{name} {value}" for name, value in self._other_skills.items())
        hint = _("a name and a number, with commas between")
        boxes.append(TextControl("skills", _("Other skills"), listed, hint=hint))
        boxes.append(control(INTRODUCTION, shown.get("introduction")))
        notes = control(NOTES, shown.get("notes"))
        notes.styles.height = 1 if self.app.size.width < PHONE else None
        boxes.append(notes)
        if not self._proposes:
            boxes.append(control(SECRET, shown.get("secret")))
        return boxes

    def _gear_controls(self) -> ComposeResult:
        game = self.controller.game
        if weapons := {weapon.id: weapon.name for weapon in starter_weapons(game).values()}:
            yield MultiControl(_WEAPONS, _("Starter weapons"), weapons)
        if armour := {piece.id: piece.name for piece in starter_armour(game).values()}:
            yield MultiControl(_ARMOUR, _("Starter armour"), armour)

    def _in_columns(self, boxes: list[Control], least: int) -> ComposeResult:
        phone = self.app.size.width < PHONE
        short = [box for box in boxes if phone and box.key in self._fields and self._fields[box.key].in_full]
        others = [box for box in boxes if box not in short]
        blocks = [columns(*_in_three_columns(others, least))] if others else []
        if short:  # In one column with the others, they would not fit.
            blocks.insert(0 if boxes[0] in short else 1, columns(*_in_three_columns(short, 1), short=True))
        yield from blocks

    def controls(self) -> ComposeResult:
        yield control(NAME, self._shown.get("name"))
        boxes = self._short_controls()
        if not self.is_brief:
            yield from self._in_columns(boxes, _SHORTEST_COLUMN)
            yield from self.long_controls()
            return
        needed = {*(self.controller.game.sheet.first_keys or list(self._fields)[:_FIRST_FIELDS]), *self._to_attack}
        needed |= {key for key, item in self._fields.items() if item.required}
        yield from self._in_columns([box for box in boxes if box.key in needed], 2)
        yield from self._gear_controls()
        role = COPIES.key if self._preset else NPC.key
        yield from (box for box in boxes if box.key == role)
        rest = [box for box in boxes if box.key not in needed and box.key != role]
        was_begun = self.controller.unsent.find(self.heading) is not None
        fold = Fold(_("The rest"), *_in_three_columns(rest, 1), below=self.long_controls(), is_open=was_begun)
        fold.sum_up(_("other values, skills, notes"))
        yield fold

    def changed(self, key: str) -> None:
        """Keep the side and the NPC box consistent: a character is in the party exactly when they are not an NPC."""
        if key == "npc":
            self.control("side").set(SIDE.default if self.get_flag("npc") else "party")
        elif key == "side" and not self._template:
            self.control("npc").set(self.get_choice("side") != "party")

    def _in_full(self, key: str) -> str:
        label = self.control(key).label
        item = self._fields.get(key)
        return f"{label} ({_(item.in_full)})" if item and item.in_full else label

    def on_descendant_focus(self) -> None:
        """Spell out the focused control's label in the frame, if it is an abbreviation."""
        current = self._focused_control()
        short = current and current.key in self._fields and self._fields[current.key].in_full
        frame = self.query_one("#frame")
        spelt = text(self._in_full(current.key)) if current and short else None
        if spelt or frame.border_subtitle:  # Setting it repaints the whole form.
            frame.border_subtitle = spelt

    def preview(self) -> TextPart:
        """Warn if the character lacks the skills to attack or to dodge."""
        to_dodge = [key for key in self.controller.game.combat.dodges if key in self._fields]
        for keys, form in (
            (self._to_attack, _("To attack, they need one of these: {skills}.")),
            (to_dodge, _("To dodge, they need {skills}.")),
        ):
            given = (self.get_text(key).strip() or (key in self._fields and self._fields[key].hint) for key in keys)
            if keys and not any(given) and not self.get_text("skills").strip():
                return form.format(skills=", ".join(map(self._in_full, keys))), "dim"
        return ""

    def _skill_edits(self) -> Mapping[str, str]:
        typed = _parse_skills(self.get_text("skills"))
        kept = {fold_key(name) for name in typed}
        removed = {name: "" for name in self._other_skills if fold_key(name) not in kept}
        return removed | {name: value for name, value in typed.items() if self._other_skills.get(name) != value}

    def starter_gear(self) -> list[Purchase]:
        """Return the actions that give a new character the chosen weapons and armour."""
        weapons = self.get_ids(_WEAPONS) if _WEAPONS in self.initial else []
        armour = self.get_ids(_ARMOUR) if _ARMOUR in self.initial else []
        gear: list[Purchase] = [CopyGear("weapons", None, weapon, NEWCOMER) for weapon in weapons]
        return gear + [CopyGear("armour", None, piece, NEWCOMER) for piece in armour]

    def action(self) -> Action:
        gear = self.starter_gear()
        return AddEquipped([self.sheet_action(), *gear]) if gear else self.sheet_action()

    def sheet_action(self) -> AddCharacter | EditCharacter:
        """Return the action that saves the sheet, without any gear."""
        not_values = ("skills", "copies", _WEAPONS, _ARMOUR)
        values = {key: value for key, value in self.edits().items() if key not in not_values}
        if "skills" in self.edits():
            values |= self._skill_edits()
        if self._character:
            shown = {fold_key(key): value for key, value in (self._shown | self._other_skills).items()}
            expected = {key: shown[fold_key(key)] for key in values if fold_key(key) in shown}
            return EditCharacter(self._character.id, values, expected=expected)
        values.pop("name", None)
        copies = self.get_text("copies") if "copies" in self.initial else None
        return AddCharacter(self.get_text("name"), self._preset | values, copies, self._template)


def select_newcomer(controller: Controller, outcome: Outcome | None) -> None:
    """Select the character that this action has added, if it was done."""
    if outcome and outcome.events[0].character is not None:
        controller.select(outcome.events[0].character)


async def add_character(controller: Controller, *, foe: bool = False) -> None:
    select_newcomer(controller, await CharacterForm(controller, foe=foe).ask())


async def add_copies(controller: Controller) -> None:
    """Ask for copies of any character. Retired NPCs are offered too, since they make good models."""
    selected = controller.selected
    models = controller.names(lambda character: True)
    retired = {listed.series or listed.name: listed.id for listed in reversed(controller.views.retired()) if listed.npc}
    models |= {key: f"{name} ({_('retired')})" for name, key in retired.items()}
    if selected and selected.id not in models:
        models[selected.id] = selected.name
    if not models:
        raise Refused(_("There is nobody here yet: add a character first."))
    await ask_copies(controller, models, controller.selected_id)


async def ask_copies(controller: Controller, models: Mapping[int, str], model: int | None) -> Outcome | None:
    controls = [
        control(COPIES, 1),
        ChoiceControl("character", _("Of"), models, model),
        TextControl("name", _("Name"), hint=_("the same, numbered")),
    ]

    def copy(form: ActionForm) -> Action:
        single_named_copy = form.get_text("name").strip() and form.get_text("copies").strip() == "1"
        return CopyCharacter(
            form["character"], form.get_text("name"), None if single_named_copy else form.get_text("copies")
        )

    hint = _("Copies are unhurt, with the same sheet, armour and weapons.")
    outcome = await QuickForm(controller, _("Copies"), controls, copy, verb=_("Add"), hint=hint).ask()
    select_newcomer(controller, outcome)
    return outcome
