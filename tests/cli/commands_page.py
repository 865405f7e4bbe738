"""docs/commands.md, from the same declarations as `--help`."""

from collections import Counter

from typer import Context
from typer.core import TyperArgument, TyperGroup

from sequelae.cli.commands import TOPICS
from sequelae.cli.parser import tree, usage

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


def child(context, name):
    return Context(context.command.get_command(context, name), parent=context, info_name=name)


def leaves(context):
    if not isinstance(context.command, TyperGroup):
        return [context]
    return [leaf for name in context.command.list_commands(context) for leaf in leaves(child(context, name))]


def row(parameter):
    return parameter.metavar if isinstance(parameter, TyperArgument) else usage._term(parameter), parameter.help


def rows(context):
    return [row(parameter) for parameter in context.command.params]


def table(entries):
    lines = ["| " + f"`{term}`\t{text}".replace("|", r"\|").replace("\t", " | ") + " |\n" for term, text in entries]
    return "\n| word | meaning |\n|---|---|\n" + "".join(lines) if lines else ""


def entry(context, root, widespread):
    """Its synopsis names the required options, and those that its table leaves to the top of the page."""
    words = usage._words(context)
    for option in usage._options(context):
        if option.required:
            words.append(usage._term(option))
        elif row(option) in widespread and row(option) not in rows(root):
            words.append(f"[{usage._term(option)}]")
    name = " ".join(step.info_name for step in usage._chain(context)[1:])
    own = table(one for one in rows(context) if one not in widespread)
    return f"\n### {name}\n\n`{' '.join(words[1:])}`\n\n{context.command.help}\n{own}"


def commands_page():
    root = Context(tree.root(TOPICS, scripted=False), info_name=tree.PROGRAM)
    topics = {topic.help: [leaf for name in topic.commands for leaf in leaves(child(root, name))] for topic in TOPICS}
    uses = Counter(one for context in leaves(root) for one in rows(context))
    widespread = [one for one, count in uses.items() if count >= WIDESPREAD]

    page = WRITTEN + INTRODUCTION + "\n| topic | commands |\n|---|---|\n"
    for topic in TOPICS:
        anchor = topic.help.lower().replace(" ", "-")
        page += f"| [{topic.help}](#{anchor}) | {', '.join(f'`{name}`' for name in topic.commands)} |\n"
    page += f"\n## The program\n\n`{tree.PROGRAM} [COMMAND ...]`\n\n{root.command.help}\n"
    page += table(one for one in rows(root) if one not in widespread)
    page += "\nEvery command takes these, before or after its name:\n"
    page += table(one for one in rows(root) if one in widespread)
    page += "\nThese mean the same wherever a command below does not explain them:\n"
    page += table(one for one in widespread if one not in rows(root))
    for title, contexts in topics.items():
        page += f"\n## {title}\n" + "".join(entry(context, root, widespread) for context in contexts)
    return page
