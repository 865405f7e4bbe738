"""Odds count the wear of armour, and working them out never wears armour or uses supplies."""

import pytest

from sequelae.campaign import TimeDraft, actions, attack_preview, convalescences, danger_of, hit_odds, prognosis
from sequelae.rules import danger, scheduler
from tests.support import play

BLOW = {"silicium": {"damage": 8, "with": "firearm"}, "fer": {"damage": 20, "type": "slashing"}}


@pytest.fixture(params=BLOW)
def armoured(request):
    """A campaign with automatic wear, in which Ana wears a vest and Ben has a weapon with 5 rounds."""
    campaign = request.getfixturevalue(request.param)
    sheet = {"endurance": 3, "points": 12} if request.param == "silicium" else {}
    play(campaign, actions.ChangeRules({"armour.wears": True}))
    for name in ("Ana", "Ben"):
        play(campaign, actions.AddCharacter(name, sheet))
    play(campaign, actions.AddArmour("Ana", "Vest", "trunk", "8/8/8"))
    play(campaign, actions.AddWeapon("Ben", "Gun", BLOW[request.param] | {"ammo": "Rounds"}))
    play(campaign, actions.AddItem("Ben", "Rounds", 5))
    return campaign


def finished_danger(campaign):
    while (found := danger_of(campaign.views, "Ana")).pending:
        for sample in found.pending:
            sample.finish()
    return found


def test_a_damaged_piece_gives_the_odds_of_a_sound_one_with_its_present_numbers(armoured):
    hit = actions.Hit(["Ana"], {}, "Ben", "Gun", "trunk")
    sound = hit_odds(armoured.views, hit)
    play(armoured, actions.DamageArmour("Ana", "Vest", 7))
    damaged = hit_odds(armoured.views, hit)
    play(armoured, actions.RepairArmour("Ana", "Vest"))
    play(armoured, actions.EditArmour("Ana", "Vest", {"protection": "1/1/1"}))
    assert damaged == hit_odds(armoured.views, hit)
    assert damaged != sound


def test_no_preview_or_forecast_wears_armour_or_uses_supplies(armoured):
    play(armoured, actions.Expose("Ana", "fire", 10, "trunk", fed=True))
    views = armoured.views
    before = views.table()
    attack = actions.Attack(["Ana"], {"skill": 90}, "Ben", "Gun", "trunk")
    attack_preview(views, attack)
    assert armoured.preview(attack).table.characters[1].items[0].count == 4
    hit = armoured.preview(actions.Hit(["Ana"], {}, "Ben", "Gun", "trunk"))
    assert hit.table.characters[0].armour[0].wear == before.characters[0].armour[0].wear + 1
    TimeDraft(armoured, actions.Advance("1h")).preview()
    with armoured.scratch_copy() as scratch:
        scratch.apply(attack)
    prognosis(views, "Ana")
    convalescences(views, [before.characters[0].id])
    with views.now() as context:
        ana = context.character("Ana")
        moment = ana.exposures[0].due_at
        scheduler.threat(context, ana, moment)
        danger.death_at(context, ana, moment)
        if sample := danger.estimate(context, ana, None).pending:
            sample.finish()
        assert ana.armour[0].wear == before.characters[0].armour[0].wear
    assert views.table() == before


def test_a_cached_danger_is_not_reused_after_armour_is_damaged(silicium):
    play(silicium, actions.AddCharacter("Ana", {"endurance": 3, "points": 7}))
    play(silicium, actions.AddArmour("Ana", "Suit", "trunk", "20/20/20"))
    play(silicium, actions.Expose("Ana", "fire", 2, "trunk", fed=True))
    assert finished_danger(silicium).untreated.death == 0
    play(silicium, actions.DamageArmour("Ana", "Suit", 20))
    assert finished_danger(silicium).untreated.death > 0.5


@pytest.mark.parametrize("wears", [False, True])
def test_the_danger_of_a_strike_counts_the_wear_from_another_in_the_same_second(silicium, wears):
    """The warning must agree with trying every die through the real rules."""
    if wears:
        play(silicium, actions.ChangeRules({"armour.wears": True}))
    play(silicium, actions.AddCharacter("Ana", {"endurance": 3, "points": 30}))
    play(silicium, actions.AddArmour("Ana", "Suit", "all", "20/20/20"))
    play(silicium, actions.Expose("Ana", "fire", 1, "left-leg", fed=True))
    play(silicium, actions.Expose("Ana", "fire", 1, "trunk", fed=True))
    verdicts = set()
    for damage in range(18, 40):
        with silicium.views.now() as context:
            ana = context.character("Ana")
            ana.points = 4
            ana.exposures[0].damage = 18
            ana.exposures[1].damage = damage
            moment = ana.exposures[0].due_at
            can_die = danger.death_at(context, ana, moment).death > 0
            assert (scheduler.threat(context, ana, moment) is not None) == can_die, damage
            verdicts.add(can_die)
    assert verdicts == {False, True}
