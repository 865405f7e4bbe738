"""The exact odds of a resistance roll and of a recovery roll."""

from sequelae.i18n import _, ngettext
from sequelae.rules import tracks
from sequelae.rules.games import pools
from sequelae.rules.odds import Cure, HitOdds
from sequelae.rules.parts.harm import Blow
from sequelae.rules.parts.odds import Odds
from sequelae.rules.state import Character
from sequelae.rules.terms import total

from . import harm, healing
from .tables import FATAL, Injury, Tables


class BladesOdds(Odds[Injury, Tables]):
    def hit(self, target: Character, blow: Blow) -> HitOdds:
        threat = harm.Threat.of(blow.options)
        terms = harm.level_terms(self.game, target, threat)
        kills = threat.no_room == "death" if harm.overflows(terms) else total(terms) == FATAL
        resists = "resistance" in dict(terms) and not kills
        chances = pools.chances(self.game.sheet.value(target, threat.resist) or 0) if resists else {}
        free = self.tables.stress.boxes - tracks.value(self.game, target, "stress")
        trauma = sum(chance for result, chance in chances.items() if harm.resistance_cost(result) >= free)
        return HitOdds(critical=0, death=float(kills), mean_loss=0, knock_out=0, tracks={"trauma": float(trauma)})

    def cure(self, patient: Character) -> Cure:
        left = healing.segments_left(self.game, patient)
        needs = ngettext("{count} segment left to fill", "{count} segments left to fill", left).format(count=left)
        chances = {_dice_text(dice): healing.filling_chance(self.game, patient, dice) for dice in range(5)}
        return Cure("recover", needs, _("Chance that one roll fills the clock"), chances)


def _dice_text(dice: int) -> str:
    return ngettext("{count} die", "{count} dice", dice).format(count=dice) if dice else _("no dice")
