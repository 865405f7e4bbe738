"""Harm and stress: pools of d6, harm in three levels, and healing by downtime activities."""

from sequelae.rules.games.blades.game import Blades

GAME = Blades
