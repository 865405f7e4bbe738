"""Actions on the bestiary: templates (model characters who are not in play) and encounters made from them."""

from collections.abc import Sequence
from typing import Annotated

from sequelae.campaign import names
from sequelae.campaign.actions.base import Action, Number
from sequelae.campaign.actions.enrolment import COPIES, enrol_copies, enrol_template
from sequelae.campaign.actions.fights import StartFight
from sequelae.campaign.actions.inputs import Argument, Option, Subject
from sequelae.campaign.actions.offers import CommandLine, Topic
from sequelae.campaign.actions.sheet_values import HIDDEN
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import limits
from sequelae.rules.events.characters import TemplateRemoved
from sequelae.rules.events.fights import EncounterRemoved, EncounterSaved, EncounterStarted
from sequelae.rules.fields import NAME
from sequelae.rules.world import Encounter
from sequelae.text import fold
from sequelae.value import replace

ENCOUNTER_TITLE = replace(NAME, key="title", label=N_("Title"))
_TEMPLATE_NAME = replace(NAME, required=False, hint=N_("the same"))
_TEMPLATE = Argument(
    NAME, N_("Its name."), suggest=lambda context: (named.name for named in context.loader.absent("template"))
)
_ENCOUNTER = Argument(
    ENCOUNTER_TITLE,
    N_("The encounter's title."),
    "TITLE",
    lambda context: (encounter.name for encounter in context.world.encounters),
)


class SaveTemplate(Action):
    """Keep an unhurt copy of a character, with their gear. The copy replaces any template of the same name."""

    kind = "save-template"
    command = CommandLine(
        "bestiary save",
        Topic.FIGHTS,
        N_("Keep an unhurt copy of a character, with their gear, as a template."),
    )

    character: Annotated[Ref, Subject()]
    name: Annotated[
        str | None, Option(_TEMPLATE_NAME, N_("The template's name; by default, theirs."), "NAME", spelling="--as")
    ] = None

    def apply(self, context: CampaignContext) -> None:
        model = context.character(self.character)
        name = NAME.require(self.name or model.series or model.name)
        templates = context.loader.absent("template")
        former = [context.template(old.id) for old in templates if fold(old.name) == fold(name)]
        for old in former:
            del context.world.characters[old.id]
        template = enrol_template(context, model, name)
        for encounter in context.world.encounters if former else ():
            encounter.members = [
                (template.id if key == former[0].id else key, count) for key, count in encounter.members
            ]


class RemoveTemplate(Action):
    """Remove a template that no encounter uses."""

    kind = "remove-template"
    command = CommandLine("bestiary remove", Topic.FIGHTS, N_("Remove a template."))

    template: Annotated[Ref, _TEMPLATE]

    def apply(self, context: CampaignContext) -> None:
        template = context.template(self.template)
        if using := [
            encounter.name for encounter in context.world.encounters if template.id in dict(encounter.members)
        ]:
            message = _("{name} is part of an encounter: {titles}. Change or remove that first.")
            raise Refused(message.format(name=template.name, titles=", ".join(using)), field="template")
        context.record(TemplateRemoved(), template)
        del context.world.characters[template.id]


def _encounter(context: CampaignContext, ref: Ref) -> Encounter:
    return names.find(ref, context.world.encounters, _("There is no encounter called “{name}”."), "title")


class SaveEncounter(Action):
    """Prepare an encounter. It replaces the one that `replacing` names, or else any of the same title."""

    kind = "save-encounter"
    title: str
    members: Sequence[tuple[Ref, Number]]
    """Each template in the encounter, with its number of copies."""
    replacing: Ref | None = None

    def apply(self, context: CampaignContext) -> None:
        title = ENCOUNTER_TITLE.require(self.title)
        world = context.world
        counts: dict[int, int] = {}
        for ref, number in self.members:
            key = context.template(ref).id
            counts[key] = counts.get(key, 0) + COPIES.require(number)
        if not 0 < sum(counts.values()) <= limits.COPIES:
            message = _("An encounter brings from 1 to {limit} NPCs.")
            raise Refused(message.format(limit=limits.COPIES), field="members")
        namesake = next((other for other in world.encounters if fold(other.name) == fold(title)), None)
        encounter = namesake if self.replacing is None else _encounter(context, self.replacing)
        if namesake and namesake is not encounter:
            raise Refused(_("Another encounter is already called {title}.").format(title=title), field="title")
        if encounter is None:
            world.encounters.append(encounter := Encounter(id=context.new_id("encounters"), name=title, members=[]))
        encounter.name = title
        encounter.members = list(counts.items())
        named = [(world.characters[key].name, number) for key, number in counts.items()]
        context.record(EncounterSaved(title, named), secret=True)


class RemoveEncounter(Action):
    """Remove a prepared encounter, and keep its templates."""

    kind = "remove-encounter"
    command = CommandLine("encounter remove", Topic.FIGHTS, N_("Remove an encounter. Its templates stay."))

    encounter: Annotated[Ref, _ENCOUNTER]

    def apply(self, context: CampaignContext) -> None:
        encounter = _encounter(context, self.encounter)
        context.world.encounters.remove(encounter)
        context.record(EncounterRemoved(encounter.name), secret=True)


class StartEncounter(Action):
    """Add numbered copies of an encounter's templates, and start a fight or add them to the current one."""

    kind = "start-encounter"
    command = CommandLine("encounter start", Topic.FIGHTS, N_("Bring its NPCs in, numbered, and start the fight."))

    encounter: Annotated[Ref, _ENCOUNTER]
    hidden: Annotated[bool, Option(HIDDEN, N_("The players do not see them."))] = False

    def apply(self, context: CampaignContext) -> None:
        encounter = _encounter(context, self.encounter)
        context.record(EncounterStarted(encounter.name), secret=True)
        for key, number in encounter.members:
            template = context.template(key)
            enrol_copies(context, template, template.name, number, hidden=self.hidden)
        if context.world.fight_started_at is None:
            StartFight().apply(context)
