"""Any other game: the interpreter of game files, and the freeform game, which is one."""

from sequelae.rules.games.any_game.game import Freeform

GAME = Freeform
