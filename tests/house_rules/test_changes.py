"""The rule book, and what a change leaves alone."""

import pytest

from sequelae.campaign import actions as a
from sequelae.campaign.house_rules.rule_book import rule_book
from sequelae.campaign.house_rules.rule_names import RuleNames
from sequelae.errors import Refused
from sequelae.i18n import LANGUAGES, speaking
from tests.support import play

GLASS_ARM = {
    "sequelae.glass-arm": {
        "name": {"en": "glass arm", "fr": "bras de verre"},
        "description": {"en": "It chimes.", "fr": "Il tinte."},
        "types": ["cold"],
        "role": "severed",
    },
    "effects.glass-arm.dex": -7,
}


def book(campaign):
    return {rule.key: rule for rule in rule_book(campaign.views)}


def texts(campaign):
    return [(entry.text, entry.detail) for entry in campaign.views.journal()]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_shipped_value_has_its_own_name_and_every_switch_a_line(silicium, fer, language):
    for campaign in (silicium, fer):
        with speaking(language):
            rules = rule_book(campaign.views)
        short = [rule for rule in rules if not rule.in_long_table]
        assert [rule.name for rule in rules if "_" in rule.name] == []
        assert len({rule.name for rule in short}) == len(short)
        switches = [rule for rule in short if rule.is_switch]
        assert all(rule.about for rule in switches)


def test_names_come_from_the_parts_of_a_key_and_unknown_parts_stay(silicium):
    names = RuleNames(silicium.game)
    assert names.path("hit.gravity_modifiers.head") == ("Hits", "gravity modifier", "head")
    assert names.path("gash_from") == ("gash_from",)
    with speaking("fr"):
        assert names.path("gravity.4.death") == ("Gravité", "4", "% de mort")


def test_each_value_says_where_it_comes_from(silicium):
    silicium.perform(a.ChangeRules({"hit.burst": 3}))
    rules = book(silicium)
    keys = ("gravity.4.death", "checks.always_roll_delay", "waking.dice", "hit.burst")
    assert [rules[key].origin for key in keys] == ["printed", "ruling", "house", "table"]
    assert (rules["hit.burst"].value, rules["hit.burst"].original) == (3, 2)


def test_a_change_rewrites_no_entry_and_no_effect_already_held(silicium):
    play(silicium, a.AddCharacter("Ada", {"endurance": 3, "points": 5, "dex": 50}))
    play(silicium, a.Hit(["Ada"], {"damage": 9, "with": "firearm", "burst": True}), "location=15", "damage=1")
    play(silicium, a.AddSequela("Ada", "migraines", "head"))
    before = texts(silicium)
    changes = {"hit.burst": 9, "locations.head": [1, 19], "locations.right-arm": [20, 20], "effects.migraines.int": -40}
    silicium.perform(a.ChangeRules(changes | {"sequelae.migraines.role": "unused"}))
    assert texts(silicium)[:-1] == before
    (held,) = silicium.views.character("Ada").sequelae
    assert (held.label, held.effects) == ("migraines", {"int": -5, "vol": -5})


def test_a_removed_entry_stays_readable_if_it_was_ever_used(silicium):
    silicium.perform(a.ChangeRules(GLASS_ARM))
    silicium.perform(a.AddCharacter("Ada", {"endurance": 3, "points": 5}))
    silicium.perform(a.AddSequela("Ada", "glass-arm", "left-arm"))
    silicium.perform(a.SetPresence("Ada", "retired"))
    before = texts(silicium)
    silicium.perform(a.ChangeRules({}, whole=True))
    assert texts(silicium)[:-1] == before
    (held,) = silicium.views.character("Ada").sequelae
    assert (held.label, held.description, held.effects) == ("glass arm", "It chimes.", {"dex": -7})
    entry = silicium.game.tables.sequelae["glass-arm"]
    assert (entry.role, entry.types) == ("severed", [])
    with pytest.raises(Refused, match="changes nothing"):
        silicium.perform(a.ChangeRules({}, whole=True))
    with pytest.raises(Refused, match=r"sequelae\.glass-arm\.role.*regain a limb"):
        silicium.perform(a.ChangeRules({"sequelae.glass-arm.role": "drawn"}))


def test_a_complication_that_only_the_journal_names_stays_readable(silicium):
    words = {"en": "rust", "fr": "rouille"}
    silicium.perform(a.ChangeRules({"complications.rust": {"name": words, "description": words, "types": ["acid"]}}))
    silicium.perform(a.AddCharacter("Ada", {"endurance": 3, "points": 5}))
    silicium.perform(a.EnterWound("Ada", "trunk", "acid", {"gravity": 1}, "stable"))
    silicium.perform(a.SetComplication("Ada", 1, "rust"))
    silicium.perform(a.SetComplication("Ada", 1, "infection"))
    silicium.perform(a.ChangeRules({}, whole=True))
    assert any(text.endswith("has a complication: rust") for text, _detail in texts(silicium))


def test_an_entry_never_used_goes_with_its_effects(silicium):
    silicium.perform(a.ChangeRules(GLASS_ARM))
    silicium.perform(a.ChangeRules({key: None for key in book(silicium) if key.startswith("sequelae.glass-arm.")}))
    assert {rule.origin for rule in book(silicium).values()} == {"printed", "ruling", "house"}


def test_the_retired_keep_their_lost_points_too(fer):
    fer.perform(a.AddCharacter("Konrad", {"re": 5, "sa": 5, "vo": 5}))
    fer.perform(a.CorrectCharacter("Konrad", {"points": 12}, "2 of 14 lost"))
    fer.perform(a.SetPresence("Konrad", "retired"))
    fer.perform(a.ChangeRules({"sheet.points": [10] * 15}))
    konrad = fer.views.character("Konrad")
    assert (konrad.points, konrad.max_points, fer.check()) == (8, 10, [])


def test_lowering_re_and_raising_it_again_heals_nobody(fer):
    fer.perform(a.AddCharacter("Konrad", {"re": 5, "sa": 5, "vo": 5}))
    fer.perform(a.CorrectCharacter("Konrad", {"points": 2}, "12 of 14 lost"))
    for re in (1, 5):
        fer.perform(a.EditCharacter("Konrad", {"re": re}))
    konrad = fer.views.character("Konrad")
    assert (konrad.points, konrad.max_points) == (2, 14)


def test_a_form_left_open_overwrites_no_newer_change(silicium):
    silicium.perform(a.ChangeRules({"hit.burst": 3}))
    with pytest.raises(Refused, match="was changed to “3”"):
        silicium.perform(a.ChangeRules({"hit.burst": 4}, expected={"hit.burst": 2}))


@pytest.mark.parametrize("state", ["unstable", "stable"])
def test_a_wound_outlives_the_grade_that_is_switched_off(fer, state):
    fer.perform(a.ChangeRules({"grades.moderate.enabled": True}))
    fer.perform(a.AddCharacter("Konrad", {"re": 15, "sa": 15}))
    fer.perform(a.EnterWound("Konrad", "trunk", "slashing", {"grade": "moderate"}, state))
    fer.perform(a.ChangeRules({"grades.moderate.enabled": False}))
    fer.perform(a.Effort("Konrad"))
    fer.perform(a.Advance("41d", None))
    (wound,) = fer.views.character("Konrad").wounds
    assert (wound.grade, wound.state) == ("moderate", "healed")


def test_the_journal_names_a_change_in_words(silicium):
    outcome = silicium.perform(a.ChangeRules({"armour.only_best_counts": True}))
    assert outcome.entries[0].detail == "Armour › only the best piece counts: no → yes"
