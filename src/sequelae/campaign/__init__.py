"""The public interface of a campaign.

Front ends import only from this module, from `actions` and from `chronicle`.
"""

from typing import TYPE_CHECKING

from sequelae.campaign.access.addresses import parse_address, parse_url
from sequelae.campaign.access.credentials import (
    LONGEST_KEYS,
    add_keys,
    added_keys,
    fingerprints,
    is_passphrase,
    new_link_secret,
    new_passphrase,
)
from sequelae.campaign.access.host import Serving, host_key, private_folder, ssh_folder
from sequelae.campaign.access.invitations import Invitation, Invitations
from sequelae.campaign.access.network import EVERY_ADDRESS, LOOPBACK, network_address
from sequelae.campaign.access.viewer import GM, Viewer
from sequelae.campaign.campaign import CAMPAIGN_TITLE, Campaign, Outcome, Outdated
from sequelae.campaign.files.summary import Summary, summarise
from sequelae.campaign.files.transfer import FORMAT_VERSION, Dump, Unsound, rebuild, tables_of
from sequelae.campaign.house_rules.rule_book import LONG_TABLES, Rule, changes_of, rule_book
from sequelae.campaign.house_rules.rule_names import SEPARATOR
from sequelae.campaign.journal.archive import Fate
from sequelae.campaign.journal.entries import Entry, folded, with_bills_summed
from sequelae.campaign.journal.filters import EVERYTHING, GROUPS, SESSION, Filter
from sequelae.campaign.journal.wound_stories import Story
from sequelae.campaign.names import exact_matches, only_match, partial_matches
from sequelae.campaign.requests.presence import Presence
from sequelae.campaign.requests.queue import Awaited, Progress, Requests
from sequelae.campaign.requests.switches import SWITCHES
from sequelae.campaign.requests.talk import MessageView, Talk
from sequelae.campaign.requests.views import AwaitedRoll, RequestView
from sequelae.campaign.views import sheet_json
from sequelae.campaign.views.action_inputs import form_fields, suggestions
from sequelae.campaign.views.agenda import AgendaItem, agenda
from sequelae.campaign.views.attack_preview import WeaponChance, ammunition_notice, attack_preview, weapon_chances
from sequelae.campaign.views.care_plans import CareForecast, care_forecast, fit_day_text, place_forecasts
from sequelae.campaign.views.convalescence import (
    Convalescence,
    condition_history,
    convalescences,
    risk_working,
    suggested_care,
)
from sequelae.campaign.views.danger import (
    NOTABLE_RISK,
    Dangers,
    DangerView,
    danger_of,
    dangers,
    recovery_risk_tone,
    risk_tone,
)
from sequelae.campaign.views.describing import (
    SECTIONS,
    describe_heading,
    describe_sheet,
    describe_weapon,
)
from sequelae.campaign.views.description import (
    Detail,
    InjuryRow,
    ItemSection,
    Points,
    Row,
    Section,
    SectionKey,
    SheetDescription,
    SheetHeading,
    StatRow,
    StatSection,
    TableSection,
    TextSection,
    TrackRow,
    TrackSection,
)
from sequelae.campaign.views.game_actions import can_begin, expectations, needed_action
from sequelae.campaign.views.growth import Growth, Turnover, ValueChange, growth
from sequelae.campaign.views.injury_rows import describe_injuries, describe_sequela
from sequelae.campaign.views.odds import (
    CareOdds,
    WoundPrognosis,
    blow_text,
    hit_odds,
    prognosis,
)
from sequelae.campaign.views.odds_wording import (
    care_caveat,
    care_headings,
    hit_text,
    mean_loss_text,
    percent,
    risk_text,
    scar_notice,
)
from sequelae.campaign.views.payers import daily_bills
from sequelae.campaign.views.reading import EncounterView, RuleValue, Step, TableView, TurnView, Views
from sequelae.campaign.views.remedy_odds import RemedyView, Supply, remedy_views
from sequelae.campaign.views.sheets import (
    BROKEN,
    FITTED,
    SCAR,
    SEVERED,
    CharacterView,
    ComplicationView,
    ConditionView,
    Deadline,
    Ongoing,
    PieceView,
    SequelaView,
    Stat,
    TrackView,
    WeaponView,
    WoundView,
)
from sequelae.campaign.views.spoils import Fallen, fallen, spoils
from sequelae.campaign.views.treatment_odds import aid_odds, chance_of_test, remedy_odds, surgery_odds
from sequelae.campaign.workflows.care_draft import Bill, CareDraft
from sequelae.campaign.workflows.drafts import Crisis, Draft, TimeDraft
from sequelae.campaign.workflows.habits import Habits
from sequelae.campaign.workflows.scratch import ScratchCopy
from sequelae.campaign.workflows.sending import send
from sequelae.campaign.workflows.striking import StrikePreview, preview_strike, strikable
from sequelae.campaign.workflows.treatment import (
    Emergency,
    Helpers,
    carried_supplies,
    complicated_wounds,
    doctors,
    emergencies,
    first_aiders,
    first_to_release,
    first_to_treat,
    needs_aid,
    next_patient,
    require_treatable,
    surgeons,
    treaters,
    worth_ranking,
    wound_to_remedy,
    wounds_by_urgency,
)
from sequelae.lazy import submodule_loader
from sequelae.rules.aid import CarriedKit, carried_kit
from sequelae.rules.wording.descriptions import options_text, piece_text
from sequelae.rules.wording.phrases import days, listed, sentence

if TYPE_CHECKING:
    from sequelae.campaign import chronicle
else:
    __getattr__ = submodule_loader(__name__)
