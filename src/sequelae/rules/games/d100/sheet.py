"""The d100 sheet: characteristics, the points of each location, luck, fatigue and percentile tests."""

import math
from fractions import Fraction

from sequelae.i18n import N_, Bilingual
from sequelae.rules import tracks, vitals
from sequelae.rules.dice import D100, TestRule
from sequelae.rules.dice_sums import DiceSum
from sequelae.rules.fields import ChoiceField, NumberField, RawValues
from sequelae.rules.parts.sheet import Sheet
from sequelae.rules.state import Character
from sequelae.rules.terms import Terms, total
from sequelae.rules.tracks import Track
from sequelae.rules.vocabulary import SKILLS

from . import course
from .course import DEADLY_FATIGUE, FATIGUE, HEALING_RATE, LUCK
from .tables import Context, Hurt, Rules, Tables

LOWEST_POINTS = -999
CHARACTERISTICS = {
    "str": (Bilingual("STR", "FOR"), N_("strength")),
    "con": ("CON", N_("constitution")),
    "siz": (Bilingual("SIZ", "TAI"), N_("size")),
    "dex": ("DEX", N_("dexterity")),
    "int": ("INT", N_("intelligence")),
    "pow": (Bilingual("POW", "POU"), N_("power")),
    "cha": ("CHA", N_("charisma")),
}
DEFAULT_SKILLS = {"endurance": ("con", "con"), "first_aid": ("dex", "int"), "healing": ("int", "pow")}
"""The characteristics whose sum is a skill that the sheet does not give."""
DIFFICULTIES = {
    "very-easy": (N_("very easy"), Fraction(2)),
    "easy": (N_("easy"), Fraction(3, 2)),
    "hard": (N_("hard"), Fraction(2, 3)),
    "formidable": (N_("formidable"), Fraction(1, 2)),
    "herculean": (N_("herculean"), Fraction(1, 5)),
}
DIFFICULTY = ChoiceField(
    "difficulty",
    N_("Difficulty"),
    choices={key: label for key, (label, _share) in DIFFICULTIES.items()},
    hint=N_("standard"),
    often=True,
)
_FATIGUE_SHARES = (Fraction(2, 3), Fraction(1, 2), Fraction(1, 5), Fraction(0), Fraction(0))
"""The share of a skill that is left at levels 1 and 2 of fatigue, then at 3 and 4, and so on."""
_DAMAGE_MODIFIERS = ("-d8", "-d6", "-d4", "-d2", "0", "d2", "d4", "d6", "d8", "d10")
_LARGE_DAMAGE_MODIFIERS = ("d12", "2d6", "d8+d6", "2d8", "d10+d8", "2d10", "2d10+d2")


def damage_modifier(game: Rules, character: Character) -> DiceSum:
    """Return the dice that STR and SIZ add to a blow. Beyond the end of the table, its last row applies."""
    bulk = max(1, (game.sheet.value(character, "str") or 0) + (game.sheet.value(character, "siz") or 0))
    if bulk <= 50:
        return DiceSum.parse(_DAMAGE_MODIFIERS[(bulk - 1) // 5])
    return DiceSum.parse(_LARGE_DAMAGE_MODIFIERS[min((bulk - 51) // 10, len(_LARGE_DAMAGE_MODIFIERS) - 1)])


class PercentileSheet(Sheet[Hurt, Tables]):
    has_points = False
    has_location_points = True
    vital_keys = ("con", "siz", HEALING_RATE)
    first_keys = ("str", "con", "siz", "dex", "int")
    test_keys = tuple(DEFAULT_SKILLS)
    test_fields = (DIFFICULTY,)
    own_rolls = ("regained",)
    track_labels = {LUCK: N_("Luck"), FATIGUE: N_("Fatigue")}  # noqa: RUF012
    fields = (
        *(
            NumberField(key, label, minimum=1, maximum=200, hint="10", in_full=in_full)
            for key, (label, in_full) in CHARACTERISTICS.items()
        ),
        NumberField("endurance", N_("Endurance"), maximum=500, hint=N_("derived")),
        NumberField("first_aid", SKILLS["first_aid"], maximum=500, hint=N_("derived")),
        NumberField("healing", Bilingual("Healing", "Guérison"), maximum=500, hint=N_("derived")),
        NumberField(HEALING_RATE, N_("Healing Rate"), minimum=1, maximum=100, hint=N_("derived")),
    )

    def _score(self, character: Character, key: str) -> int:
        return character.attributes.get(key, self.tables.sheet.default)

    def base_value(self, character: Character, key: str) -> int | None:
        if (written := super().base_value(character, key)) is not None:
            return written
        if key in DEFAULT_SKILLS:
            return sum(self._score(character, each) for each in DEFAULT_SKILLS[key])
        if key == HEALING_RATE:
            return math.ceil(self._score(character, "con") / 6)
        return self._score(character, key) if key in CHARACTERISTICS else None

    def tracks(self, character: Character) -> list[Track]:
        base = math.ceil((self._score(character, "con") + self._score(character, "siz")) / 5)
        found = []
        for location in self.game.anatomy.body(character).locations:
            maimed = sum(sequela.effects.get(location, 0) for sequela in character.lasting_sequelae)
            maximum = max(1, base + self.tables.sheet.location_points.get(location, 0) + maimed)
            found.append(Track(location, maximum, LOWEST_POINTS, starts_full=True, is_location=True))
        luck = Track(LUCK, math.ceil(self._score(character, "pow") / 6), starts_full=True)
        return [*found, luck, Track(FATIGUE, DEADLY_FATIGUE, wears_off=True)]

    def test_rule(self, chance: int) -> TestRule:
        criticals = range(1, min(95, math.ceil(chance / 10)) + 1)
        return TestRule(D100, chance, specials=(*criticals, 99, 100)).with_natural_results(succeeding=5, failing=5)

    def scaled(self, character: Character | None, terms: Terms, options: RawValues) -> Terms:
        """Apply the harder of the GM's difficulty and that of the character's fatigue."""
        plain = [term for term in terms if term[0] not in (DIFFICULTY.key, FATIGUE)]
        shares = {}
        if difficulty := DIFFICULTY.value_in(options):
            shares[DIFFICULTY.key] = DIFFICULTIES[difficulty][1]
        if character and (level := tracks.value(self.game, character, FATIGUE)):
            shares[FATIGUE] = _FATIGUE_SHARES[(level - 1) // 2]
        if not shares:
            return plain
        hardest = min(shares, key=lambda key: shares[key])
        skill = max(0, total(plain))
        return [*plain, (hardest, math.ceil(skill * shares[hardest]) - skill)]

    def settle(self, context: Context, character: Character) -> None:
        course.follow_tracks(context, character)
        if not character.dead:
            course.try_new_cases(context, character)

    def on_waking(self, context: Context, character: Character) -> None:
        for wound in self.game.wounds.of(character):
            wound.out_until = 0

    def on_new_session(self, context: Context, character: Character) -> None:
        vitals.reset_track(context, character, LUCK, rule="rule.luck")

    def gain_at_midnight(self, character: Character) -> tuple[str, int] | None:
        is_bleeding = any(wound.bleeding for wound in self.game.wounds.of(character, "unstable"))
        return (FATIGUE, -1) if character.tracks.get(FATIGUE) and not is_bleeding else None
