"""Harm and stress: pools of d6, harm in three levels, and healing by downtime activities."""

from .game import Blades

GAME = Blades
