"""Passing time in a draft: preview it, decide at each danger, then save it all as one action and one undo step."""

from typing import Protocol

from sequelae.campaign.actions import Action, Downtime, EndCondition, GiveAid, Release
from sequelae.campaign.actions.time import Wait
from sequelae.campaign.campaign import Campaign, Outcome, Outdated
from sequelae.campaign.journal.entries import Entry
from sequelae.campaign.requests.queue import Awaited, Requests
from sequelae.campaign.requests.runner import remainder
from sequelae.campaign.views.danger import roll_risk
from sequelae.campaign.views.odds_wording import risk_text
from sequelae.campaign.views.reading import TableView, Views
from sequelae.campaign.views.sheets import CharacterView
from sequelae.campaign.workflows.treatment import needs_aid
from sequelae.i18n import _
from sequelae.rules.danger import Mortality
from sequelae.rules.events.campaign import TimePassed
from sequelae.rules.questions import Answers
from sequelae.rules.scheduler import Danger
from sequelae.value import Value, replace


class Draft(Protocol):
    """Changes that are not saved yet. A draft's views show the world with those changes applied."""

    @property
    def views(self) -> Views: ...

    @property
    def table(self) -> TableView: ...

    def add(self, action: Action) -> Outcome: ...


class Crisis(Value):
    """A player character could die in the next second, and the GM must decide."""

    danger: Danger
    patient: CharacterView
    can_be_aided: bool
    remedy: str
    """What would end the patient's exposure, or else their condition, in words. Empty if they have neither."""
    relief: Action | None
    """The action that applies the remedy."""
    news: list[Entry]
    """The journal entries since the GM's last decision that are about the patient or report something grave."""
    risk: Mortality
    """The risk of death from the one roll that time has stopped before."""

    @property
    def risk_text(self) -> str:
        if self.risk.death == 1 and self.risk.exact:
            return _("If time goes on, {name} dies.").format(name=self.patient.name)
        return _("This roll: {risk} risk of death.").format(risk=risk_text(self.risk))


class TimeDraft:
    """A draft of a `Downtime`, or of any action with `risks`. Call `preview` first, and again after each decision."""

    outcome: Outcome
    """The result of the latest preview of the draft."""

    def __init__(self, campaign: Campaign, action: Action, answers: Answers | None = None) -> None:
        self._campaign = campaign
        self.action = action
        self._seen = 0
        self.answers = answers or Answers()
        self._risks = 0
        if isinstance(action, Wait):
            self.action = action.with_risks(0)

    @property
    def takes_actions(self) -> bool:
        """Whether the GM can act within this unsaved wait, when it stops before a roll that could kill.

        If not, the GM must first save the time that has passed so far.
        """
        return isinstance(self.action, Downtime)

    def preview(self) -> Outcome:
        """Preview the action up to the first danger that the GM has not decided on.

        If this raises a `Question`, add the answer to `answers` and call it again.
        """
        with self._campaign.views.snapshot():  # A long downtime takes seconds to play.
            self.outcome = self._campaign.preview(self.action, self.answers)
        self._refuse_if_awaited()
        return self.outcome

    def _refuse_if_awaited(self) -> None:
        """Refuse to move the clock while a request awaits a die. A turn may still pass."""
        if (self.outcome.elapsed or self.outcome.danger) and (found := Requests(self._campaign).awaited()):
            raise Awaited(found)

    def play(self) -> Outcome:
        """Save the action at once if the GM has nothing to decide, and otherwise only preview it.

        This is faster than `preview` followed by `commit`, which runs the action twice.
        """
        if Requests(self._campaign).awaited():
            return self.preview()
        try:
            self.outcome = self._campaign.perform(self.action, self.answers, unless_danger=True)
        except Outdated as stopped:
            self.outcome = stopped.preview
        return self.outcome

    @property
    def views(self) -> Views:
        return self.outcome.views

    @property
    def table(self) -> TableView:
        return self.outcome.table

    @property
    def crisis(self) -> Crisis | None:
        danger = self.outcome.danger
        if danger is None or (patient := self.table.character(danger.character)) is None:
            return None
        remedy = next((harm.remedy for harm in patient.ongoing if harm.is_exposure), "")
        relief: Action | None = Release(patient.id) if remedy else None
        about_to_cost = (condition for condition in patient.conditions if condition.next_loss_in == 1)
        if not relief and (worst := next(about_to_cost, None)):
            relief = EndCondition(patient.id, worst.name)
            remedy = _("end the condition")
        unseen = self.outcome.entries[self._seen :]
        news = [entry for entry in unseen if entry.event.character == patient.id or entry.tone == "grave"]
        risk = roll_risk(self.views, patient.id, danger.at)
        return Crisis(danger, patient, needs_aid(patient), remedy, relief, news, risk)

    def roll(self) -> None:
        """Decide to make the dangerous roll."""
        self._decide(None)

    def add(self, action: Action) -> Outcome:
        """Add an action before the danger, in a draft that `takes_actions`. The next preview rolls its dice."""
        assert self.takes_actions
        if isinstance(action, GiveAid):
            self.views.explain_chance(action)  # Aid that the rules refuse must not get into the draft.
        self._decide(action)
        return self.outcome

    def _decide(self, action: Action | None) -> None:
        self._seen = len(self.outcome.events)
        if isinstance(self.action, Downtime):
            self.action = replace(self.action, decisions=[*self.action.decisions, action])
        elif isinstance(self.action, Wait):
            self._risks += 1
            self.action = self.action.with_risks(self._risks)

    @property
    def is_empty(self) -> bool:
        """Whether a danger came before anything happened, so that there is nothing to save."""
        outcome = self.outcome
        only_waited = all(isinstance(event, TimePassed) for event in outcome.events)
        return bool(outcome.danger) and not outcome.elapsed and only_waited

    @property
    def rest(self) -> Action | None:
        """The action that passes the remaining time, if a note that fell due has stopped this wait."""
        if not self.outcome.stopped_by_note:
            return None
        return remainder(self.action, self.outcome.events, self._campaign.game, self.outcome.clock)

    def commit(self) -> Outcome:
        """Save the previewed action.

        If the result would now differ, save nothing, update `outcome` to the new result and raise `Outdated`.
        """
        self._refuse_if_awaited()
        try:
            return self._campaign.perform(self.action, self.answers, expect=self.outcome)
        except Outdated as outdated:
            self.outcome = outdated.preview
            raise
