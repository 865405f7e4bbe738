"""What the journal can be narrowed down to."""

from dataclasses import dataclass, replace

from sequelae.i18n import N_
from sequelae.rules.fields import DAMAGE_TYPE, LOCATION, Field
from sequelae.store.journal import Selection

HIGHEST_ID = 2**31 - 1

GROUPS = {
    "hits": N_("blows and hazards"),
    "wounds": N_("wounds"),
    "care": N_("aid and care"),
    "healing": N_("healing"),
    "sequelae": N_("sequelae"),
    "fates": N_("arrivals, deaths and departures"),
    "gear": N_("armour and weapons"),
    "notes": N_("notes and game sessions"),
    "other": N_("all the rest"),
}
_KINDS = {
    "hits": "hit stun fell exposed exposure-ended",
    "wounds": "critical wounded wound-entered check delay paused-check worsened loss reopened effort rested "
    "complication heart knocked-out will-wake woke",
    "care": "aid aid-started aid-stopped care care-lapsed revival surgery stabilise stable",
    "healing": "healing healed recovered convalescence",
    "sequelae": "sequela no-sequela sequela-edited sequela-removed",
    "fates": "added presence died",
    "gear": "armour weapon",
    "notes": "note session-started session-ended session-edited",
}
GROUP = Field("kind", "choice", N_("Kind"), choices=GROUPS)
SESSION = Field("session", "number", N_("Session"), maximum=HIGHEST_ID)


def bounded(number: int | None) -> int | None:
    return number if number is None else min(max(number, 0), HIGHEST_ID)


@dataclass(frozen=True, kw_only=True)
class Filter:
    """What is None does not narrow. A location, a type and a kind may be written in either language."""

    search: str = ""
    character: int | None = None
    location: str | None = None
    type: str | None = None
    kind: str | None = None
    """One of `GROUPS`."""
    session: int | None = None
    """A game session, with the downtime after it unless `downtime` says otherwise; 0 is the time before the first."""
    downtime: bool | None = None

    def selection(self) -> Selection:
        selection = Selection(
            character=bounded(self.character),
            location=LOCATION.parse(self.location),
            type=DAMAGE_TYPE.parse(self.type),
            session=bounded(self.session),
            downtime=self.downtime,
        )
        group = GROUP.parse(self.kind)
        if group == "other":
            return replace(selection, other_than=" ".join(_KINDS.values()).split())
        return replace(selection, kinds=_KINDS[group].split()) if group else selection


EVERYTHING = Filter()
