"""The command that passes a downtime, and carries out the requests that were waiting for it."""

from typing import Annotated

from sequelae.campaign import CareDraft, actions
from sequelae.campaign.actions import DURATION, THROUGH
from sequelae.cli.call import Call
from sequelae.cli.output.reply import Reply
from sequelae.cli.parameters import Text, flag, option
from sequelae.cli.registry import Topic
from sequelae.i18n import N_
from sequelae.value import replace

topic = Topic(actions.Topic.TIME.value)


@topic.command("downtime", N_("Pass time until the party is fit, or for a duration. It stops as advance does."))
def downtime(
    call: Call,
    duration: Annotated[Text, option("--for", "DURATION", DURATION.help)] = None,
    to: Annotated[str, option("--to", actions.UNTIL.metavar, actions.UNTIL.help)] = "",
    through: Annotated[bool, flag("--through", THROUGH.help)] = False,
    leave_requests: Annotated[
        bool, flag("--leave-requests", N_("Do not carry out the players' open requests for care and remedies."))
    ] = False,
) -> Reply:
    if leave_requests:
        return call.perform(actions.Downtime(duration, through=through, to=to))
    draft = CareDraft(call.campaign, suggests=False)
    reply = call.perform(replace(draft.downtime(duration, through=through), to=to))
    left = [request.text for request in draft.left]
    if left and isinstance(reply.value, dict):
        reply = replace(reply, value=reply.value | {"requests_left": [item.request.id for item in draft.left]})
    return replace(reply, warnings=[*reply.warnings, *left])
