"""The `Game` class of Fifth edition, with its words, its sheet and its lasting wounds."""

from collections.abc import Mapping
from pathlib import Path

from sequelae.i18n import N_, Bilingual, _
from sequelae.rules import conditions, limits, tracks, wounds
from sequelae.rules.clock import DAY
from sequelae.rules.dice import TestRule
from sequelae.rules.events.tracks import TrackChanged
from sequelae.rules.fields import ChoiceField, Field, Values
from sequelae.rules.game import Game
from sequelae.rules.games import common
from sequelae.rules.games.fifth import actions, combat, dying, events, hits, sheet
from sequelae.rules.games.fifth.tables import AFFLICTED_LIKE, WOUND_GRADES, Context, Tables
from sequelae.rules.parts.armour import Armour
from sequelae.rules.parts.sheet import Sheet
from sequelae.rules.parts.words import TranslatedTitle, Words
from sequelae.rules.parts.wounds import Outlook, Wounds
from sequelae.rules.raw_tables import Data, list_at, merged, nested, table_at
from sequelae.rules.state import Character, Wound, WoundDetails
from sequelae.rules.tracks import POINTS, Track
from sequelae.rules.vocabulary import GRADES, grade_label

_PURPOSES = {
    "death": Bilingual("death", "mort"),
    "save": N_("saving throw"),
    "hit-die": N_("hit die"),
    "healing": Bilingual("healing", "soins"),
}
_TERMS = {
    "dice": N_("dice"),
    "bonus": Bilingual("bonus", "bonus"),
    "damage": Words.damage,
    "save": N_("saving throw"),
    "resistances": N_("resistance"),
    "vulnerabilities": N_("vulnerability"),
    "immunities": N_("immunity"),
    "temporary": N_("temporary points"),
    "kit": N_("healer's kit"),
    "difficulty": Bilingual("difficulty", "difficulté"),
}
_RULE_NAMES = {
    "dying": N_("dying"),
    "save_target": N_("a death save must reach"),
    "aid_target": N_("first aid must reach"),
    "rests": N_("rests"),
    "short_hours": N_("hours of a short rest"),
    "long_hours": N_("hours of a long rest"),
    "hours_between": N_("hours between long rests"),
    "fall": N_("fall"),
    "metres_per_die": N_("metres for each d6"),
    "most_dice": N_("most dice"),
    "lasting_wounds": N_("lasting wounds"),
    "enabled": N_("in use"),
    "grades": N_("grade"),
    "from_percent": N_("from, in % of the maximum left over"),
    "days": N_("days to heal"),
    "risk": N_("risk %"),
}
_RULE_NOTES = {"enabled": N_("Yes: a player character whom damage drops to 0 points takes a wound that no rest heals.")}
_ARMOUR_COLUMNS = {"base_ac": Bilingual("base AC", "CA de base"), "most_dex": Bilingual("most DEX", "DEX max.")}


class FifthWords(Words[Wound, Tables]):
    summary = N_("Hit points, death saves and rests, with lasting wounds as our house rule.")
    points = sheet.FIELDS[0].label
    points_unit = (Bilingual("point", "PV"), Bilingual("points", "PV"))
    purposes = _PURPOSES
    terms = _TERMS
    rule_names = _RULE_NAMES
    rule_notes = _RULE_NOTES


class FifthSheet(Sheet[Wound, Tables]):
    fields = sheet.FIELDS
    lists = sheet.LISTS
    vital_keys = ("points", "hit_die")
    fight_keys = ("ac",)
    first_keys = ("points", "ac", "level", "str", "dex", "con")
    test_keys = tuple(sheet.SCORES)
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
        temporary = tracks.change(self.game, character, "temporary", -amount)
        if absorbed := temporary.before - temporary.after:
            context.record(TrackChanged("temporary", temporary), character)
        is_fatal = amount - absorbed - character.points >= self.max_points(character)
        if amount and not character.points:
            dying.take_damage(context, character, 1)
        super().lose(context, character, amount - absorbed)
        return is_fatal

    def settle(self, context: Context, character: Character) -> None:
        dying.settle(context, character)

    def on_waking(self, context: Context, character: Character) -> None:
        if not character.points:
            change = tracks.change(self.game, character, POINTS, 1)
            context.record(TrackChanged(POINTS, change), character, rule="waking")


class ArmourClass(Armour[Wound, Tables]):
    """A piece has an armour class, and the most Dexterity that adds to it. No piece takes off any damage."""

    columns = _ARMOUR_COLUMNS
    protects_locations = False


class LastingWounds(Wounds[Wound, Tables]):
    looks = common.LOOKS

    def fields(self) -> tuple[Field, ...]:
        return (ChoiceField("grade", N_("Grade"), required=True, choices={key: GRADES[key] for key in WOUND_GRADES}),)

    def penalty(self, wound: Wound) -> int:
        return self.tables.grades[wound.grade].penalty

    def outlook(self, character: Character, wound: Wound) -> Outlook:
        return Outlook(grade_label(wound.grade), _("heals") if wound.state == "stable" else "")

    def enter(self, context: Context, character: Character, common: WoundDetails, options: Values) -> Wound:
        wound = Wound(**wounds.next_wound(context, character, str(options["grade"])), **common)
        character.wounds.append(wound)
        return wound

    def amend(
        self, context: Context, character: Character, wound: Wound, state: str, options: Mapping[str, object]
    ) -> None:
        wound.grade = wound.worst_grade = str(options["grade"])
        if state == "unstable":
            wound.due_at = None

    def base_risk(self, wound: Wound) -> int | None:
        return self.tables.grades[wound.grade].risk

    def healing_period(self, character: Character, wound: Wound) -> int:
        return self.tables.grades[wound.grade].days * DAY

    def resolve(self, context: Context, character: Character, wound: Wound) -> None:
        if wound.state == "stable":
            wounds.heal(context, character, wound)
        else:
            wound.due_at = None

    def heal_with_the_turn(self, context: Context, character: Character) -> None:
        dying.save_at_their_turn(context, character)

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
        tracks.set_to(self.game, character, POINTS, max(1, character.points))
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
    folder = Path(__file__).parent
    tables_type = Tables
    wound_type = Wound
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
    actions = (
        actions.ShortRest,
        actions.LongRest,
        actions.DrinkPotion,
        actions.Heal,
        actions.GainTemporaryPoints,
        actions.Check,
    )

    @classmethod
    def shipped_tables(cls) -> Data:
        """Return the tables, with this game's own types of damage added to the shared complications and sequelae."""
        tables = super().shipped_tables()
        widened: Data = {}
        for name in ("complications", "sequelae"):
            for key, row in table_at(tables, name).items():
                types = list_at(row, "types")
                added = [own for own, like in AFFLICTED_LIKE.items() if like in types]
                widened[f"{name}.{key}.types"] = [*types, *added]
        return merged(tables, nested(widened))
