"""Random sequences of real actions, for the property tests."""

from hypothesis import strategies as st

from sequelae.campaign import actions as a
from tests.rules.bench import DAMAGE_TYPES, EXPOSURE_TYPES, LOCATIONS

GAMES = ["silicium", "fer-et-verbe"]
SHEETS = {
    "silicium": {"endurance": 3, "points": 6, "first_aid": 90, "medicine": 80, "cc": 50, "ct": 50},
    "fer-et-verbe": {"re": 8, "sa": 8, "surgery": 12},
}
SWITCHES = {
    "silicium": [
        "armour.only_best_counts",
        "hit.gravity_at_least_one",
        "checks.always_roll_delay",
        "healing.period_times_gravity",
        "healing.untreated_never_worsens",
    ],
    "fer-et-verbe": ["armour.only_best_counts", "grades.moderate.enabled"],
}


def one(*values):
    return st.sampled_from(values)


def options(required, **optional):
    return st.fixed_dictionaries(required, optional=optional)


seeds = st.integers(0, 10**6)
flags, numbers = st.booleans(), one(1, 1, 1, 2, 3)
places, kinds = one(*LOCATIONS), one(*DAMAGE_TYPES)
somewhere = st.none() | places
states = one("unstable", "stable", "healed")
durations = one("1s", "1r", "10s", "1min", "7min", "1h", "6h", "1d", "12d", "45d")
triples = st.lists(st.integers(0, 6), min_size=3, max_size=3)
EVERYONE = ("Ada", "Ada", "Bo", "Cy")


def cast(rules):
    """Two player characters and an NPC."""
    return a.Batch([a.AddCharacter(name, SHEETS[rules] | {"npc": name == "Cy"}) for name in ("Ada", "Bo", "Cy")])


def blows(rules):
    if rules == "silicium":
        attack = one("firearm", "melee", "beam", "unarmed")
        return options({"damage": st.integers(4, 16), "with": attack}, type=kinds, double=flags, burst=flags)
    return options({"damage": st.integers(0, 30), "type": kinds}, sever=flags, unarmed=flags)


def care_plans(rules, who, helper):
    if rules == "fer-et-verbe":
        return st.builds(a.SetCare, who, one("rest", "active"))
    doctored = st.builds(a.SetCare, who, one("normal", "intensive"), helper, options({}, skill=one(40, 150)))
    return doctored | st.builds(a.SetCare, who, st.just("none"))


def encounter(model, hidden):
    saved = [a.SaveTemplate(model, "Thug"), a.SaveEncounter("Ambush", [("Thug", 2)])]
    return a.Batch([*saved, a.StartEncounter("Ambush", hidden)])


def actions(rules, names=EVERYONE, risks=(0, 1, None), skills=(5, 12, 70, 150)):
    build, who = st.builds, one(*names)
    helper = st.none() | who
    if rules == "silicium":
        severity = {"gravity": one(1, 2, 4, 6, 7, 8, 9, 10)}
        sheet = options({}, endurance=one(2, 6), points=one(2, 9), first_aid=one("", 150), medicine=one("", 150))
    else:
        severity = {"grade": one("light", "moderate", "serious", "severe", "critical")}
        sheet = options({}, re=one(1, 15), points=one("", 3, 60), surgery=one("", 15))
    correction = options({}, **severity, state=states, type=kinds, location=places, risk=one(0, 100), next_in=durations)
    vitals = options({}, points=one(0, 1, 6), status=one("conscious", "unconscious", "dead"))
    reason, rules_values = st.just("why not"), st.dictionaries(one(*SWITCHES[rules]), flags, min_size=1)
    attacks = blows(rules).map(lambda blow: blow | {"skill": max(skills)})
    draining = options({"loses": one(1, 4), "every": one("1d", "12d")}, lasts=durations, no_recovery=flags)
    ailments, limbs = options({}, penalty=one(-1, -10), lasts=durations) | draining, one("left-arm", "left-leg")
    often = [
        build(a.Hit, st.lists(who, min_size=1, max_size=2), blows(rules), helper, location=somewhere),
        build(a.EnterWound, who, places, kinds, options(severity), states),
        build(a.Advance, durations, one(*risks)),
        build(a.GiveAid, who, helper, options({}, skill=one(*skills)), wait=flags if None in risks else st.just(False)),
        build(a.CorrectWound, who, numbers, correction, reason),
        build(a.CorrectCharacter, who, vitals, reason),
        build(a.Expose, who, one(*EXPOSURE_TYPES), st.integers(0, 12), somewhere, every=st.none() | durations),
        care_plans(rules, who, helper),
        build(a.Attack, st.lists(who, min_size=1, max_size=2), attacks, who, defend=one(None, "dodge", "parry")),
        build(a.AddCondition, who, one("dazed", "poisoned", "Cursed"), ailments),
    ]
    sometimes = [
        build(a.AdvanceToNext, one(*risks)),
        build(a.NextRound, one(*risks)),
        build(a.Fall, who, st.integers(0, 8), somewhere),
        build(a.SpreadFire, who, places),
        *(build(kind, who) for kind in (a.Release, a.Effort, a.StopAid, a.Wake, a.CopyCharacter)),
        build(a.SetPresence, who, one("in-play", "in-play", "out", "retired")),
        build(a.EditCharacter, who, sheet),
        build(a.RollTest, who, one("first_aid", "surgery")),
        build(a.SetComplication, who, numbers, text=one("", "fever")),
        *(build(kind, who, numbers) for kind in (a.DrawComplication, a.ClearSequela, a.RedrawSequela)),
        build(a.AddSequela, who, wound=numbers),
        build(a.AddSequela, who, st.just("limp"), st.just("left-leg")),
        build(a.EditSequela, who, numbers, options({"label": one("", "a [b]mark")})),
        build(a.Operate, who, numbers, helper, options({"gravity": one(1, 5, 10), "skill": one(*skills)})),
        build(a.EndCondition, who, one("dazed", "poisoned", "Cursed")),
        build(a.NextTurn, one(*risks)),
        build(a.MoveInOrder, who, one(-1, 2)),
        build(a.Amputate, who, limbs),
        build(a.AddSequela, who, st.just("amputated-leg"), st.just("left-leg")),
        build(a.FitProsthesis, who, numbers, st.just({"label": "peg"})),
        *(build(kind, who, numbers) for kind in (a.BreakProsthesis, a.RepairProsthesis, a.RemoveProsthesis)),
        build(encounter, who, flags),
        build(a.AddArmour, helper, st.just("vest"), one("all", "trunk"), triples),
        build(a.EditArmour, helper, st.just("vest"), options({"worn": flags})),
        build(a.RemoveGear, st.just("armour"), helper, st.just("vest")),
        build(a.CopyGear, one("armour", "weapons"), st.none(), one(-1, -2), helper),
        build(a.AddWeapon, helper, st.just("axe"), blows(rules)),
        build(a.EditWeapon, helper, st.just("axe"), options({"damage": st.integers(1, 9)})),
        build(a.ChangeRules, rules_values),
        one(a.StartFight(), a.EndFight(), a.StartSession(), a.EndSession(), a.WriteNote("rain")),
        st.just(a.EditSession(1, {"title": "Rain"})),
    ]
    return st.sampled_from([*often, *often, *often, *often, *sometimes]).flatmap(lambda strategy: strategy)


def stories(rules, longest=30, **limits):
    return st.lists(actions(rules, **limits), min_size=longest // 2, max_size=longest)
