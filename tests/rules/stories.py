"""Random sequences of real actions, for the property tests."""

from hypothesis import strategies as st

from sequelae.campaign import actions as a
from tests.rules.bench import shipped

GAMES = ["silicium", "fer-et-verbe"]
"""The games that have the same six locations and seven damage types, and armour with three numbers."""
EVERY_GAME = [*GAMES, "fifth", "d100", "blades"]
SHEETS = {
    "silicium": {"endurance": 3, "points": 6, "first_aid": 90, "medicine": 80, "cc": 50, "ct": 50},
    "fer-et-verbe": {"re": 8, "sa": 8, "surgery": 12},
    "fifth": {"points": 14, "level": 3, "con": 12, "medicine": 4},
    "d100": {"con": 11, "siz": 12, "pow": 12, "endurance": 50, "first_aid": 70, "healing": 70, "melee": 60},
    "blades": {"insight": 1, "prowess": 2, "resolve": 0, "armour_boxes": 1},
}
SHEET_EDITS = {
    "silicium": {"endurance": (2, 6), "points": (2, 9), "first_aid": ("", 150), "medicine": ("", 150)},
    "fer-et-verbe": {"re": (1, 15), "points": ("", 3, 60), "surgery": ("", 15)},
    "fifth": {"points": (3, 40), "level": (1, 6), "con": (3, 18)},
    "d100": {"con": (3, 18), "siz": (4, 21), "endurance": (5, 120)},
    "blades": {"prowess": (0, 4), "armour_boxes": (0, 2)},
}
"""The values to which a story may change each number on a sheet."""
SEVERITIES = {
    "silicium": ("gravity", (3, 1, 2, 4, 6, 7, 8, 9, 10)),
    "fer-et-verbe": ("grade", ("serious", "light", "moderate", "severe", "critical")),
    "fifth": ("grade", ("serious", "light", "severe")),
    "d100": ("lost", (2, 1, 5, 8, 14)),
    "blades": ("level", (2, 1, 3)),
}
"""The field that says how grave a wound is, and its values. A wound of the first value does not kill."""
SWITCHES = {
    "silicium": [
        "armour.only_best_counts",
        "hit.gravity_at_least_one",
        "checks.always_roll_delay",
        "healing.period_times_gravity",
        "healing.untreated_never_worsens",
    ],
    "fer-et-verbe": ["armour.only_best_counts", "grades.moderate.enabled"],
    "d100": ["armour.only_best_counts"],
}


def one(*values):
    return st.sampled_from(values)


def options(required, **optional):
    return st.fixed_dictionaries(required, optional=optional)


seeds = st.integers(0, 10**6)
flags, numbers = st.booleans(), one(1, 1, 1, 2, 3)
states = one("unstable", "stable", "healed")
durations = one("1s", "1r", "10s", "1min", "7min", "1h", "6h", "1d", "12d", "45d")
EVERYONE = ("Ada", "Ada", "Bo", "Cy")


def cast(rules):
    """Two player characters and an NPC."""
    return a.Batch([a.AddCharacter(name, SHEETS[rules] | {"npc": name == "Cy"}) for name in ("Ada", "Bo", "Cy")])


def locations(rules):
    game = shipped(rules)
    return list(game.anatomy.bodies[game.tables.usual_body].locations)


def damage_types(rules):
    return list(shipped(rules).harm.types)


def protections(rules):
    """Draw the numbers of a piece of armour."""
    count = len(shipped(rules).armour.columns)
    return st.lists(st.integers(0, 6), min_size=count, max_size=count)


def blows(rules):
    kinds = one(*damage_types(rules))
    if rules == "fifth":
        damage = one("1", "d6", "2d8+4", "14", "30")
        return options({"damage": damage, "type": kinds}, critical=flags, spare=flags)
    if rules == "d100":
        return options({"damage": one("1", "d6", "2d6+1", "13"), "type": kinds}, bleed=flags, luck=flags, sever=flags)
    if rules == "blades":
        return options({"level": one(1, 1, 2, 2, 3, 4)}, ticks=one(0, 1), resist=one("prowess", "resolve"))
    if rules == "silicium":
        attack = one("firearm", "melee", "beam", "unarmed")
        return options({"damage": st.integers(4, 16), "with": attack}, type=kinds, double=flags, burst=flags)
    return options({"damage": st.integers(0, 30), "type": kinds}, sever=flags, unarmed=flags)


def care_plans(rules, who, helper):
    if rules == "fer-et-verbe":
        return st.builds(a.SetCare, who, one("rest", "active"))
    if rules != "silicium":
        return st.builds(a.SetCare, who, st.just("rest"), helper)
    doctored = st.builds(a.SetCare, who, one("normal", "intensive"), helper, options({}, skill=one(40, 150)))
    return doctored | st.builds(a.SetCare, who, st.just("none"))


def own_actions(rules, who, risks):
    """List a strategy for each action that only this game has."""
    values = {"amount": one("3", "2d4"), "ability": st.just("con"), "dc": one(5, 20), "wound": numbers}
    values |= {"dice": one(0, 1, 2), "skill": one(5, 150), "lost": one(1, 6)}
    strategies = []
    for declared in shipped(rules).actions:
        given = options({field.key: values[field.key] for field in declared.fields if field.key in values})
        characters = st.lists(who, min_size=1, max_size=2)
        strategies.append(st.builds(a.Do, st.just(declared.key), characters, given, one(*risks)))
    return strategies


def house_rules(rules):
    """List the strategy for flipping the game's switches, if it has any."""
    if rules not in SWITCHES:
        return []
    return [st.builds(a.ChangeRules, st.dictionaries(one(*SWITCHES[rules]), flags, min_size=1))]


def encounter(model, hidden):
    saved = [a.SaveTemplate(model, "Thug"), a.SaveEncounter("Ambush", [("Thug", 2)])]
    return a.Batch([*saved, a.StartEncounter("Ambush", hidden)])


def actions(rules, names=EVERYONE, risks=(0, 1, None), skills=(5, 12, 70, 150)):
    build, who = st.builds, one(*names)
    helper = st.none() | who
    places = one(*locations(rules))
    somewhere = st.none() | places
    kinds = one(*damage_types(rules))
    lingering = one(*shipped(rules).exposures.types or ["fire"])
    severity_key, severities = SEVERITIES[rules]
    severity = {severity_key: one(*severities)}
    sheet = options({}, **{key: one(*values) for key, values in SHEET_EDITS[rules].items()})
    correction = options({}, **severity, state=states, type=kinds, location=places, risk=one(0, 100), next_in=durations)
    points = {"points": one(0, 1, 6)} if shipped(rules).sheet.has_points else {}
    vitals = options({}, **points, status=one("conscious", "unconscious", "dead"))
    reason = st.just("why not")
    attacks = blows(rules).map(lambda blow: blow if rules == "fifth" else blow | {"skill": max(skills)})
    draining = options({"loses": one(1, 4), "every": one("1d", "12d")}, lasts=durations, no_recovery=flags)
    ailments, limbs = options({}, penalty=one(-1, -10), lasts=durations) | draining, one("left-arm", "left-leg")
    often = [
        build(a.Hit, st.lists(who, min_size=1, max_size=2), blows(rules), helper, location=somewhere),
        build(a.EnterWound, who, places, kinds, options(severity), states),
        build(a.Advance, durations, one(*risks)),
        build(a.GiveAid, who, helper, options({}, skill=one(*skills)), wait=flags if None in risks else st.just(False)),
        build(a.CorrectWound, who, numbers, correction, reason),
        build(a.CorrectCharacter, who, vitals, reason),
        build(a.Expose, who, lingering, st.integers(0, 12), somewhere, every=st.none() | durations),
        care_plans(rules, who, helper),
        build(a.Attack, st.lists(who, min_size=1, max_size=2), attacks, who, defend=one(None, "dodge", "parry")),
        build(a.AddCondition, who, one("dazed", "poisoned", "Cursed"), ailments),
        *own_actions(rules, who, risks),
    ]
    sometimes = [
        build(a.AdvanceToNext, one(*risks)),
        build(a.NextRound, one(*risks)),
        build(a.Fall, who, st.integers(0, 8), somewhere),
        build(a.SpreadFire, who, places),
        *(build(kind, who) for kind in (a.Release, a.Effort, a.StopAid, a.Wake, a.CopyCharacter)),
        build(a.SetPresence, who, one("in-play", "in-play", "out", "retired")),
        build(a.EditCharacter, who, sheet),
        build(a.RollTest, who, one("first_aid", "surgery", *SHEETS[rules])),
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
        build(a.AddArmour, helper, st.just("vest"), one("all", locations(rules)[0]), protections(rules)),
        build(a.EditArmour, helper, st.just("vest"), options({"worn": flags})),
        build(a.RemoveGear, st.just("armour"), helper, st.just("vest")),
        build(a.CopyGear, one("armour", "weapons"), st.none(), one(-1, -2), helper),
        build(a.AddWeapon, helper, st.just("axe"), blows(rules)),
        build(a.EditWeapon, helper, st.just("axe"), options({"damage": st.integers(1, 9)})),
        *house_rules(rules),
        one(a.StartFight(), a.EndFight(), a.StartSession(), a.EndSession(), a.WriteNote("rain")),
        st.just(a.EditSession(1, {"title": "Rain"})),
    ]
    return st.sampled_from([*often, *often, *often, *often, *sometimes]).flatmap(lambda strategy: strategy)


def stories(rules, longest=30, **limits):
    return st.lists(actions(rules, **limits), min_size=longest // 2, max_size=longest)
