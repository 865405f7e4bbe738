"""The commands that work on a whole campaign: creating, playing, scripting and maintaining it, and its rules."""

from typing import Annotated

from sequelae.campaign import actions
from sequelae.cli import house_rules, script
from sequelae.cli.call import Call, assignments, refuse_together
from sequelae.cli.output import journal, terminal
from sequelae.cli.output.reply import JsonObject, Line, Reply
from sequelae.cli.parameters import Text, argument, flag, option
from sequelae.cli.registry import Topic
from sequelae.exchange.rule_files import from_toml, game_named
from sequelae.i18n import N_, _
from sequelae.library import path_of
from sequelae.rules.registry import games
from sequelae.value import replace

topic = Topic(N_("Campaigns"))


def _games(_campaign: str) -> list[str]:
    return list(games())


_RULES = option("--rules", "GAME", N_("Your own game file, like mine.toml, or a game (any is freeform)."), _games)


@topic.command("play", N_("Open the app on a campaign."), rolls=False, scriptable=False)
def play(call: Call) -> Reply:
    call.invocation.path()
    return Reply(opens_app=True)


@topic.command("new", N_("Create a campaign. A bare name goes to your campaign folder."), rolls=False)
def new(
    call: Call,
    rules: Annotated[str, replace(_RULES, choices=games)],
    seed: Annotated[Text, option("--seed", "N", N_("The same seed gives the same dice."))] = None,
    title: Annotated[Text, option("--title", "TEXT", N_("Its title; by default, the name of the file."))] = None,
) -> Reply:

    campaign = call.invocation.create(game_named(rules), seed, title)
    value = {"path": str(campaign.path.absolute()), "title": campaign.views.table().title, "rules": campaign.game.id}
    text = _("{title} ({game}) is ready in {path}").format(
        title=value["title"], game=campaign.game.title, path=value["path"]
    )
    return Reply(value, [Line(text, wraps=False)])


@topic.command(
    "run",
    N_("Run a script, a command a line. It stops at the first refusal. Its lines leave out “sequelae” and CAMPAIGN."),
    rolls=False,
    scriptable=False,
)
def run(
    call: Call,
    file: Annotated[str, argument("FILE", N_("A text file, or - for standard input, in UTF-8."))],
    encoding: Annotated[Text, option("--encoding", "NAME", N_("That of the file, if it is guessed wrong."))] = None,
) -> Reply:
    if file == "-" and encoding:
        raise refuse_together("-", "--encoding")
    call.invocation.scripted = True
    call.invocation.long_lived = file == "-"
    with script.opened(None if file == "-" else path_of(file), encoding) as source:
        for reply in script.run_script(call.invocation, source, as_json=call.as_json):
            terminal.deliver(reply)
    return Reply()


@topic.command("check", N_("Verify the file, and that its journal accounts for its state."), rolls=False)
def check(call: Call) -> Reply:
    faults = call.campaign.check()
    value: JsonObject = {"ok": not faults, "faults": faults}
    if faults:
        return Reply(value, failure="\n  ".join([_("The campaign has faults:"), *faults]))
    return Reply(value, [Line(_("The file is sound, and its journal accounts for its state."), "good")])


@topic.command("backup", N_("Make a whole copy, safely while others play."), rolls=False)
def backup(
    call: Call,
    file: Annotated[str, argument("FILE", N_("The copy, which must not exist yet."))],
    force: Annotated[bool, flag("--force", N_("Replace FILE if it exists."))] = False,
) -> Reply:
    path = path_of(file).absolute()
    call.campaign.backup(path, overwrite=force)
    return Reply({"path": str(path)}, [Line(_("The copy is in {path}").format(path=path), wraps=False)])


rules = topic.group("rules", N_("List the rule values with their origin, or change them."))


@rules.command("list", N_("List the rule values with their origin."), rolls=False)
def list_rules(
    call: Call, key: Annotated[Text, argument("KEY", N_("Only the values under this key, like waking."))] = None
) -> Reply:
    return house_rules.listing(call.campaign.views.rules(), key)


@rules.command("set", N_("Change rule values, from now on."))
def set_rules(
    call: Call,
    values: Annotated[list[str], argument("KEY=VALUE", N_("A TOML value, like grades.moderate.enabled=true."))],
) -> Reply:
    return call.perform(actions.ChangeRules(house_rules.parse(assignments(values))))


@rules.command("reset", N_("Bring back the original values."))
def reset_rules(
    call: Call, keys: Annotated[list[str], argument("KEY", N_("A value, or a whole table of them."))]
) -> Reply:
    rules = call.campaign.views.rules()
    return call.perform(actions.ChangeRules({rule.key: None for key in keys for rule in house_rules.under(rules, key)}))


@rules.command("export", N_("Write this table's rule changes to a TOML file."), rolls=False)
def export_rules(
    call: Call,
    file: Annotated[str, argument("FILE", N_("A TOML file."))],
    everything: Annotated[bool, flag("--all", N_("Every value, not only the changed ones."))] = False,
    force: Annotated[bool, flag("--force", N_("Replace the file if it is already there."))] = False,
) -> Reply:
    return house_rules.export(call.campaign, path_of(file).absolute(), everything=everything, force=force)


@rules.command("import", N_("Replace this table's rule changes with those of a TOML file."))
def import_rules(call: Call, file: Annotated[str, argument("FILE", N_("A TOML file."))]) -> Reply:

    action = from_toml(call.campaign, path_of(file))
    outcome = call.with_rolls(lambda answers: call.campaign.perform(action, answers))
    lines = [Line(outcome.entries[0].text), *house_rules.changes(outcome)]
    return replace(journal.outcome_reply(outcome), lines=lines)
