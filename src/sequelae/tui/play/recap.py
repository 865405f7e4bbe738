from sequelae.tui.commands import Command
from sequelae.tui.desk import Desk

COMMANDS: tuple[Command[Desk], ...] = ()
