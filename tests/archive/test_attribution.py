"""The chronicle credits each blow and each act of care to the character who gave it."""

import sequelae
from sequelae.campaign import actions as do
from sequelae.campaign.chronicle import Chronicle
from tests.archive.test_chronicle import brawl, fire, texts  # noqa: F401
from tests.store.support import add, dice

# ruff: noqa: F811


def told(campaign):
    return " ".join(texts(Chronicle(campaign.views.for_players()).chapter(1)))


def test_a_blow_that_leaves_no_wound_names_its_attacker(brawl):
    fire(brawl, "Rat 1", "Kira", damage=4)
    assert told(brawl) == "Kira faces Rat 1. Rat 1 hits Kira in the trunk."


def test_a_blow_from_nobody_is_said_to_leave_no_wound(brawl):
    fire(brawl, None, "Kira", damage=4)
    assert told(brawl).endswith("Kira is hurt, with no lasting wound.")


def test_an_operation_names_its_surgeon(brawl):
    add(brawl, "Noor")
    brawl.perform(do.Amputate("Kira", "left-leg", "Noor", {"gravity": 1, "skill": 90}), dice(surgery=[51]))
    assert "Noor operates on Kira, and amputates the left leg." in told(brawl)


def test_a_wound_on_the_site_has_its_weapon_in_the_sentence(brawl, tmp_path):
    shot = ["--weapon", "Light pistol", "--damage", 40, "--location", "head"]
    sequelae.run(brawl.path, "hit", "Kira", "--by", "Rat 1", *shot)
    sequelae.run(brawl.path, "site", tmp_path / "site")
    page = (tmp_path / "site" / "character-kira.html").read_text(encoding="utf-8")
    assert "Rat 1 inflicts the wound with a shot from a light pistol." in page
