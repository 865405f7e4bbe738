"""Everything that can be done to a campaign, and the fields that forms need. Pass an action to `Campaign.perform`."""

from sequelae.campaign.actions.afflictions import (
    OWN_WORDS,
    SEQUELA_LOCATION,
    AddSequela,
    ClearSequela,
    DrawComplication,
    EditSequela,
    RedrawSequela,
    SetComplication,
)
from sequelae.campaign.actions.base import Action, Batch, Conflict
from sequelae.campaign.actions.care import GiveAid, Operate, SetCare, StopAid, Wake, care_level_field
from sequelae.campaign.actions.characters import (
    COPIES,
    DETAILS,
    HIDDEN,
    NOTES,
    NPC,
    SECRET,
    AddCharacter,
    CopyCharacter,
    EditCharacter,
    RollTest,
    SetPresence,
    name_stem,
    value_key,
)
from sequelae.campaign.actions.corrections import (
    POINTS,
    REASON,
    STATUS,
    CorrectCharacter,
    CorrectWound,
    wound_correction_fields,
)
from sequelae.campaign.actions.downtime import Downtime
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
    EXPOSURE_TYPE,
    METRES,
    WOUND_LOCATION,
    WOUND_STATE,
    WOUND_TYPE,
    Effort,
    EnterWound,
    Expose,
    Fall,
    Hit,
    Release,
    SpreadFire,
)
from sequelae.campaign.actions.house_rules import AFFLICTION_TABLES, ChangeRules, faulty
from sequelae.campaign.actions.sessions import (
    DATE,
    SESSION_NOTES,
    TITLE,
    EditSession,
    EndSession,
    StartSession,
    WriteNote,
    no_such_session,
)
from sequelae.campaign.actions.time import Advance, AdvanceToNext, EndFight, NextRound, StartFight
