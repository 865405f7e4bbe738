"""What a downtime begins with: suggested care, the players' open requests, and the plans that the GM has chosen."""

from collections.abc import Mapping

from sequelae.campaign.actions import Action, Batch, Downtime, SetCare, TreatComplication
from sequelae.campaign.campaign import Campaign, Outcome
from sequelae.campaign.requests.queue import Requests
from sequelae.campaign.requests.views import RequestView
from sequelae.campaign.views.convalescence import Convalescence, suggested_care
from sequelae.campaign.views.sheets import CharacterView
from sequelae.campaign.workflows.drafts import TimeDraft
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import notes
from sequelae.rules.clock import DAY
from sequelae.rules.questions import Answers
from sequelae.rules.recoveries import Offer
from sequelae.rules.state import Care
from sequelae.rules.world import KeptNote
from sequelae.value import Value


class LeftRequest(Value):
    """A player's request that the downtime cannot carry out. It stays open."""

    request: RequestView
    reason: str

    @property
    def text(self) -> str:
        message = _("Request #{number} ({request}) is left waiting. {reason}")
        return message.format(number=self.request.id, request=self.request.summary, reason=self.reason)


class Bill(Value):
    """What one patient's care is likely to cost, and who pays for it."""

    patient: int
    payer: CharacterView
    amount: int


def _wounded(character: CharacterView) -> bool:
    return any(wound.state != "healed" for wound in character.wounds)


class CareDraft:
    """The care plans and the remedies with which a downtime will begin.

    For each patient, a plan that the GM has chosen comes before one that a player has asked for, and that comes before
    a suggested one. The draft's views show the plans, but not the remedies, whose dice are not rolled yet.
    A forecast counts the remedies when it is given `offers`.
    """

    def __init__(self, campaign: Campaign, *, suggests: bool = True) -> None:
        """With `suggests`, the party and their allies start with the plans that `suggested_care` gives them."""
        self._campaign = campaign
        self._suggested: dict[object, SetCare] = {}
        self.chosen: dict[object, SetCare] = {}
        """The plans that the GM has chosen, by the id of the patient."""
        self.plans: dict[object, SetCare] = {}
        """Every plan that the downtime will set, by the id of the patient."""
        self.granted: list[RequestView] = []
        """The requests that the downtime will carry out."""
        self.left: list[LeftRequest] = []
        self.offers: list[Offer] = []
        """The remedies that the downtime will try, in the form that a forecast takes."""
        self.views = campaign.views
        self.table = self.views.table(healed=False)
        if suggests:
            friends = [member.id for member in self.party if member.side in ("party", "ally")]
            for patient, care in suggested_care(self.views, friends).items():
                self._suggested[patient] = self._action_for(patient, care)
        self.refresh()

    def _action_for(self, patient: int, care: Care) -> SetCare:
        """Return the action that sets this whole plan, less a place or a payer that is no longer there."""
        payer = self.table.character(care.payer)
        return SetCare(
            patient,
            care.level,
            care.helper,
            care.options,
            place=care.place if care.place in self._campaign.game.tables.places else "",
            cost=care.cost,
            paid_by=payer.id if payer and payer.active else None,
            treat=care.treats,
            using=care.supply,
        )

    def _grant(self, request: RequestView, actions: list[Action]) -> bool:
        """Try out the actions that a request would lead to. Note it as granted or as left, and return which."""
        try:
            self._campaign.preview(Batch(actions))
        except Refused as refusal:
            self.left.append(LeftRequest(request, str(refusal)))
            return False
        self.granted.append(request)
        return True

    @property
    def _remedies(self) -> list[TreatComplication]:
        return [request.action for request in self.granted if isinstance(request.action, TreatComplication)]

    def _read_offers(self) -> list[Offer]:
        found = []
        with self.views.now() as context:
            for remedy in self._remedies:
                planned = remedy.planned(context)
                medic = context.medic(remedy.by, lambda game: game.care.fields, remedy.options)
                supplier = planned.supplier.id if planned.supplier else None
                found.append(Offer(planned.patient.id, planned.wound.number, medic, supplier, remedy.using))
        return found

    def refresh(self) -> None:
        """Read the open requests and preview the plans again, after the campaign has changed."""
        waiting = Requests(self._campaign).all(recent=0)
        self.granted = []
        self.left = []
        self.plans = self._suggested | self.chosen
        for request in waiting:
            if isinstance(asked := request.action, SetCare):
                plan = self.chosen.get(asked.character, asked)
                if self._grant(request, [plan]):
                    self.plans[asked.character] = plan
        for request in waiting:
            if isinstance(request.action, TreatComplication):
                self._grant(request, [*self.plans.values(), *self._remedies, request.action])
        self.views = self._campaign.views
        if self.plans:
            self.views = self._campaign.preview(Batch(list(self.plans.values()))).views
        self.table = self.views.table(healed=False)
        self.offers = self._read_offers()

    def add(self, action: Action) -> Outcome:
        """Add a `SetCare` or a batch of them. Each replaces its patient's earlier plan."""
        outcome = self._campaign.preview(action)
        added = action.actions if isinstance(action, Batch) else [action]
        self.chosen |= {plan.character: plan for plan in added if isinstance(plan, SetCare)}
        self.refresh()
        return outcome

    @property
    def party(self) -> list[CharacterView]:
        """The player characters, the wounded first, then the NPCs who have something to heal, with the foes last."""
        ailing = (member for member in self.table.characters if not member.npc or _wounded(member) or member.conditions)
        party = (member for member in ailing if member.active)
        return sorted(party, key=lambda member: (member.npc, member.side == "foe", not _wounded(member)))

    def treated_with(self, patient: CharacterView) -> list[int]:
        """Return the ids of the patients to whom a change of this patient's plan also applies, this patient included.

        Wounded player characters with the same care are changed together, except those whose plan the GM has chosen
        or a player has asked for.
        """
        unplanned = (member for member in self.party if self.plans.get(member.id) is self._suggested.get(member.id))
        alike = [
            member.id for member in unplanned if _wounded(member) and not member.npc and member.care == patient.care
        ]
        return alike if patient.id in alike else [patient.id]

    def payer_of(self, patient: CharacterView) -> CharacterView:
        """Return who pays for a patient's care."""
        payer = self.table.character(patient.care.payer)
        return payer if payer and payer.active else patient

    def bills(self, ahead: Mapping[int, Convalescence], until: int | None) -> list[Bill]:
        """Return the likely bill of each patient whose care has a price, until that time or until the care ends."""
        found = []
        for patient in self.party:
            amounts = []
            if until is not None:
                amounts.append(patient.care.cost * (until // DAY - self.table.clock // DAY))
            if (forecast := ahead.get(patient.id)) and forecast.bill is not None:
                amounts.append(forecast.bill)
            if amount := min(amounts, default=0):
                found.append(Bill(patient.id, self.payer_of(patient), amount))
        return found

    def notes_due(self, until: int | None) -> list[KeptNote]:
        """Return the notes that fall due by that time, or all that will, the soonest first."""
        with self.views.now() as context:
            return [note for note in notes.coming(context.world) if until is None or (note.due_at or 0) <= until]

    def downtime(self, duration: str | None, *, through: bool = False) -> Downtime:
        """Return the downtime that sets the plans and then tries the remedies."""
        steps: list[Action] = [*self.plans.values(), *self._remedies]
        answered = []
        for request in self.granted:
            step = self.plans[request.action.character] if isinstance(request.action, SetCare) else request.action
            assert step is not None
            answered.append((request.id, steps.index(step)))
        return Downtime(duration, steps, through=through, requests=answered)

    def lasting(self, duration: str | None, answers: Answers | None = None) -> TimeDraft:
        """Return the draft of the downtime itself. With no duration, it lasts until everyone is fit."""
        return TimeDraft(self._campaign, self.downtime(duration), answers)
