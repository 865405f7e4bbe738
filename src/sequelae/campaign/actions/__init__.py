"""Everything that can be done to a campaign, and the fields that forms need. Pass an action to `Campaign.perform`."""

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
from sequelae.campaign.actions.base import Action, Batch, Conflict
from sequelae.campaign.actions.bestiary import (
    ENCOUNTER_TITLE,
    RemoveEncounter,
    RemoveTemplate,
    SaveEncounter,
    SaveTemplate,
    StartEncounter,
)
from sequelae.campaign.actions.care import GiveAid, SetCare, StopAid, Wake, care_level_field
from sequelae.campaign.actions.characters import (
    AWAY,
    COPIES,
    DETAILS,
    HIDDEN,
    NOTES,
    NPC,
    SECRET,
    SIDE,
    AddCharacter,
    CopyCharacter,
    EditCharacter,
    Reveal,
    RollTest,
    SetPresence,
    detail_fields,
)
from sequelae.campaign.actions.conditions import CONDITION, CONDITION_FIELDS, AddCondition, EndCondition
from sequelae.campaign.actions.corrections import (
    POINTS,
    REASON,
    STATUS,
    CorrectCharacter,
    CorrectWound,
    wound_correction_fields,
)
from sequelae.campaign.actions.downtime import Downtime
from sequelae.campaign.actions.equipped import AddEquipped
from sequelae.campaign.actions.fights import EndFight, MoveInOrder, NextTurn, StartFight
from sequelae.campaign.actions.gear import (
    WORN,
    AddArmour,
    AddWeapon,
    CopyGear,
    EditArmour,
    EditWeapon,
    Gear,
    RemoveGear,
    starter_set,
)
from sequelae.campaign.actions.harm import (
    EXPOSURE_DAMAGE,
    METRES,
    WOUND_STATE,
    Effort,
    EnterWound,
    Expose,
    Fall,
    Release,
    SpreadFire,
    exposure_field,
)
from sequelae.campaign.actions.house_rules import AFFLICTION_TABLES, ChangeRules
from sequelae.campaign.actions.limbs import (
    Amputate,
    BreakProsthesis,
    FitProsthesis,
    Operate,
    RemoveProsthesis,
    RepairProsthesis,
)
from sequelae.campaign.actions.sessions import (
    DATE,
    SESSION_NOTES,
    SUMMARY,
    TITLE,
    EditSession,
    EndSession,
    StartSession,
    WriteNote,
    no_such_session,
)
from sequelae.campaign.actions.striking import StrikeOut
from sequelae.campaign.actions.time import Advance, AdvanceToNext, NextRound
from sequelae.campaign.gear_names import exact_gear_matches, partial_gear_matches
