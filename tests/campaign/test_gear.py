from msgspec.structs import asdict

from sequelae import i18n
from sequelae.campaign import actions as do
from tests.store.support import add, dice, refused
from tests.support import facts


def test_armour_is_worn_taken_off_edited_and_removed(silicium):
    def ballistic():
        return [place["ballistic"] for place in silicium.views.character("Kira").totals.values()]

    add(silicium)
    silicium.perform(do.AddArmour("Kira", "long coat", "tronc, arms", "1/2/3"))
    assert ballistic() == [0, 2, 2, 2, 0, 0]
    assert (
        silicium.perform(do.EditArmour("Kira", "coat", {"worn": False})).entries[0].text == "Kira takes off “long coat”"
    )
    assert ballistic() == [0] * 6
    silicium.perform(do.EditArmour("Kira", "coat", {"worn": True, "covers": "legs", "protection": "0 4 0"}))
    assert ballistic() == [0, 0, 0, 0, 4, 4]
    silicium.perform(do.RemoveGear("armour", "Kira", "coat"))
    assert "no armour called “coat”" in str(refused(silicium, do.RemoveGear("armour", "Kira", "coat")))


def test_pieces_of_one_name_are_told_apart_by_id(silicium):
    add(silicium)
    for side in ("left-arm", "right-arm"):
        silicium.perform(do.AddArmour("Kira", "bracer", side, "0/1/1"))
    assert "bracer (@1), bracer (@2)" in str(refused(silicium, do.RemoveGear("armour", "Kira", "bracer")))
    silicium.perform(do.RemoveGear("armour", "Kira", "@1"))
    assert [piece.covers for piece in silicium.views.character("Kira").armour] == [["right-arm"]]


def test_only_fer_et_verbe_armour_lists_other_types(silicium, fer):
    piece = do.AddArmour(None, "cloak", "all", "1/0/0", against="feu=2, cold=3")
    fer.perform(piece)
    assert fer.views.catalogue().armour[0].against == {"fire": 2, "cold": 3}
    assert refused(silicium, piece).field == "against"
    assert refused(fer, do.EditArmour(None, "cloak", {"against": "fire=hot"})).field == "against"


def test_the_catalogue_hands_out_copies(silicium):
    add(silicium)
    silicium.perform(do.AddWeapon(None, "Nailgun", {"damage": 7, "with": "firearm"}))
    silicium.perform(do.CopyGear("weapons", None, "nailgun", "Kira"))
    silicium.perform(do.EditWeapon(None, "nailgun", {"damage": 20, "name": "Big nailgun"}))
    own = silicium.views.catalogue().weapons[0]
    assert (own.name, own.options["damage"], own.origin) == ("Big nailgun", 20, None)
    hit = do.Hit(["Kira"], attacker="Kira", weapon="nailgun", location="trunk")
    assert facts(silicium.perform(hit, dice(damage=[1])).events[0])["loss"] == 7 - 3 + 1


def test_the_whole_starter_set_can_be_handed_out_by_its_french_names(silicium, fer):
    add(silicium)
    fer.perform(do.AddCharacter("Kira"))
    for campaign in (silicium, fer):
        with i18n.speaking("fr"):
            starters = asdict(campaign.views.catalogue())
        copies = [do.CopyGear(gear, None, item.name, "Kira") for gear, items in starters.items() for item in items]
        campaign.perform(do.Batch(copies))
        kira, english = campaign.views.character("Kira"), campaign.views.catalogue()
        assert [item.name for item in kira.armour + kira.weapons] == [i.name for i in english.armour + english.weapons]


def test_a_weapon_takes_its_own_games_options(silicium):
    error = refused(silicium, do.AddWeapon(None, "sword", {"fixed": 4}))
    assert "--fixed belongs to Par le Fer et par le Verbe" in str(error)
    assert "no option --range" in str(refused(silicium, do.AddWeapon(None, "bow", {"range": 4})))
