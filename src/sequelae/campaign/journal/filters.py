"""The filters that narrow the journal down."""

from sequelae.campaign.journal.entries import Entry
from sequelae.i18n import N_
from sequelae.rules.events.storage import kinds_where
from sequelae.rules.fields import ChoiceField, NumberField
from sequelae.rules.game import Game
from sequelae.rules.game_fields import damage_type_field, location_field
from sequelae.store.journal import Selection
from sequelae.value import Value, replace

HIGHEST_ID = 2**31 - 1

GROUPS = {
    "hits": N_("blows and hazards"),
    "wounds": N_("wounds"),
    "care": N_("aid and care"),
    "healing": N_("healing"),
    "conditions": N_("conditions"),
    "sequelae": N_("sequelae"),
    "fates": N_("arrivals, deaths and departures"),
    "gear": N_("armour and weapons"),
    "notes": N_("notes and game sessions"),
    "other": N_("all the rest"),
}
GROUP = ChoiceField("kind", N_("Kind"), choices=GROUPS)
SESSION = NumberField("session", N_("Session"), maximum=HIGHEST_ID)


def bounded(number: int | None) -> int | None:
    """Clamp a number between 0 and `HIGHEST_ID`, so that it is safe in a query. None stays None."""
    return number if number is None else min(max(number, 0), HIGHEST_ID)


class Filter(Value, kw_only=True):
    """A choice of entries. A field that is None filters nothing out.

    A location, a type and a kind may be written in either language.
    """

    search: str = ""
    character: int | None = None
    """A character's id. It selects what happened to them, the blows that they dealt and the care that they gave."""
    location: str | None = None
    type: str | None = None
    kind: str | None = None
    """A key of `GROUPS`."""
    session: int | None = None
    """The number of a game session, or 0 for the time before the first. The downtime after it is included."""
    downtime: bool | None = None
    """True selects only downtime, and False only the game sessions themselves."""

    def selections(self, game: Game) -> list[Selection]:
        """Return the selections whose union is the wanted events. Each is read separately, to use its own index."""
        about = self._selection(game)
        if about.character is None:
            return [about]
        return [about, replace(about, character=None, by=about.character)]

    def keeps(self, entry: Entry) -> bool:
        """Say whether the entry, as its reader sees it, involves the chosen character.

        A player is not told who dealt a blow while hidden, so a filter on that NPC must not find the blow.
        """
        doer = entry.event.by
        return self.character in (None, entry.event.character, doer and doer.id)

    def _selection(self, game: Game) -> Selection:
        selection = Selection(
            character=bounded(self.character),
            location=location_field(game, None).parse(self.location),
            type=damage_type_field(game).parse(self.type),
            session=bounded(self.session),
            downtime=self.downtime,
        )
        group = GROUP.parse(self.kind)
        if group == "other":
            return replace(selection, other_than=kinds_where(game, lambda event_type: event_type.group != group))
        if group:
            return replace(selection, kinds=kinds_where(game, lambda event_type: event_type.group == group))
        return selection


EVERYTHING = Filter()
