"""The built-in games, one per folder. The registry finds every folder whose `__init__` defines `GAME`."""
