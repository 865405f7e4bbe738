"""The settings of Python's garbage collector in a process of our own. A program that calls `run` keeps its own.

Loading makes some 200,000 objects that live as long as the process. Left alone, the collector would go through them
several times at the start, and again for a tenth of a second in the middle of a key press.
"""

import gc

_OBJECTS_BETWEEN_COLLECTIONS = 2_000


def pause() -> None:
    """Stop collecting while the program loads."""
    gc.disable()


def resume() -> None:
    """Start collecting again after a pause, and leave everything that exists now out of all later collections."""
    if not gc.isenabled():
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        gc.enable()
