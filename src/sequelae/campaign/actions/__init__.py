"""Everything that can be done to a campaign. Pass an action to `Campaign.perform`.

Every module of this package is imported, so a new action needs no line here. The names below are those that front
ends use by hand, for the commands and forms that do not follow from an action's declaration.
"""

from importlib import import_module
from pkgutil import iter_modules

from sequelae.campaign.actions.afflictions import (
    OWN_WORDS,
    AddSequela,
    ClearSequela,
    DrawComplication,
    EditSequela,
    RedrawSequela,
    SetComplication,
)
from sequelae.campaign.actions.arrivals import Arrive
from sequelae.campaign.actions.attacks import Attack, Hit, attack_fields, defence_field, hit_fields
from sequelae.campaign.actions.base import ACTION_TYPES, Action, Batch, Proposal
from sequelae.campaign.actions.bestiary import (
    ENCOUNTER_TITLE,
    RemoveEncounter,
    RemoveTemplate,
    SaveEncounter,
    SaveTemplate,
    StartEncounter,
)
from sequelae.campaign.actions.care import COST, SUPPLY, TREATS, GiveAid, SetCare, StopAid, Wake, care_level_field
from sequelae.campaign.actions.characters import XP_PRICE, AddCharacter, CopyCharacter, EditCharacter
from sequelae.campaign.actions.conditions import (
    CONDITION,
    LASTS,
    NO_DEFENCE,
    NO_TURN,
    ONSET,
    PENALTY,
    SECRET_CONDITION,
    AddCondition,
    EndCondition,
    RevealCondition,
)
from sequelae.campaign.actions.corrections import (
    CAUSE,
    POINTS,
    REASON,
    STATUS,
    CorrectCharacter,
    CorrectWound,
    track_field,
    wound_correction_fields,
)
from sequelae.campaign.actions.diary import WriteDiary
from sequelae.campaign.actions.downtime import Downtime
from sequelae.campaign.actions.edits import Conflict
from sequelae.campaign.actions.enrolment import COPIES
from sequelae.campaign.actions.equipped import NEWCOMER, AddEquipped
from sequelae.campaign.actions.fall import Fall
from sequelae.campaign.actions.fights import EndFight, MoveInOrder, NextTurn, StartFight
from sequelae.campaign.actions.game_actions import Do, own_option
from sequelae.campaign.actions.gear import AddArmour, AddWeapon, CopyGear, EditArmour, EditWeapon, RemoveGear
from sequelae.campaign.actions.gear_lookup import Gear, starter_armour, starter_weapons
from sequelae.campaign.actions.gear_values import WORN
from sequelae.campaign.actions.giving import AMOUNT, Give, Loot
from sequelae.campaign.actions.harm import WOUND_STATE, Effort, EnterWound, Expose, Release, SpreadFire, exposure_field
from sequelae.campaign.actions.holds import Hold
from sequelae.campaign.actions.house_rules import AFFLICTION_TABLES, ChangeRules
from sequelae.campaign.actions.inputs import (
    Argument,
    CharacterOption,
    DeclaredInput,
    GameOptions,
    Group,
    Option,
    Subject,
)
from sequelae.campaign.actions.items import COUNT, ITEM, ITEM_NOTE, NEW_COUNT, AddItem, Award, DropItem, UseItem
from sequelae.campaign.actions.limbs import (
    Amputate,
    BreakProsthesis,
    FitProsthesis,
    Operate,
    RemoveProsthesis,
    RepairProsthesis,
)
from sequelae.campaign.actions.notes import NOTE_FIELDS, EditNote, RemoveNote, WriteNote, shown_values
from sequelae.campaign.actions.offers import CharacterState, CommandLine, PaletteEntry, Topic
from sequelae.campaign.actions.presence import OUT_REASON, Reveal, SetPresence
from sequelae.campaign.actions.purchases import PRICE, Purchase
from sequelae.campaign.actions.remedies import TreatComplication
from sequelae.campaign.actions.retelling import TELLING, RetellFight
from sequelae.campaign.actions.sessions import (
    DATE,
    SESSION_NOTES,
    SUMMARY,
    TITLE,
    EditSession,
    EndSession,
    StartSession,
    no_such_session,
)
from sequelae.campaign.actions.sheet_values import (
    AWAY,
    DETAILS,
    HIDDEN,
    INTRODUCTION,
    NOTES,
    NPC,
    PRONOUNS,
    SECRET,
    SIDE,
    USUAL_DEFENCE,
    defence_fields,
    detail_fields,
    wealth_fields,
)
from sequelae.campaign.actions.skill_tests import RollTest
from sequelae.campaign.actions.striking import StrikeOut
from sequelae.campaign.actions.time import DURATION, THROUGH, UNTIL, Advance, AdvanceToNext, NextRound
from sequelae.campaign.actions.wear import WEAR, DamageArmour, RepairArmour
from sequelae.campaign.names import exact_gear_matches, partial_gear_matches

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
