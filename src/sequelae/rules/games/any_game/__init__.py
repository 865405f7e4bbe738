"""Support for other games: the interpreter of game files, and the freeform game, which is itself a game file."""

from sequelae.rules.games.any_game.freeform import Freeform

GAME = Freeform
