"""L'Age du Silicium: cyberpunk, d100. Wound points stand for pain, criticals for real damage."""

from sequelae.rules.games.silicium.game import Silicium

GAME = Silicium
