"""Getting someone in a hold: a grip, a lock or a strangling."""

from typing import Annotated

from sequelae.campaign.actions.base import Action, Number, Proposal
from sequelae.campaign.actions.harm import EXPOSURE_DAMAGE, Expose
from sequelae.campaign.actions.inputs import LOCATION, CharacterOption, Option, Subject
from sequelae.campaign.actions.offers import CommandLine, PaletteEntry, Topic
from sequelae.campaign.actions.proposing import left_to_the_gm
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import wounds
from sequelae.rules.fields import Field, line_field
from sequelae.rules.game import Game
from sequelae.rules.game_fields import location_field
from sequelae.rules.state import Character
from sequelae.rules.wording.descriptions import options_text
from sequelae.rules.wording.phrases import joined
from sequelae.value import replace


def _any_location(game: Game, subject: Character | None) -> Field:
    """Return the field for a location on any body, since the subject of a hold is not the one who is held."""
    return location_field(game, None)


_DAMAGE = replace(EXPOSURE_DAMAGE, required=False, hint=N_("each strike; the GM decides"))
_EVERY = Option(
    line_field("every", N_("Every"), hint=N_("a round")),
    N_("The time from one strike to the next."),
    "DURATION",
    gm_only=True,
)


class Hold(Action):
    """Start a blunt exposure that one character deals to another. A player may leave its damage to the GM."""

    kind = "hold"
    needs = "holds"
    command = CommandLine("hold", Topic.FIGHTS, N_("Have a character grip or strangle another."))
    palette = PaletteEntry(
        "table.hold",
        "",
        N_("Hold"),
        N_("Grip or strangle someone"),
        page="table",
        verb=N_("Start"),
        hint=N_("It hurts at each interval until it is broken. To strangle, choose the head."),
        words=N_("grapple, grab, choke, wrestle"),
    )
    players = "by request"

    character: Annotated[Ref, Subject()]
    target: Annotated[Ref, CharacterOption(N_("Target"), N_("Who is held."), required=True)]
    location: Annotated[str | None, replace(LOCATION, field=_any_location)] = None
    damage: Annotated[Number | None, Option(_DAMAGE, N_("The damage of each strike."), "N")] = None
    every: Annotated[str | None, _EVERY] = None

    def _aimed(self, context: CampaignContext, holder: Character) -> tuple[Character, str | None]:
        """Return who is held, and where, unless the location is to be rolled."""
        game = context.game
        target = context.active(self.target, "target")
        if target is holder:
            raise Refused(_("Choose someone else to hold."), field="target")
        location = location_field(game, game.anatomy.body(target)).parse(self.location)
        wounds.require_present(game, target, location)
        return target, location

    def apply(self, context: CampaignContext) -> None:
        holder = context.active(self.character)
        if not holder.able:
            raise Refused(_("{name} is unconscious.").format(name=holder.name), field="name")
        target, location = self._aimed(context, holder)
        damage = EXPOSURE_DAMAGE.require(self.damage)
        damage_type = context.game.holds.types[0]
        Expose(target.id, damage_type, damage, location, every=self.every, by=holder.id).apply(context)

    def propose(self, context: CampaignContext) -> Proposal:
        holder = context.own_attacker(self.character)
        if self.every:
            raise left_to_the_gm("every", _("Every"))
        target, location = self._aimed(context, holder)
        damage = _DAMAGE.parse(self.damage)
        return Proposal(holder, Hold(holder.id, target.id, location, damage))

    def describe(self, context: CampaignContext, proposer: Ref | None) -> tuple[str, str]:
        game = context.game
        summary = _("{name} grabs {target}").format(
            name=context.seen_name(proposer), target=context.seen_name(self.target)
        )
        where = game.anatomy.label(self.location) if self.location else ""
        # The GM's final figure may rest on an NPC's numbers, so a player is told only where the hold is.
        has_figure = self.damage is not None and context.viewer.gm
        damage = options_text([_DAMAGE], {"damage": self.damage}) if has_figure else ""
        return summary, joined(where, damage)
