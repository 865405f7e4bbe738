"""Import and export rosters as spreadsheets.

To import, `reading` turns a file into a `Grid` of text, a `Block` with recognised columns, and `Record`s. `plan` then
works out the actions: `character_rows`, `gear_rows`, `item_rows` and `location_columns` each add theirs to `Steps`.
To export, `roster` builds the rows and writes them.
"""

from typing import TYPE_CHECKING

from sequelae.lazy import submodule_loader

if TYPE_CHECKING:
    from sequelae.exchange.spreadsheets import plan, reading
else:
    __getattr__ = submodule_loader(__name__)
