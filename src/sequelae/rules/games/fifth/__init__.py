"""Fifth edition: d20 against an armour class, hit points, death saves and rests. Lasting wounds are our house rule."""

from .game import Fifth

GAME = Fifth
