"""One folder a game. The registry finds each whose `__init__` names a `GAME`."""
