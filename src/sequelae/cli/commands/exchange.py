"""The commands that import and export spreadsheets, and whole campaigns as JSON."""

from typing import Annotated

from sequelae import exchange, library
from sequelae.cli.call import Call, wants_secrets
from sequelae.cli.output.reply import JsonObject, Line, Reply
from sequelae.cli.parameters import GmCopy, Text, Words, among, argument, flag, option
from sequelae.cli.registry import Topic
from sequelae.decoding import ENCODINGS
from sequelae.errors import Refused
from sequelae.exchange import spreadsheets
from sequelae.i18n import N_, _
from sequelae.library import path_of
from sequelae.text import shortened

topic = Topic(N_("Data in and out"))


def _meaning(pair: str) -> tuple[str, str]:
    header, _equals, meaning = pair.rpartition("=")
    if not header.strip():
        message = _("--column takes HEADER=MEANING, like Health=points, not “{text}”.")
        raise Refused(message.format(text=shortened(pair)), field="column")
    return header, meaning


@topic.command("import", N_("Add or update characters and their gear from a spreadsheet."), rolls=False)
def import_sheet(
    call: Call,
    file: Annotated[str, argument("FILE", N_("A CSV, TSV or .xlsx file."))],
    dry_run: Annotated[bool, flag("--dry-run", N_("Show the differences, and change nothing."))] = False,
    templates: Annotated[bool, flag("--templates", N_("Its characters are templates, for the bestiary."))] = False,
    column: Annotated[
        Words,
        option(
            "--column", "HEADER=MEANING", N_("What a column means: a field such as points, skill or none. Repeatable.")
        ),
    ] = None,
    encoding: Annotated[
        Text,
        option("--encoding", "NAME", N_("A text file's encoding, like cp1252, if it is misread."), among(ENCODINGS)),
    ] = None,
) -> Reply:
    choices = spreadsheets.reading.Choices(encoding, dict(map(_meaning, column or [])), templates)
    spreadsheet = spreadsheets.reading.read(call.campaign, path_of(file), choices)
    advice = _("To say what a column means, add --column HEADER=MEANING.")
    try:
        planned = spreadsheets.plan.plan(call.campaign, spreadsheet)
    except Refused as refusal:
        if refusal.field == "column":
            raise Refused(f"{refusal} {advice}", field="file") from refusal
        raise
    outcome = None if dry_run else planned.apply(call.campaign)
    lines = []
    for change in planned.changes:
        lines.append(Line(change.heading, "faint" if change.status == "unchanged" else "heading"))
        lines += [Line(detail, indent=4, hang=2) for detail in change.details]
    if outcome:
        verdict = _("Imported: {summary}. One undo takes it all back.")
    else:
        verdict = _("Dry run: {summary}. Nothing was changed.") if dry_run else _("Nothing to change: {summary}.")
    if planned.warnings and any(block.left_over for block in spreadsheet.blocks):
        lines.append(Line(advice, "faint"))
    value: JsonObject = {
        "applied": outcome is not None,
        "changes": [
            {"name": change.name, "status": change.status, "details": change.details, "template": change.template}
            for change in planned.changes
        ],
        "warnings": planned.warnings,
        "encoding": spreadsheet.encoding,
        "columns": [
            {"worksheet": heading.sheet, "header": heading.header, "meaning": heading.meaning}
            for heading in spreadsheet.headings
        ],
    }
    return Reply(value, [*lines, Line(verdict.format(summary=planned.summary))], planned.warnings)


@topic.command("export", N_("Write the whole campaign as JSON, or its roster as a spreadsheet."), rolls=False)
def export(
    call: Call,
    file: Annotated[str, argument("FILE", N_(".json for the whole campaign; .csv, .tsv or .xlsx for the roster."))],
    template: Annotated[bool, flag("--template", N_("Write a spreadsheet to fill in and import."))] = False,
    gm: GmCopy = False,
    players: Annotated[
        bool, flag("--players", N_("The players' copy, which is the default for a roster. JSON always holds secrets."))
    ] = False,
    force: Annotated[bool, flag("--force", N_("Replace the file if it exists."))] = False,
) -> Reply:
    path = path_of(file).absolute()
    secrets = wants_secrets(gm=gm, players=players)
    if players and not exchange.export.is_roster(path):
        message = _("Only a roster has a players' copy: end the name in .csv, .tsv or .xlsx.")
        raise Refused(message, field="file")
    warnings = exchange.export.export(call.campaign, path, template=template, secrets=secrets, force=force)
    holds_secrets = not template and (secrets or not exchange.export.is_roster(path))
    lines = [Line(_("Written to {path}").format(path=path), wraps=False)]
    if holds_secrets:
        lines.append(Line(_("The GM's copy: it holds secrets."), "faint"))
    elif not template:
        lines.append(Line(_("The players' copy: the party alone. Add --gm for NPCs, templates and secrets."), "faint"))
    return Reply({"path": str(path), "gm": holds_secrets}, lines, warnings)


@topic.command("restore", N_("Make a new campaign from a JSON export."), rolls=False)
def restore(call: Call, file: Annotated[str, argument("FILE", N_("A .json file written by export."))]) -> Reply:
    path_of(call.invocation.name)
    path = library.path_for_new(call.invocation.name).absolute()
    exchange.document.restore(path_of(file), path)
    return Reply({"path": str(path)}, [Line(_("The campaign is restored in {path}").format(path=path), wraps=False)])
