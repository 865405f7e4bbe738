"""Everything that can be done to a campaign. Pass one to `Campaign.perform`."""

from sequelae.campaign.actions.afflictions import (
    AddSequela,
    ClearSequela,
    DrawComplication,
    EditSequela,
    RedrawSequela,
    SetComplication,
)
from sequelae.campaign.actions.base import Action, Batch
from sequelae.campaign.actions.care import GiveAid, Operate, SetCare, StopAid, Wake
from sequelae.campaign.actions.characters import AddCharacter, CopyCharacter, EditCharacter, RollTest, SetPresence
from sequelae.campaign.actions.corrections import CorrectCharacter, CorrectWound
from sequelae.campaign.actions.downtime import Downtime
from sequelae.campaign.actions.gear import AddArmour, AddWeapon, CopyGear, EditArmour, EditWeapon, RemoveGear
from sequelae.campaign.actions.harm import Effort, EnterWound, Expose, Fall, Hit, Release, SpreadFire
from sequelae.campaign.actions.house_rules import ChangeRules
from sequelae.campaign.actions.sessions import EditSession, EndSession, StartSession, WriteNote
from sequelae.campaign.actions.time import Advance, AdvanceToNext, EndFight, NextRound, StartFight

__all__ = [
    "Action",
    "AddArmour",
    "AddCharacter",
    "AddSequela",
    "AddWeapon",
    "Advance",
    "AdvanceToNext",
    "Batch",
    "ChangeRules",
    "ClearSequela",
    "CopyCharacter",
    "CopyGear",
    "CorrectCharacter",
    "CorrectWound",
    "Downtime",
    "DrawComplication",
    "EditArmour",
    "EditCharacter",
    "EditSequela",
    "EditSession",
    "EditWeapon",
    "Effort",
    "EndFight",
    "EndSession",
    "EnterWound",
    "Expose",
    "Fall",
    "GiveAid",
    "Hit",
    "NextRound",
    "Operate",
    "RedrawSequela",
    "Release",
    "RemoveGear",
    "RollTest",
    "SetCare",
    "SetComplication",
    "SetPresence",
    "SpreadFire",
    "StartFight",
    "StartSession",
    "StopAid",
    "Wake",
    "WriteNote",
]
