"""Game files in play. Each figure is worked out from the file."""

import pytest

from sequelae.campaign import Campaign, actions, danger_of, hit_odds, hit_text, prognosis, rule_book
from sequelae.campaign.workflows.sending import send
from sequelae.errors import Refused
from sequelae.rules.clock import DAY, MINUTE, WEEK
from sequelae.rules.wording.looks import wound_looks
from tests.game_files.conftest import SALT, SHIFT, game_in
from tests.support import as_player, play


def ana(campaign):
    return campaign.views.character("Ana")


def hit(campaign, damage, *rolls, location=None, **options):
    return play(campaign, actions.Hit(["Ana"], {"damage": damage, **options}, "Bo", None, location), *rolls)


def wait(campaign, duration, *rolls):
    return play(campaign, actions.Advance(duration, risks=None), *rolls)


def test_thresholds_count_the_armour_of_the_type_and_an_attribute(start):
    salt = start(SALT, grit=3, brawn=5)
    play(salt, actions.AddArmour("Ana", "Coat", "trunk", "4/2"))
    # 11 + 2, less shot 2 of which 1 is ignored, less brawn 5 / 2: 10, which is grit + 7.
    hit(salt, "2d6+2", "location=7", "damage=11", "healing=3", type="ball", pierce=1)
    (wound,) = ana(salt).wounds
    assert (ana(salt).points, ana(salt).max_points, ana(salt).penalty) == (10, 20, -2)
    assert (wound.location, wound.severity, wound.state, wound.next_in) == ("trunk", "maiming", "unstable", MINUTE)
    assert wound.facts["heals_in"] == 5 * WEEK

    # The check is 2d6 + grit 3 + 4 - 2 to reach 9: it fails on 2 or 3.
    assert prognosis(salt.views, "Ana").wounds[0].death_next_check == pytest.approx(3 / 36)
    wait(salt, "1min", "survival=4")
    play(salt, actions.GiveAid("Ana", "Bo", wait=True), "aid=9", "complication=41")
    play(salt, actions.SetCare("Ana", "ashore"))
    assert ana(salt).wounds[0].next_in == 5 * WEEK // 2
    wait(salt, "18d")
    assert [(one.label, one.wound) for one in ana(salt).sequelae] == [("scar", 1)]
    assert (ana(salt).wounds[0].worst_severity, ana(salt).points, salt.check()) == ("maiming", 20, [])


def test_an_attribute_called_initiative_orders_the_turns(start):
    mine = start("attributes.initiative = 5", initiative=2)
    assert [one.name for one in mine.views.table().acting_order] == ["Bo", "Ana"]


def test_a_share_of_an_attribute_does_not_read_as_the_attribute(start):
    hit(salt := start(SALT), "d4 + grit / 2 + 2 * wits + brawn", "damage=1", location="trunk")
    assert "dice 1 + (grit / 2) 1 + (2 × wits) 4 + Brawn 2 = 8" in " ".join(one.detail for one in salt.views.entries())


def test_aid_that_cannot_succeed_leaves_death_certain(start):
    salt = start(SALT)
    hit(salt, 10, location="head")
    play(salt, actions.ChangeRules({"grades.maiming.aid": -20}))
    assert danger_of(salt.views, "Ana", wait=True).treated.death == 1


def test_a_type_is_described_as_the_one_that_it_is_like(start):
    hit(salt := start(SALT), 7, type="ball", location="trunk")
    assert ana(salt).wounds[0].look in wound_looks(game_in(""), "trunk", "piercing", "serious", None)


def test_the_aid_test_has_the_name_that_the_file_gives_it(start):
    mine = start("attributes.hands = { name = 'Deft hands', default = 9 }\naid.test = 'hands'", points=20)
    hit(mine, 10, location="trunk")
    assert danger_of(mine.views, "Ana").helper_skill == "Deft hands 9"


def test_a_sure_scar_is_not_denied_by_a_complication_that_leaves_nothing(start):
    mine = start("grades.cut = { threshold = 1, risk = 50, leaves = 'scar' }")
    hit(mine, 1, "complication=50", location="trunk")
    wait(mine, "2w", "sequela=51")
    told = [entry.text for entry in mine.views.entries() if "sequela" in entry.text]
    assert sorted(told) == [
        "Ana keeps a sequela: scar (trunk)",
        "The complication of Ana's wound in the trunk leaves no sequela",
    ]


@pytest.mark.parametrize("text", ["sequelae = false", "sequelae.severed-arm = false"])
def test_nobody_is_asked_about_severing_if_no_limb_can_be_severed(start, text):
    hit(mine := start(text, points=20), 10, type="slashing", location="left-arm")
    assert (ana(mine).wounds[0].severity, ana(mine).sequelae) == ("critical", [])


def test_a_failed_check_kills(start):
    salt = start(SALT)
    hit(salt, 10, location="head")
    wait(salt, "1min", "survival=4")  # 4 + grit 2 + 4 - 2 is short of 9.
    assert ana(salt).status == "dead"


def test_a_check_that_cannot_be_failed_ends_the_danger(start):
    salt = start(SALT, grit=5)
    hit(salt, 13, location="head")
    wait(salt, "1min")  # The least is 2 + grit 5 + 4 - 2, which reaches 9.
    assert ana(salt).wounds[0].state == "stable"


def test_time_stops_before_a_deadline_and_aid_has_exact_odds(start):
    salt = start(SALT)
    hit(salt, 14, "deadline=5", location="trunk")
    assert (ana(salt).status, ana(salt).wounds[0].next_in) == ("unconscious", 25)
    # Two attempts of 10 s fit in 25 s. Each needs 11 on 2d6, with leechcraft 0 and the grade's -2.
    danger = danger_of(salt.views, "Ana", wait=True)
    assert (danger.untreated.death, danger.treated.death) == (1, pytest.approx((33 / 36) ** 2))
    assert (danger.treated.exact, danger.untreated.on_time) == (True, True)
    assert play(salt, actions.Advance("1h")).clock == 24
    wait(salt, "1s")
    assert ana(salt).status == "dead"
    play(salt, actions.CorrectCharacter("Ana", {"status": "conscious"}, "a miracle"), "deadline=7")
    assert ana(salt).wounds[0].next_in == 35


def test_the_odds_of_a_hit_are_exact(start):
    salt = start(SALT)
    play(salt, actions.AddArmour("Ana", "Helmet", "head", "8/0"))
    (odds,) = hit_odds(salt.views, actions.Hit(["Ana"], {"damage": "d8+brawn"}, "Bo")).values()
    # Off the head (11 in 12), 2 to 9 get through: a nick from 3, a gash from 6, a maiming from 9. On it, 1 on an 8.
    expected = {"no wound": 12 / 96, "nick": 33 / 96, "gash": 33 / 96, "maiming": 11 / 96, "mortal wound": 0}
    assert odds.grades == pytest.approx(expected)
    assert odds.mean_loss == pytest.approx((11 * 44 + 1) / 96)
    assert "maiming 11 %" in hit_text(odds, salt.game)


def test_a_d66_is_rolled_once_points_run_out(start):
    shift = start(SHIFT)
    hit(shift, 5)
    assert (ana(shift).points, ana(shift).wounds) == (1, [])
    (odds,) = hit_odds(shift.views, actions.Hit(["Ana"], {"damage": 1})).values()
    assert odds.grades == pytest.approx({"no wound": 0, "knock": 15 / 36, "break": 13 / 36, "ruin": 8 / 36})
    assert (odds.death, odds.knock_out) == pytest.approx((1 / 36, 4 / 36))

    for wrong in (5, 17, 30, 71):
        with pytest.raises(Refused, match=f"two figures from 1 to 6, like 35, not {wrong}"):
            hit(shift, 1, f"injury={wrong}")
    hit(shift, 1, "injury=45", "limb=2", "healing=10", "complication=99")
    hit(shift, 1, "injury=12", "healing=6")
    wrist, teeth = ana(shift).wounds
    assert (wrist.severity, wrist.location, wrist.next_in) == ("snapped wrist", "left-arm", 10 * DAY)
    assert (teeth.severity, teeth.location) == ("rattled teeth", "head")
    assert {stat.key: stat.effective for stat in ana(shift).attributes}["hands"] == 40 - 20 - 10 - 5
    wait(shift, "10d")
    assert {stat.key: stat.effective for stat in ana(shift).attributes}["hands"] == 40


def test_a_severed_arm_takes_a_prosthesis_which_an_injury_breaks(start):
    shift = start(SHIFT)
    hit(shift, 9, "injury=63", "limb=1")
    (lost,) = ana(shift).sequelae
    assert lost.description == "Only a stump is left."
    assert (lost.label, lost.location, lost.effects, lost.takes_limb) == (
        "arm in the gears",
        "right-arm",
        {"hands": -25},
        True,
    )
    with pytest.raises(Refused, match="lost that limb"):
        hit(shift, 1, location="right-arm")
    play(shift, actions.FitProsthesis("Ana", 1, {"label": "Artificial arm"}))
    hit(shift, 1, "injury=44", location="right-arm")
    assert (len(ana(shift).wounds), ana(shift).sequelae[0].prosthesis.broken) == (1, True)


def test_fire_wounds_again_only_at_each_new_grade(start):
    mine = start("", points=50)
    play(mine, actions.Expose("Ana", "fire", 2, "trunk", fed=True))
    wait(mine, "4r")
    assert ([wound.severity for wound in ana(mine).wounds], ana(mine).points) == (["light", "serious"], 42)


def test_the_usual_defence_uses_the_test_that_the_file_names(start):
    salt = start(SALT, wits=4, defence="dodge")
    outcome = play(salt, actions.Attack(["Ana"], {}, "Bo", "Cutlass"), "attack=8", "defence=5")
    assert [event.kind for event in outcome.events] == ["attack", "defence"]


def test_an_attack_uses_the_tests_that_the_file_names(start):
    salt = start(SALT, wits=4)
    attack = actions.Attack(["Ana"], {}, "Bo", "Cutlass", defend="dodge")
    assert [event.kind for event in play(salt, attack, "attack=7").events] == ["attack"]
    assert [event.kind for event in play(salt, attack, "attack=8", "defence=5").events] == ["attack", "defence"]
    play(salt, attack, "attack=8", "defence=4", "damage=1")
    assert ana(salt).points == 18 - (1 + 2 - 1)


def test_the_freeform_game_takes_the_gm_at_their_word(start):
    free = start("any", points=12, endurance=3)
    play(free, actions.AddArmour("Ana", "Mail", "all", "5"))
    hit(free, 4)
    blow = actions.Hit(["Ana"], {"damage": 9, "penalty": 2, "heals_in": "1d12h"}, None, None, "head", "split lip")
    assert play(free, blow).entries[0].text == "Ana takes a hit in the head"
    (wound,) = ana(free).wounds
    assert (ana(free).points, ana(free).status, ana(free).penalty) == (0, "unconscious", -2)
    assert (wound.severity, wound.state, wound.next_in) == ("split lip", "stable", 3 * DAY // 2)
    with pytest.raises(Refused, match="“10” is not a time"):
        hit(free, 1, heals_in="10")


def test_house_rules_work_on_top_and_origins_are_true(start):
    salt = start(SALT)
    hit(salt, 7, "complication=99", location="head")
    play(salt, actions.ChangeRules({"grades.gash.penalty": -4}))
    assert ana(salt).penalty == -4
    origins = {rule.key: rule.origin for rule in rule_book(salt.views)}
    keys = ("grades.gash.penalty", "grades.gash.risk", "grades.nick.penalty", "waking.dice")
    assert [origins[key] for key in keys] == ["table", "file", "house", "house"]
    assert (origins["catalogue.weapons.pin.options.damage"], origins["grades.gash.like"]) == ("file", "house")
    assert (origins["attributes.blades.default"], origins["attributes.blades.max"]) == ("file", "house")
    assert set(origins.values()) == {"table", "file", "house"}
    play(salt, actions.ChangeRules({"care.ashore.speed": 300}))
    assert salt.game.origin("recovery") == "file"


def test_a_house_rule_turns_a_sum_into_a_number_and_back(start):
    salt = start(SALT)
    changes = {"grades.nick.threshold": 1, "catalogue.weapons.pin.options.damage": 2, "care.watch.recovery": "grit"}
    play(salt, actions.ChangeRules(changes))
    play(salt, actions.Hit(["Ana"], {}, "Bo", "Belaying pin"))  # 2, less brawn 2 / 2.
    assert (ana(salt).points, ana(salt).wounds[0].severity) == (17, "nick")
    hit(salt, 3, location="trunk")
    wait(salt, "1d")
    assert ana(salt).points == 17 - 2 + 2


def test_a_name_is_free_text_even_if_it_is_also_a_key(start):
    choices = {rule.key: rule.choices for rule in rule_book(start(SALT).views)}
    assert (list(choices["types.cut.armour"]), choices["types.cut.name"]) == (["steel", "shot"], {})


def test_a_wound_that_kills_at_once_promises_no_healing(start):
    hit(shift := start(SHIFT), 9, "injury=66")
    (told,) = [entry.detail for entry in shift.views.entries() if "visor gone" in entry.text]
    assert ("The air leaves" in told, "heals in" in told, ana(shift).status) == (True, False, "dead")


def test_house_rules_leave_sheets_and_wounds_their_ground(start, tmp_path):
    salt = start(SALT)
    added = {
        "grades.odd.name": "odd",
        "grades.odd.deadline": "1h",
        "care.spa.name": "spa",
        "attributes.luck.name": "Luck",
    }
    play(salt, actions.ChangeRules(added))
    play(salt, actions.EnterWound("Ana", "head", None, {"grade": "odd"}))
    play(salt, actions.SetCare("Bo", "spa"))
    play(salt, actions.EditCharacter("Bo", {"luck": 3}))
    refused = {
        "grades.odd: the sheet or a wound of Ana": {"grades.odd.deadline": None},
        "grades.odd: the sheet or a wound": {"grades.odd.deadline": None, "grades.odd.name": None},
        "care.spa: the sheet or a wound of Bo": {"care.spa.name": None},
        "attributes.luck: the sheet or a wound of Bo": {"attributes.luck.name": None},
        "armour.numbers.magic": {"armour.numbers.magic": "magic"},
        "title: sheets and wounds rest on it": {"title": "Another"},
    }
    for cause, values in refused.items():
        with pytest.raises(Refused, match=cause):
            play(salt, actions.ChangeRules(values))
    Campaign.create(other := tmp_path / "other.sequelae", game_in(SALT)).close()
    with pytest.raises(Refused, match=r"Ana rests on the rule grades\.odd"):
        send(salt, ["Ana"], other)


def test_a_player_reads_their_injury_and_none_of_an_npcs_numbers(start):
    shift = start(SHIFT)
    play(shift, actions.AddCharacter("Drone", {"npc": True, "back": 73}))
    play(shift, actions.Hit(["Ana"], {"damage": "back"}, "Drone"), "injury=45")
    play(shift, actions.Hit(["Drone"], {"damage": 20}, "Ana"), "injury=23")
    with as_player(shift, "ana", "Ana") as hers:
        told = " ".join(f"{entry.text} {entry.detail}" for entry in hers.views.entries())
        assert (ana(hers).wounds[0].severity, hers.views.character("Drone").wounds) == ("snapped wrist", [])
    assert ["snapped wrist" in told, "Back 73" in told, "dead leg" in told] == [True, False, False]


def test_our_tables_can_be_switched_off(start):
    mine = start("\n".join(f"{table} = false" for table in ("sequelae", "waking", "exposure", "combat", "catalogue")))
    hit(mine, 10, "deadline=12")
    play(mine, actions.GiveAid("Ana", None, {"skill": 20}, wait=True), "complication=1")
    wait(mine, "1y")
    assert (ana(mine).wounds[0].state, ana(mine).sequelae, ana(mine).status) == ("healed", [], "unconscious")
    assert (mine.game.exposures.types, bool(mine.game.combat), mine.views.catalogue().weapons) == ({}, False, [])


def test_an_attribute_may_be_called_body(start):
    mine = start('attributes.bod = { name = "Body" }', body=4)
    assert (ana(mine).attributes[0].base, ana(mine).skills) == (4, [])
