"""What the journal can be narrowed down to."""

from sequelae.campaign.journal.wording import Entry
from sequelae.i18n import N_
from sequelae.rules.events.storage import event_types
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
    return number if number is None else min(max(number, 0), HIGHEST_ID)


class Filter(Value, kw_only=True):
    """What is None does not narrow. A location, a type and a kind may be written in either language."""

    search: str = ""
    character: int | None = None
    """What befell that character, and also the blows that they dealt and the care that they gave."""
    location: str | None = None
    type: str | None = None
    kind: str | None = None
    """One of `GROUPS`."""
    session: int | None = None
    """A game session, with the downtime after it unless `downtime` says otherwise; 0 is the time before the first."""
    downtime: bool | None = None

    def selections(self, game: Game) -> list[Selection]:
        """An event is wanted if any of these selects it. Each has an index to itself, so they are read apart."""
        about = self._selection(game)
        if about.character is None:
            return [about]
        return [about, replace(about, character=None, by=about.character)]

    def keeps(self, entry: Entry) -> bool:
        """Whether the entry, as its reader is given it, involves the character.

        A player is not told who dealt a blow while hidden, so a filter on that NPC must not bring the blow up.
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
        kinds = event_types(type(game))
        if group == "other":
            return replace(selection, other_than=[key for key, kind in kinds.items() if kind.group != group])
        return (
            replace(selection, kinds=[key for key, kind in kinds.items() if kind.group == group])
            if group
            else selection
        )


EVERYTHING = Filter()
