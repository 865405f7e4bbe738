"""The bestiary's templates, and the encounters that are prepared from them."""

from collections.abc import Mapping, Sequence

from textual.app import ComposeResult

from sequelae.campaign import CharacterView, EncounterView
from sequelae.campaign.actions import (
    ENCOUNTER_TITLE,
    Action,
    RemoveEncounter,
    RemoveTemplate,
    SaveEncounter,
    SaveTemplate,
    StartEncounter,
)
from sequelae.errors import Refused
from sequelae.i18n import _, ngettext
from sequelae.rules.fields import NAME
from sequelae.rules.vocabulary import SIDES
from sequelae.rules.wording.phrases import joined
from sequelae.text import fold
from sequelae.tui.controller import ActionForm, Controller, QuickForm
from sequelae.tui.flows.roster import CharacterForm, ask_copies
from sequelae.tui.widgets.controls import ChoiceControl, TextControl, control
from sequelae.tui.widgets.dialogs import confirm
from sequelae.tui.widgets.form import columns
from sequelae.tui.widgets.list_dialog import ListDialog, Operation
from sequelae.tui.widgets.rows import Column
from sequelae.tui.widgets.styled_text import TextPart, lines, text
from sequelae.value import replace

_LEAST_MEMBER_ROWS = 4
_SPARE_MEMBER_ROWS = 2


def _weapons(template: CharacterView) -> str:
    return ", ".join(weapon.name for weapon in template.weapons)


class BestiaryDialog(ListDialog[CharacterView]):
    def __init__(self, controller: Controller) -> None:
        points = [Column(_("Points"))] if controller.game.sheet.has_points else []
        listed = Column(_("Name"), least=14), *points, Column(_("Body")), Column(_("Weapons"), least=10)
        super().__init__(_("Bestiary"), *listed)
        self._controller = controller
        self.page_to_show: str | None = None
        """The page on which the user has asked to see a template, once the dialog has closed."""

    def read(self) -> Mapping[int, CharacterView]:
        return {template.id: template for template in self._controller.views.bestiary()}

    def cells(self, item: CharacterView) -> Sequence[TextPart]:
        points = [str(item.max_points)] if self._controller.game.sheet.has_points else []
        return [item.name, *points, (_(item.body.label), "dim"), _weapons(item)]

    def detail(self, item: CharacterView | None) -> TextPart:
        if item is None:
            return _("The bestiary keeps NPCs off the table, ready to be copied. It is empty so far.")
        stats = [f"{stat.label} {stat.written}" for stat in (*item.attributes, *item.skills) if stat.written]
        heading = text((item.name, "strong"), (f"  {_(SIDES[item.side or 'foe'])}", "dim"))
        about = joined(*stats), ", ".join(piece.name for piece in item.armour), item.notes.partition("\n")[0]
        return lines(heading, *filter(None, about))

    def operations(self) -> Sequence[Operation[CharacterView]]:
        return [
            Operation("enter", _("Bring on"), self._bring_on),
            Operation("i", _("New"), add=lambda: CharacterForm(self._controller, template=True).ask()),
            Operation("k", _("Keep a character"), add=self._keep),
            Operation("e", _("Edit"), lambda item: CharacterForm(self._controller, item).ask()),
            Operation("s", _("Sheet and weapons"), lambda item: self._show(item, "sheet")),
            Operation("A", _("Armour"), lambda item: self._show(item, "armour")),
            Operation("x", _("Remove"), self._remove),
        ]

    async def _bring_on(self, template: CharacterView) -> None:
        if await ask_copies(self._controller, {template.id: template.name}, template.id):
            self.finish(None)

    async def _keep(self) -> None:
        controller = self._controller
        controller.require_someone()
        controls = [
            ChoiceControl("character", _("Of"), controller.names(lambda character: True), controller.selected_id),
            TextControl(NAME.key, _("Name"), hint=_("the same")),
        ]

        def save(form: ActionForm) -> Action:
            return SaveTemplate(form["character"], form[NAME.key].strip() or None)

        hint = _("An unhurt copy, with the gear. It takes the place of any template of the same name.")
        await QuickForm(controller, _("Keep as a template"), controls, save, hint=hint).ask()

    async def _show(self, template: CharacterView, page: str) -> None:
        self._controller.selected_id = template.id
        self.page_to_show = page
        self.finish(None)

    async def _remove(self, template: CharacterView) -> None:
        question = _("Remove {name} from the bestiary? Its copies stay.").format(name=template.name)
        if await confirm(self.heading, question, _("Remove"), _("Cancel")):
            await self._controller.perform(RemoveTemplate(template.id))


async def show_bestiary(controller: Controller) -> None:
    dialog = BestiaryDialog(controller)
    await dialog.ask()
    if dialog.page_to_show:
        await controller.screen.go(dialog.page_to_show)


class EncounterForm(ActionForm):
    """Prepares or edits an encounter, with one row for each template and its number of copies."""

    WIDTH = 66

    def __init__(self, controller: Controller, encounter: EncounterView | None = None) -> None:
        super().__init__(controller, f"{_('Edit')} · {encounter.name}" if encounter else _("New encounter"))
        self._encounter = encounter
        self._templates = {template.id: template.name for template in controller.views.bestiary()}
        if not self._templates:
            raise Refused(_("An encounter is made of templates: add one to the bestiary first."))
        self._members: list[tuple[int | None, int | None]] = [
            (key, number) for key, _name, number in (encounter.members if encounter else ())
        ]
        self._members += [(None, None)] * max(_SPARE_MEMBER_ROWS, _LEAST_MEMBER_ROWS - len(self._members))

    def controls(self) -> ComposeResult:
        title = replace(ENCOUNTER_TITLE, label=_(ENCOUNTER_TITLE.label).ljust(len(_("Template"))))
        yield control(title, self._encounter.name if self._encounter else None)
        for row, (key, number) in enumerate(self._members):
            yield columns(
                [ChoiceControl(f"template-{row}", _("Template"), self._templates, key, none="-")],
                [TextControl(f"number-{row}", _("How many"), number, "1")],
            )

    def action(self) -> SaveEncounter:
        title = self.get_text("title")
        members = []
        for row in range(len(self._members)):
            key = self.get_id(f"template-{row}")
            number = self.get_text(f"number-{row}").strip()
            if key is not None:
                members.append((key, number or "1"))
            elif number and self._members[row][0] is None:
                raise Refused(_("Choose a template for that number."), field=f"template-{row}")
        taken = (fold(other.name) for other in self.controller.views.encounters())
        if not self._encounter and fold(title.strip()) in taken:  # The action would take its place.
            raise Refused(_("Another encounter is already called {title}.").format(title=title), field="title")
        return SaveEncounter(title, members, self._encounter.id if self._encounter else None)


class EncountersDialog(ListDialog[EncounterView]):
    def __init__(self, controller: Controller) -> None:
        super().__init__(_("Encounters"), Column(_("Title"), least=14), Column(_("Who comes"), least=14))
        self._controller = controller

    def read(self) -> Mapping[int, EncounterView]:
        return {encounter.id: encounter for encounter in self._controller.views.encounters()}

    def cells(self, item: EncounterView) -> Sequence[TextPart]:
        return [item.name, item.summary]

    def detail(self, item: EncounterView | None) -> TextPart:
        if item is None:
            return _("An encounter is a group of NPCs, prepared in secret from the bestiary. There is none so far.")
        count = sum(number for _id, _name, number in item.members)
        if self._controller.table.round:
            words = ngettext("{count} NPC joins the fight.", "{count} NPCs join the fight.", count)
        else:
            words = ngettext("A fight starts, with {count} NPC.", "A fight starts, with {count} NPCs.", count)
        return (words.format(count=count), "dim")

    def operations(self) -> Sequence[Operation[EncounterView]]:
        return [
            Operation("enter", _("Start"), lambda item: self._start(item, hidden=False)),
            Operation("h", _("Start hidden"), lambda item: self._start(item, hidden=True)),
            Operation("i", _("New"), add=lambda: EncounterForm(self._controller).ask()),
            Operation("e", _("Edit"), lambda item: EncounterForm(self._controller, item).ask()),
            Operation("x", _("Remove"), self._remove),
        ]

    async def _start(self, encounter: EncounterView, *, hidden: bool) -> None:
        if await self._controller.perform(StartEncounter(encounter.id, hidden)):
            self.finish(None)

    async def _remove(self, encounter: EncounterView) -> None:
        question = _("Remove {name}? Its templates stay.").format(name=encounter.name)
        if await confirm(self.heading, question, _("Remove"), _("Cancel")):
            await self._controller.perform(RemoveEncounter(encounter.id))


async def show_encounters(controller: Controller) -> None:
    await EncountersDialog(controller).ask()
