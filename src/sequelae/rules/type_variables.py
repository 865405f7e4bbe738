"""The two types in which games differ: that of their wounds, and that of their rule tables.

The core writes a bare `Game` or `RulesContext`, and so sees only what every wound and every game's tables have. A
game's own modules write `Game[Critical, Tables]`, and see their own fields too. Both types are covariant, so that a
game can pass itself to the core. That is safe because a campaign has one game, which is only ever given its own
wounds.
"""

from typing_extensions import TypeVar

from sequelae.rules.state import Wound
from sequelae.rules.tables import CoreTables

W = TypeVar("W", bound=Wound, default=Wound, covariant=True)
T = TypeVar("T", bound=CoreTables, default=CoreTables, covariant=True)
