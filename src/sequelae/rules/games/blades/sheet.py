"""The sheet: three attributes, the tracks, and what follows when a track is full."""

from sequelae.i18n import N_, _
from sequelae.rules import limits, tracks, vitals, wounds
from sequelae.rules.dice import Roll, TestRule
from sequelae.rules.fields import NumberField
from sequelae.rules.games import pools
from sequelae.rules.parts.sheet import Sheet
from sequelae.rules.state import Character
from sequelae.rules.tracks import Track

from . import healing
from .events import DeedDone
from .tables import Context, Injury, Rules, Tables

ATTRIBUTES = {"insight": N_("Insight"), "prowess": N_("Prowess"), "resolve": N_("Resolve")}
TRACKS = {
    "stress": N_("Stress"),
    "trauma": N_("Trauma"),
    "clock": N_("Healing clock"),
    "armour": N_("Armour used"),
    "activities": N_("Activities left"),
    "vice": N_("Vice to indulge"),
}
_HAS_RETIRED = "retired_by_trauma"


def last_trauma_warning(game: Rules, character: Character) -> str:
    """Return a warning if one more trauma would retire the character."""
    is_last = tracks.value(game, character, "trauma") + 1 >= game.tables.stress.traumas
    return _("one more trauma retires them") if is_last else ""


class BladesSheet(Sheet[Injury, Tables]):
    fields = (
        *(NumberField(key, label, default=0, maximum=6, hint=N_("in dice")) for key, label in ATTRIBUTES.items()),
        NumberField("armour_boxes", N_("Armour boxes"), default=1, maximum=2, hint=N_("2 with heavy armour")),
    )
    vital_keys = ("armour_boxes",)
    test_keys = tuple(ATTRIBUTES)
    has_points = False
    track_labels = TRACKS
    own_rolls = ("resist", "recover", "indulge")

    def tracks(self, character: Character) -> list[Track]:
        return [
            Track("stress", self.tables.stress.boxes),
            Track("trauma", self.tables.stress.traumas),
            Track("clock", self.tables.healing.segments, sign="◔"),
            Track("armour", self.value(character, "armour_boxes") or 0),
            Track("activities", self.tables.downtime.activities, minimum=-limits.MODIFIER, starts_full=True),
            Track("vice", 1),
        ]

    def settle(self, context: Context, character: Character) -> None:
        healing.advance_clock(context, character, 0)  # The GM may have filled it by hand.
        if tracks.value(self.game, character, "stress") >= self.tables.stress.boxes:
            stress = tracks.reset(self.game, character, "stress")
            trauma = tracks.change(self.game, character, "trauma", 1)
            context.record(DeedDone({"stress": stress, "trauma": trauma}, "break"), character, rule="stress")
            wounds.add_sequela(context, character, "trauma", "body", None, rule="stress")
            tracks.remember(character, _HAS_RETIRED, None)
        if tracks.value(self.game, character, "trauma") < self.tables.stress.traumas:
            tracks.remember(character, _HAS_RETIRED, None)
        elif not tracks.recall(character, _HAS_RETIRED):
            # This is remembered so that the GM can bring the character back, and correct a mistake.
            tracks.remember(character, _HAS_RETIRED, 1)
            vitals.set_presence(context, character, "retired")

    def tested_attributes(self, character: Character) -> tuple[str, ...]:
        return ()  # Resisting and indulging take no penalty, so the sheet shows the whole pools.

    def test_rule(self, chance: int) -> TestRule:
        return pools.PoolTest(pools.pool(chance), 4, over=True)

    def test_result(self, roll: Roll) -> str:
        if pools.result(roll) == pools.CRITICAL:
            return _("a critical success")
        if roll.value == 6:
            return _("a full success")
        return _("a partial success") if roll.passes else _("a bad outcome")
