"""Import and export rosters as spreadsheets.

To import, `reading` turns a file into a `Grid` of text, a `Block` with recognised columns, and `Record`s. `plan` then
works out the actions. To export, `roster` builds the rows and writes them.
"""
