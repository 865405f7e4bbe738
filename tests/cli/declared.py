from sequelae.cli import commands

# Each command's words, such as ("hit",) and ("session", "start").
COMMANDS = [command.words for command in commands.COMMANDS]
