import pytest

from sequelae.campaign import actions
from tests.reuse import played_once
from tests.support import play


@pytest.fixture
@played_once
def street(silicium):
    """Éloïse, Bastien and Noor, unhurt, and a ganger who has just missed his chance with a heavy pistol."""
    sheets = {
        "Éloïse": {"endurance": 3, "points": 7, "i": 50, "ct": 55, "dex": 40, "Stealth": 45},
        "Bastien": {"endurance": 4, "points": 8, "i": 40, "cc": 60},
        "Noor": {"endurance": 3, "points": 6, "i": 35, "first_aid": 70, "medicine": 65},
        "Ganger": {"endurance": 2, "points": 5, "i": 30, "ct": 40, "npc": True},
    }
    for name, values in sheets.items():
        play(silicium, actions.AddCharacter(name, values))
    play(silicium, actions.AddArmour("Éloïse", "Kevlar vest", "trunk", "2/5/1"))
    play(silicium, actions.AddArmour("Bastien", "Hard suit", "all", "9/9/9"))
    play(silicium, actions.AddWeapon("Ganger", "Heavy pistol", {"damage": 10, "with": "firearm"}))
    play(silicium, actions.StartSession("Rain", "2026-01-10"))
    ganger = silicium.views.character("Ganger")
    play(silicium, actions.Hit(["Bastien"], {}, ganger.id, ganger.weapons[0].id), "location=40", "damage=1")
    return silicium


@pytest.fixture
@played_once
def keep(fer):
    """Konrad in his hauberk, and Ysolde the surgeon."""
    play(fer, actions.AddCharacter("Konrad", {"re": 9, "sa": 9, "fo": 6, "vigour": 15, "points": 50}))
    play(fer, actions.AddCharacter("Ysolde", {"re": 6, "sa": 7, "surgery": 10}))
    play(fer, actions.AddArmour("Konrad", "Hauberk", "trunk", "6/3/4"))
    play(fer, actions.CopyGear("weapons", None, "short-sword", "Konrad"))
    return fer
