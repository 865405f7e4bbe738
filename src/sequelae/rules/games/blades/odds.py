"""The exact odds of a resistance roll and of a recovery roll."""

from sequelae.i18n import _, ngettext
from sequelae.rules import tracks
from sequelae.rules.games.blades import pools
from sequelae.rules.games.blades.harm import Threat, level_terms, overflows, resistance_cost
from sequelae.rules.games.blades.healing import filling_chance, segments_left
from sequelae.rules.games.blades.tables import FATAL, Context, Injury, Tables
from sequelae.rules.odds import Cure, HitOdds, Recovery
from sequelae.rules.parts.harm import Blow
from sequelae.rules.parts.odds import Odds
from sequelae.rules.state import Character
from sequelae.rules.terms import total


class BladesOdds(Odds[Injury, Tables]):
    def hit(self, target: Character, blow: Blow) -> HitOdds:
        game = self.game
        threat = Threat.of(blow.options)
        terms = level_terms(game, target, threat)
        kills = threat.no_room == "death" if overflows(terms) else total(terms) == FATAL
        chances = pools.chances(game.sheet.value(target, threat.resist) or 0) if "resistance" in dict(terms) else {}
        free = game.tables.stress.boxes - tracks.value(game, target, "stress")
        trauma = sum(chance for result, chance in chances.items() if resistance_cost(result) >= free)
        others = {"trauma": float(0 if kills else trauma)}
        return HitOdds(critical=0, death=float(kills), mean_loss=0, knock_out=0, tracks=others)

    def recovery(self, context: Context, patient: Character, wound: Injury) -> Recovery:
        return Recovery(heals=0)

    def cure(self, patient: Character) -> Cure:
        left = segments_left(self.game, patient)
        needs = ngettext("{count} segment left to fill", "{count} segments left to fill", left).format(count=left)
        chances = {_dice_text(dice): filling_chance(self.game, patient, dice) for dice in range(5)}
        return Cure("recover", needs, _("Chance that one roll fills the clock"), chances)


def _dice_text(dice: int) -> str:
    return ngettext("{count} die", "{count} dice", dice).format(count=dice) if dice else _("no dice")
