"""The `Game` class of Fifth edition, with its words, its sheet and its lasting wounds."""

from collections.abc import Mapping, Sequence

from sequelae.i18n import N_, Bilingual, _
from sequelae.rules import conditions, limits, tracks, vitals
from sequelae.rules.dice import TestRule
from sequelae.rules.fields import RawValues
from sequelae.rules.game import Game
from sequelae.rules.games.graded import GradedWounds, GradeRules
from sequelae.rules.parts.armour import Armour
from sequelae.rules.parts.sheet import Sheet
from sequelae.rules.parts.words import TranslatedTitle, Words
from sequelae.rules.state import Character, Wound
from sequelae.rules.tracks import POINTS, Track

from . import actions, combat, dying, events, hits, sheet
from .tables import Context, Tables

_PURPOSES = {
    "death": Bilingual("death", "mort"),
    "save": N_("saving throw"),
    "hit-die": N_("hit die"),
    "healing": Bilingual("healing", "soins"),
}
_TERMS = {
    "dice": N_("dice"),
    "bonus": Bilingual("bonus", "bonus"),
    "save": N_("saving throw"),
    "resistances": N_("resistance"),
    "vulnerabilities": N_("vulnerability"),
    "immunities": N_("immunity"),
    "temporary": N_("temporary points"),
    "kit": N_("healer's kit"),
}
_RULE_NOTES = {"enabled": N_("Yes: a player character whom damage drops to 0 points takes a wound that no rest heals.")}
_ARMOUR_COLUMNS = {"base_ac": Bilingual("base AC", "CA de base"), "most_dex": Bilingual("most DEX", "DEX max.")}


class FifthWords(Words[Wound, Tables]):
    summary = N_("Hit points, death saves and rests, with lasting wounds as our house rule.")
    points = sheet.FIELDS[0].label
    points_unit = (Bilingual("point", "PV"), Bilingual("points", "PV"))
    purposes = _PURPOSES
    terms = _TERMS
    rule_notes = _RULE_NOTES


class FifthSheet(Sheet[Wound, Tables]):
    fields = sheet.FIELDS
    lists = sheet.LISTS
    vital_keys = ("points", "hit_die")
    fight_keys = ("ac",)
    first_keys = ("points", "ac", "level", "str", "dex", "con")
    test_keys = tuple(sheet.SCORES)
    test_fields = (sheet.DIFFICULTY, sheet.ADVANTAGE, sheet.DISADVANTAGE)
    adds_to_die = True
    track_labels = sheet.TRACK_LABELS
    own_rolls = ("attack", "initiative", "hit-die", "healing")

    def base_value(self, character: Character, key: str) -> int | None:
        if (written := super().base_value(character, key)) is not None:
            return written
        if key == "ac":
            return sheet.worn_armour_class(character)
        return sheet.modifier(character, "wis") if key == "medicine" else sheet.DEFAULTS.get(key)

    def modifier(self, character: Character, key: str) -> int | None:
        return sheet.modifier(character, key) if key in sheet.SCORES else None

    def penalty(self, character: Character) -> int:
        return super().penalty(character) + sheet.exhaustion_penalty(self.game, character)

    def test_rule(self, chance: int) -> TestRule:
        return TestRule(sheet.D20, sheet.USUAL_TARGET - chance, over=True)

    def chosen_test_rule(self, chance: int, options: RawValues) -> TestRule:
        die = sheet.d20_with(advantage=bool(options.get("advantage")), disadvantage=bool(options.get("disadvantage")))
        return TestRule(die, (sheet.DIFFICULTY.value_in(options) or sheet.USUAL_TARGET) - chance, over=True)

    def tracks(self, character: Character) -> list[Track]:
        return [
            *super().tracks(character),
            Track("temporary", limits.NUMBER, sign="+"),
            Track("successes", sheet.SAVES_NEEDED, shown_in_crisis=True, sign="✓"),
            Track("failures", sheet.SAVES_NEEDED, shown_in_crisis=True, sign="✗"),
            Track("hit_dice", self.test_value(character, "level"), starts_full=True),
            Track("exhaustion", sheet.DEADLY_EXHAUSTION),
        ]

    def lose(self, context: Context, character: Character, amount: int) -> bool:
        absorbed = min(amount, tracks.value(self.game, character, "temporary"))
        vitals.change_track(context, character, "temporary", -absorbed)
        is_fatal = amount - absorbed - character.points >= self.max_points(character)
        if amount and not character.points:
            dying.take_damage(context, character, 1)
        super().lose(context, character, amount - absorbed)
        return is_fatal

    def settle(self, context: Context, character: Character) -> None:
        dying.settle(context, character)

    def on_waking(self, context: Context, character: Character) -> None:
        if not character.points:
            vitals.change_track(context, character, POINTS, 1, rule="waking")


class ArmourClass(Armour[Wound, Tables]):
    """A piece has an armour class, and the most Dexterity that adds to it. No piece takes off any damage."""

    columns = _ARMOUR_COLUMNS
    protects_locations = False

    def explain(self, numbers: Sequence[int]) -> str:
        base, most_dexterity = numbers
        if base < sheet.UNARMOURED:
            return _("AC +{base}").format(base=base)
        if most_dexterity >= sheet.HIGHEST_MODIFIER:
            return _("AC {base} + DEX").format(base=base)
        form = _("AC {base} + DEX (at most {most})") if most_dexterity else _("AC {base}")
        return form.format(base=base, most=most_dexterity)


class LastingWounds(GradedWounds[Wound, Tables]):
    @property
    def grades(self) -> Mapping[str, GradeRules]:
        return self.tables.grades

    def danger(self, context: Context, character: Character, at: int) -> str | None:
        """Suppose that every strike and loss that is due does its worst, and that a death save that is due shows 1."""
        due = (hits.strike_of(exposure) for exposure in character.exposures if exposure.due_at == at)
        harms = [hits.worst_damage(self.game, character, strike) for strike in due]
        harms += [conditions.loss_at(character, at)]
        points = character.points + (tracks.value(self.game, character, "temporary") if character.points else 0)
        failures = tracks.value(self.game, character, "failures") + (2 if character.crisis_due_at == at else 0)
        for harm in filter(None, harms):
            failures += not points
            if failures >= sheet.SAVES_NEEDED or harm - points >= self.game.sheet.max_points(character):
                return _("the next damage could kill")
            points = max(0, points - harm)
        return None

    def resurrect(self, context: Context, character: Character) -> None:
        super().resurrect(context, character)
        tracks.remember(character, dying.DOWN, None)
        if tracks.value(self.game, character, "exhaustion") >= sheet.DEADLY_EXHAUSTION:
            tracks.change(self.game, character, "exhaustion", -1)


class Fifth(Game[Wound, Tables]):
    id = "fifth"
    title = TranslatedTitle(N_("Fifth edition"))
    address = "www.dndbeyond.com/srd"
    credit = N_(
        "Adapted by us from the System Reference Document 5.2.1, by Wizards of the Coast LLC, "
        "https://www.dndbeyond.com/srd, under CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/legalcode). "
        "Its authors do not endorse this program."
    )
    event_types = events.EVENT_TYPES
    parts = (
        FifthWords,
        FifthSheet,
        ArmourClass,
        hits.Damage,
        hits.Falling,
        hits.Burning,
        LastingWounds,
        dying.Dying,
        dying.Stabilising,
        actions.Nights,
        combat.Initiative,
        hits.FifthOdds,
        combat.Attacks,
    )
    actions = (actions.ShortRest, actions.LongRest, actions.DrinkPotion, actions.Heal, actions.GainTemporaryPoints)
