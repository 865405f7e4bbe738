"""A character's card on the Table: their body, armour, weapons and danger."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.text import Text

from sequelae.campaign import CharacterView, Dangers, DangerView, TrackView, WeaponChance, WeaponView, weapon_chances
from sequelae.i18n import _
from sequelae.rules.clock import format_due
from sequelae.rules.vocabulary import SIDES
from sequelae.rules.wording.descriptions import item_text
from sequelae.text import capitalised
from sequelae.tui.browsing import key_hint
from sequelae.tui.danger import compute_in_background, danger_text, known_dangers, table_dangers
from sequelae.tui.flows.commands import command
from sequelae.tui.pages.table.order import Fold, fold_title, folded, time_left
from sequelae.tui.pages.table.panels import TextPanel
from sequelae.tui.widgets.figure import sequela_line, small_body
from sequelae.tui.widgets.styled_text import TextPart, fitted, join_with_dots, text, wrapped

_LINES_FOR_A_BODY = 7
_ROOMY = 40
_LINES_FOR_A_SHEET = 12
_SHORTEST_WEAPON_NAME = 8


def _weapon(weapon: WeaponView, chance: WeaponChance | None, width: int) -> Text:
    """Return a weapon's name and its figure to hit. The skill is named only if the weapon can still be recognised."""
    figure = "" if chance is None else f"{chance.skill} {chance.figure}"
    if chance and width - len(figure) - 1 < min(cell_len(weapon.name), _SHORTEST_WEAPON_NAME):
        figure = str(chance.figure)
    stock = "" if weapon.stock is None else f" ({weapon.stock})"
    room = width - len(figure) - 1
    name = fitted((weapon.name, "strong"), max(1, min(cell_len(weapon.name), room - len(stock))))
    return text(fitted(text(name, (stock, "plain" if weapon.stock else "bad")), room), " ", figure)


def _track(shown: TrackView) -> Text:
    value: TextPart = (shown.boxes or shown.figures, "bad" if shown.track.is_health else "plain")
    return text((f"{capitalised(shown.label)} ", "dim"), value)


class CharacterPane(TextPanel):
    """The panel that describes one character, such as the one under the cursor."""

    @property
    def dangers(self) -> Dangers:
        return table_dangers(self.controller)

    def _danger_of(self, character: CharacterView) -> DangerView | None:
        ailing = character.side == "foe" and (character.tone == "grave" or character.conditions)
        return (known_dangers(self.controller, [character.id]) if ailing else self.dangers).get(character.id)

    @property
    def _roomy(self) -> bool:
        return self.room.width >= _ROOMY and self.room.height > _LINES_FOR_A_BODY

    def show(self) -> None:
        self.show_character(self.controller.selected)

    def show_character(self, character: CharacterView | None, role: str = "") -> None:
        """Describe a character. Their `role` in the fight, if they have one, comes before their name."""
        if character is None:
            self.fill("", [])
            return
        compute_in_background(self, [self._danger_of(character)], self.controller.screen.redraw)
        tags = [_(SIDES[character.side]) if character.npc and character.side else ""]
        tags += [_("hidden") if character.hidden else "", _("away") if character.away else ""]
        title = text(
            (f"{role} · " if role else "", "accent"), character.name, *((f" · {tag}", "aside") for tag in tags if tag)
        )
        self.fill(
            title,
            [line for part in self._about(character) for line in wrapped(part, self.room.width)],
            self._note(character),
        )

    def show_fold(self, fold: Fold) -> None:
        """List the members of a folded group instead of describing one character."""
        members = folded(self.controller.table, fold)
        drawn = [fitted(text(member.name, (f"  {member.state}", "dim")), self.room.width) for member in members]
        self.fill(fold_title(fold, len(members)), drawn, text((_("Enter"), "accent"), " ", _("Open or fold")))

    def _note(self, character: CharacterView) -> TextPart:
        if character.hidden or (character.status == "dead" and not character.npc):
            hint = key_hint(command("reveal" if character.hidden else "add"))
            return hint[2:]
        if character.penalty and character.active:
            return (_(self.controller.game.words.penalty).format(penalty=f"{character.penalty:+}"), "bad")
        return ""

    def _danger_text(self, danger: DangerView) -> Text:
        return danger_text(danger, "\n" if self._roomy else " ")

    def _lines_for(self, danger: DangerView) -> int:
        """Return the lines that a danger takes, with room for the ellipsis that ends a panel which has more to say."""
        return len(wrapped(text(self._danger_text(danger), " …"), self.room.width))

    def _about(self, character: CharacterView) -> Iterator[TextPart]:
        """Yield what there is to say of a character, the most important first, since a small screen cuts the end."""
        width, height = self.room
        controller = self.controller
        roomy = self._roomy
        gap = [""] if roomy else []
        danger = self._danger_of(character)
        # A danger is told whole, even if the weapons and the body must make way.
        spare = height - (self._lines_for(danger) if danger else 0)
        if critical := [_track(track) for track in character.pressing_tracks if track.track.shown_in_crisis]:
            saves = join_with_dots(critical, width)
            spare -= len(saves.split())
            yield saves
        if glance := [stat for stat in character.attributes if stat.key in controller.game.sheet.fight_keys]:
            spare -= 1
            yield join_with_dots([text((f"{stat.label} ", "dim"), str(stat.effective)) for stat in glance], width)
        has_room = controller.game.anatomy and height >= _LINES_FOR_A_BODY
        others = [track for track in character.pressing_tracks if not track.track.shown_in_crisis]
        if has_room and len((body := small_body(character, width)).split()) <= spare:
            spare -= len(body.split())
            others = [track for track in others if not track.track.is_location]
            yield body
            is_armoured = character.armour_columns and any(piece.worn for piece in character.armour)
            legend = _("Armour: {columns}").format(columns=self._armour_columns())
            under_the_body: Sequence[TextPart] = (
                [*wrapped((legend, "dim"), width), *gap] if roomy and is_armoured else gap
            )
            if len(under_the_body) <= spare:
                spare -= len(under_the_body)
                yield from under_the_body
        if not character.active or character.known == "words":
            yield (character.state, character.tone)
            return
        chances = controller.cached("weapon chances", lambda: weapon_chances(controller.views))
        weapons = [_weapon(weapon, chances.get(weapon.id), width) for weapon in character.weapons]
        troubles = list(self._troubles(character))
        shown = min(max(0, spare), 3 if roomy or not troubles else 1)
        yield from weapons[:shown]
        yield from gap if 0 < len(weapons[:shown]) < spare else []
        after_danger = 1 if danger else 0
        yield from troubles[:after_danger]
        if others:
            yield join_with_dots(list(map(_track, others)), width)
        yield from troubles[after_danger:]
        if not troubles and not character.disabilities:
            yield (character.state, character.tone)
        yield from ((sequela_line(sequela), "dim") for sequela in character.sequelae)
        if roomy and height >= _LINES_FOR_A_SHEET:
            yield from self._from_the_sheet(character)
        if roomy and character.notes:
            yield from ("", (character.notes, "aside"))

    def _from_the_sheet(self, character: CharacterView) -> Iterator[TextPart]:
        """Yield the values that a character can test, as they are now, and what they wear and carry."""
        tested = [stat for stat in (*character.attributes, *character.skills) if stat.testable and stat.written]
        values = [text((f"{stat.label} ", "dim"), stat.figure) for stat in tested]
        gear = [text(piece.name) for piece in character.armour if piece.worn]
        gear += [text(item_text(item.name, item.count)) for item in character.items]
        for group in filter(None, (values, gear)):
            yield ""
            yield join_with_dots(group, self.room.width)

    def _armour_columns(self) -> str:
        return " / ".join(map(_, self.controller.game.armour.columns.values()))

    def _troubles(self, character: CharacterView) -> Iterator[TextPart]:
        """Yield a character's danger, unconsciousness, conditions and open wounds."""
        controller = self.controller
        round_seconds = controller.game.tables.round_seconds if controller.table.round else None
        if danger := self._danger_of(character):
            yield self._danger_text(danger)
        if character.status == "unconscious":
            waking = "" if character.wakes_in is None else f", {format_due(_('wakes'), character.wakes_in)}"
            yield (_("unconscious") + waking, "bad")
        for condition in character.conditions:
            ends_in = None if condition.starts_in else condition.ends_in
            left = "" if ends_in is None else f", {time_left(ends_in, round_seconds)}"
            yield text((condition.label + left, "bad"), (f" · {condition.summary}" if condition.summary else "", "dim"))
        unhealed = (wound for wound in character.wounds if wound.state != "healed")
        for wound in sorted(unhealed, key=lambda wound: (wound.state != "unstable", -wound.urgency)):
            sign: TextPart = ("▲ ", "grave") if wound.state == "unstable" else ("● ", "bad")
            due = f" · {format_due(wound.deadline.label, wound.deadline.seconds)}" if wound.deadline else ""
            complication = f" · {wound.complication.marked_name}" if wound.complication else ""
            name = wound.description or wound.look or wound.severity
            if not controller.game.wounds.has_course and wound.severity not in ("", name):
                name = f"{wound.severity} · {name}"
            yield text(sign, name, (complication, "bad"), (due, "dim"))
        # A wound that gives a penalty is left out, because the panel's border shows that.
        gravest_first = sorted(character.wounds, key=lambda wound: -wound.urgency)
        effects = dict.fromkeys(wound.warning for wound in gravest_first if wound.warning and not wound.penalty)
        yield from ((f"! {capitalised(effect)}", "bad") for effect in effects)
