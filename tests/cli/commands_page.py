"""docs/commands.md, from the same declarations as `--help`."""

from collections import Counter

from click import Context

from sequelae.cli.commands import COMMANDS
from sequelae.cli.parser import tree
from sequelae.cli.parser.usage import term

WRITTEN = '<!-- Written by the program: see "Tests" in CONTRIBUTING.md. -->\n'
INTRODUCTION = """\
# Commands

Every command, argument and option, as `--help` gives them. [Scripting](scripting.md) says how to type values, and has
the exit codes and the JSON.

A mark such as `[silicium]` names the games that take an option, and the others refuse it. `[any]` is the freeform game,
and `[FILE]` a [game file](your-game.md). `list` can be left out when nothing follows it: `sequelae rules neon`.
"""
WIDESPREAD = 12
"""What so many commands take is explained once, at the top."""


def leaves(command):
    """Return the usage of each command at or under a level of the parser."""
    if not command.usage.commands:
        return [command.usage]
    return [leaf for word in command.usage.next_words for leaf in leaves(command.get_command(Context(command), word))]


def row(parameter):
    return parameter.metavar if parameter.kind == "argument" else term(parameter), parameter.explanation


def rows(usage):
    return [row(parameter) for parameter in usage.parameters]


def table(entries):
    lines = ["| " + f"`{name}`\t{text}".replace("|", r"\|").replace("\t", " | ") + " |\n" for name, text in entries]
    return "\n| word | meaning |\n|---|---|\n" + "".join(lines) if lines else ""


def entry(usage, root, widespread):
    """Return a command's section. Its synopsis names the required options, and those that the page explains once."""
    words = usage.synopsis
    for option in usage.options:
        if option.required:
            words.append(term(option))
        elif row(option) in widespread and row(option) not in rows(root):
            words.append(f"[{term(option)}]")
    name = " ".join(level.word for level in usage.levels[1:])
    own = table(line for line in rows(usage) if line not in widespread)
    return f"\n### {name}\n\n`{' '.join(words[1:])}`\n\n{usage.help}\n{own}{table(usage.variants)}"


def commands_page():
    parser = tree.root(COMMANDS, scripted=False)
    root = parser.usage
    topics = {}
    for usage in leaves(parser):
        topics.setdefault(root.next_words[usage.levels[1].word][0].topic, []).append(usage)
    uses = Counter(line for usages in topics.values() for usage in usages for line in rows(usage))
    widespread = [line for line, count in uses.items() if count >= WIDESPREAD]

    page = WRITTEN + INTRODUCTION + "\n| topic | commands |\n|---|---|\n"
    for title, usages in topics.items():
        anchor = title.lower().replace(" ", "-")
        names = dict.fromkeys(f"`{usage.levels[1].word}`" for usage in usages)
        page += f"| [{title}](#{anchor}) | {', '.join(names)} |\n"
    page += f"\n## The program\n\n`{tree.PROGRAM} [COMMAND ...]`\n\n{root.help}\n"
    page += table(line for line in rows(root) if line not in widespread)
    page += "\nEvery command takes these, before or after its name:\n"
    page += table(line for line in rows(root) if line in widespread)
    page += "\nThese mean the same wherever a command below does not explain them:\n"
    page += table(line for line in widespread if line not in rows(root))
    for title, usages in topics.items():
        page += f"\n## {title}\n" + "".join(entry(usage, root, widespread) for usage in usages)
    return page
