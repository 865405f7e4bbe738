"""The commands that read the journal and take back past actions."""

from typing import Annotated

from sequelae.campaign import SESSION, Filter, Step, actions, preview_strike
from sequelae.campaign.actions import no_such_session
from sequelae.cli.call import Call, assignments
from sequelae.cli.commands.archive import announce_indexing
from sequelae.cli.output import journal
from sequelae.cli.output.reply import JsonObject, Line, Reply
from sequelae.cli.parameters import DamageType, Location, Name, Text, argument, character_option, flag, option
from sequelae.cli.registry import Topic
from sequelae.i18n import N_, _
from sequelae.rules.fields import NumberField

topic = Topic(actions.Topic.JOURNAL.value)

_LIMIT = NumberField("limit", "--limit", minimum=1, maximum=999_999_999)
_BEFORE, _AFTER = (NumberField(key, f"--{key}", maximum=999_999_999) for key in ("before", "after"))
_REASON = option("--reason", "TEXT", N_("Why, for the journal."))


@topic.command("log", N_("Show the journal, oldest first, with every roll."), rolls=False)
def log(
    call: Call,
    search: Annotated[Text, option("--search", "TEXT", N_("Only entries with these words, in any language."))] = None,
    character: Annotated[
        Text, character_option("--character", N_("Only what this character did or underwent."))
    ] = None,
    location: Location = None,
    damage_type: DamageType = None,
    kind: Annotated[
        Text, option("--kind", "K", N_("hits, wounds, care, healing, sequelae, fates, gear, notes or other."))
    ] = None,
    session: Annotated[Text, option("--session", "N", N_("Only that game session."))] = None,
    downtime: Annotated[bool, flag("--downtime", N_("Only downtime; with --session, that which followed it."))] = False,
    limit: Annotated[Text, option("--limit", "N", N_("Only the last N entries."))] = None,
    before: Annotated[Text, option("--before", "ID", N_("Only entries before the one with this id."))] = None,
    after: Annotated[Text, option("--after", "ID", N_("Only those after it; --limit then keeps the first."))] = None,
) -> Reply:

    views = call.campaign.views
    number = SESSION.parse(session)
    if number and not views.sessions(number, number):
        raise no_such_session(number)
    only = Filter(
        search=search or "",
        character=None if character is None else views.character(character).id,
        location=location,
        type=damage_type,
        kind=kind,
        session=number,
        downtime=True if downtime else False if number else None,
    )
    most = _LIMIT.parse(limit)
    before_id = _BEFORE.parse(before)
    after_id = _AFTER.parse(after)
    if only.search.strip():
        announce_indexing(call)
    return journal.log_reply(views.entries(only, limit=most, before=before_id, after=after_id), views.game())


def _step_reply(step: Step, form: str) -> Reply:
    value: JsonObject = {"action": step.id, "kind": step.kind, "author": step.author, "text": step.summary}
    return Reply(value, [Line(form.format(summary=step.summary))])


@topic.command("undo", N_("Take back the last action, whole."), rolls=False)
def undo(call: Call) -> Reply:
    return _step_reply(call.campaign.undo(), _("Undone: {summary}"))


@topic.command("redo", N_("Do again what was last undone."), rolls=False)
def redo(call: Call) -> Reply:
    return _step_reply(call.campaign.redo(), _("Redone: {summary}"))


@topic.command("reroll", N_("Do the last action again with new dice. The journal keeps both."))
def reroll(call: Call, reason: Annotated[Text, _REASON] = None) -> Reply:
    outcome = call.with_rolls(lambda answers: call.campaign.reroll(answers, reason=reason or ""))
    return journal.outcome_reply(outcome)


@topic.command("void", N_("Strike out one old action. Later ones are played again, with their dice."), rolls=False)
def void(
    call: Call,
    action: Annotated[str, argument("ACTION", N_("Its id, in the running game session or downtime."))],
    dry_run: Annotated[bool, flag("--dry-run", N_("Say what would change, and change nothing."))] = False,
    reason: Annotated[Text, _REASON] = None,
) -> Reply:

    preview = preview_strike(call.campaign, actions.StrikeOut(action, reason or ""))
    outcome = preview.outcome if dry_run else call.campaign.perform(preview.action, expect=preview.outcome)
    return journal.strike_reply(preview, outcome)


@topic.command("correct", N_("Set a value by hand, with a reason."))
def correct(
    call: Call,
    name: Name,
    values: Annotated[
        list[str],
        argument(
            "KEY=VALUE",
            N_("points or any track (+2 adds), status, cause. With --wound: location, type, state, risk, next_in…"),
        ),
    ],
    reason: Annotated[Text, option("--reason", "TEXT", N_("Why. Players read it, unless it is about an NPC."))] = None,
    wound: Annotated[Text, option("--wound", "N", N_("Correct that wound rather than the character."))] = None,
) -> Reply:
    if wound is None:
        return call.perform(actions.CorrectCharacter(name, assignments(values), reason or ""))
    return call.perform(actions.CorrectWound(name, wound, assignments(values), reason or ""))
