from sequelae.cli.commands import TOPICS
from sequelae.cli.registry import Group

TOP = {name: command for topic in TOPICS for name, command in topic.commands.items()}
# Each command's words, such as ("hit",) and ("session", "start").
COMMANDS = [
    words
    for name, command in TOP.items()
    for words in ([(name, verb) for verb in command.commands] if isinstance(command, Group) else [(name,)])
]
