"""Requests and talk, as JSON and as text."""

from collections.abc import Sequence

from sequelae.campaign import MessageView, RequestView, TableView
from sequelae.cli.output.reply import JsonObject, Line, Reply
from sequelae.i18n import _, labelled


def request_json(request: RequestView) -> JsonObject:
    awaited: JsonObject | None = None
    if roll := request.roll:
        awaited = {"name": roll.roller, "purpose": roll.purpose, "dice": str(roll.die), "target": roll.target}
        if roll.is_choice:
            awaited["defences"] = {offer.defence: offer.chance for offer in roll.offers}
    return {
        "id": request.id,
        "kind": request.kind,
        "player": request.player,
        "text": request.summary,
        "detail": request.details,
        "state": request.state,
        "reason": request.reason,
        "roll": awaited,
        "taken_back": list(request.taken_back),
        "action": request.action_id,
    }


def request_lines(request: RequestView) -> list[Line]:
    more = (request.details, *request.taken_back, request.status)
    return [Line(f"#{request.id} {request.headline}"), *(Line(words, "faint", indent=2) for words in more if words)]


def requests_reply(requests: Sequence[RequestView]) -> Reply:
    lines = [line for request in requests for line in request_lines(request)]
    return Reply([request_json(request) for request in requests], lines or [Line(_("No request is waiting."))])


def awaiting_reply(request: RequestView, table: TableView) -> Reply:
    """Return the reply to an action that awaits a player's die. It has the keys of a finished action, left empty."""
    nothing: JsonObject = {
        "action": None,
        "elapsed": 0,
        "stopped": False,
        "danger": None,
        "entries": [],
        "unused_rolls": {},
        "warnings": [],
    }
    return Reply({"clock": table.clock, "request": request_json(request), **nothing}, request_lines(request))


def message_json(message: MessageView) -> JsonObject:
    return {
        "id": message.id,
        "player": message.player,
        "whisper": message.whisper,
        "listener": message.listener,
        "text": message.text,
        "sent_at": message.sent_at,
    }


def message_line(message: MessageView) -> Line:
    return Line(f"#{message.id} {labelled(message.heading, message.text)}", hang=2)
