"""Which entries of the journal a recap tells. A kind that is not named here is told."""

from sequelae.rules.events import Event, Tone

_BOOKKEEPING = frozenset(
    [
        "created",
        "edited",
        "corrected",
        "rerolled",
        "rules-changed",
        "test",
        "armour",
        "weapon",
        "sequela-edited",
        "session-started",
        "session-ended",
        "session-edited",
        "waited",
    ]
)
_ROUTINE = frozenset(
    [
        "will-wake",
        "recovered",
        "no-sequela",
        "delay",
        "paused-check",
        "aid-started",
        "loss",
        "rested",
        "stabilise",
    ]
)
# Their tone is plain when nothing came of them.
_IF_IT_TELLS = frozenset(["hit", "stun", "check", "healing", "heart", "complication"])


def is_notable(event: Event, tone: Tone) -> bool:
    if event.kind in _BOOKKEEPING or event.kind in _ROUTINE or event.data.get("cause") == "exposure":
        return False
    if event.kind in _IF_IT_TELLS:
        return tone != "plain"
    if event.kind == "added":
        return not event["npc"]
    if event.kind == "presence" and event.audience != "all":
        return bool(event["presence"] == "out")
    return not event.data.get("harmless")
