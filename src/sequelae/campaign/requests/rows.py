"""Making a request's row, and finding the row that a viewer names by its number."""

from sequelae.campaign.actions import Action
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.requests import timing
from sequelae.campaign.requests.views import STATES, request_views
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import limits
from sequelae.rules.fields import NumberField
from sequelae.store import requests
from sequelae.store.models import RequestRow, RequestState

_REQUEST_NUMBER = NumberField("request", N_("Request"), required=True, minimum=1, maximum=limits.SEED)


def new_request(kind: str, author: str, character: int | None, action: Action, whole: CampaignContext) -> RequestRow:
    """Return a request that is made now, and is not saved yet. `whole` is the GM's context."""
    return RequestRow(
        kind=kind,
        author=author,
        character_id=character,
        action_kind=action.kind,
        action=action.as_stored(),
        moment=timing.moment_of(whole),
        basis=requests.last_action(whole.loader.connection),
        state="proposed",
    )


def find_request(context: CampaignContext, number: int | str, user: str, *states: RequestState) -> RequestRow:
    """Return a request. Refuse if the viewer may not see it, or if it is in none of these states."""
    request = requests.find(context.loader.connection, _REQUEST_NUMBER.require(number))
    if not (request and (seen := request_views(context, [request], user))):
        raise Refused(_("There is no request #{number}.").format(number=number), field="request")
    if request.state not in states:
        message = _("Nothing was done: request #{number} is “{state}”.")
        raise Refused(message.format(number=request.id, state=_(STATES[seen[0].state])), field="request")
    return request
