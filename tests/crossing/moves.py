"""Every kind of thing that can be done to a campaign. A new action or event needs a move here.

A move may be refused, as a GM's command may be. A move that needs a rare state sets that state up itself.
"""

from contextlib import suppress
from itertools import islice

import sequelae
from sequelae.campaign import Campaign, Invitations, Requests, Talk, Viewer, actions, new_link_secret, strikable
from sequelae.campaign.actions.diary import WriteDiary
from sequelae.campaign.actions.free_rolls import RollDice
from sequelae.errors import Refused
from tests.crossing.kinds import can_lose_points
from tests.crossing.table import SECRET, SECRET_POINTS, SECRET_SKILL, SKILLS, NothingToPick, ref, secret_defences

MOVES = []
ATTEMPTS = 4
CROWD = 9
MOST_BLOWS = 5
GRAVE_FIGURE = 16
"""A figure that makes a wound grave, in a game that gives its wounds a number."""


def move(function):
    MOVES.append(function)
    return function


def play_every_move(table):
    """Play each move once, in a random order, and return those that could not be made."""
    return [function for function in shuffled_moves(table) if not play_move(table, function)]


def shuffled_moves(table):
    return table.random.sample(MOVES, len(MOVES))


def play_move(table, function):
    """Play one move, and return whether it was made. A move that is refused is tried again with other choices."""
    keep_a_cast(table)
    for _attempt in range(ATTEMPTS):
        with suppress(Refused, NothingToPick):
            function(table)
            return True
    return False


def keep_a_cast(table):
    """Keep able characters of each kind on the table, and retire the oldest once it is crowded."""
    characters = table.characters()
    for character in characters[:-CROWD]:
        table.run("retire", ref(character))
    able = [character for character in characters[-CROWD:] if character.able]
    if all(character.npc for character in able):
        table.add(table.name("Éloïse"), "--notes", table.name("A courier"))
    if not any(character.npc and not character.hidden for character in able):
        table.add(table.name("Guard"), "--npc")
    if not any(SECRET in character.name for character in able):
        table.add(table.secret(), "--npc", "--hidden")


def is_able(character):
    return character.able


def give_wound(table, character, *options):
    """Enter a wound by hand, and return its number."""
    fields = table.options(table.game.wounds.fields(), "gravity", "grade")
    place = table.place(table.location(character))
    return table.run("wound", ref(character), *place, *fields, *options)["entries"][0]["wound"]


def wound_in_every_way(table):
    """Give a newcomer each grade or injury that the game has, and yield them whenever one leaves them unstable."""
    field = max(table.game.wounds.fields(), key=lambda field: len(field.choices))
    values = list(field.choices) or [table.value(field), min(field.maximum - 1, GRAVE_FIGURE)]
    character = table.newcomer(body=table.game.tables.usual_body)
    for value in table.random.sample(values, len(values)):
        for part in ("trunk", "head", "arm", "leg"):
            place = table.place(table.location_on(character, part))
            with suppress(Refused):  # An injury belongs to one part of the body.
                table.run("wound", ref(character), *place, f"--set={field.key}={value}")
                break
        sheet = table.campaign.views.character(character.id)
        if sheet.active and any(wound.state == "unstable" for wound in sheet.wounds):
            yield sheet
        if not table.campaign.views.character(character.id).active:
            character = table.newcomer(body=table.game.tables.usual_body)


def someone_unstable(table):
    return table.pick(islice(wound_in_every_way(table), 1))


def weapon(table):
    return table.options(table.game.harm.weapon_fields, "damage", "with", "type")


def blow(table):
    return weapon(table) + table.options(table.game.harm.attack_fields, "heals_in")


def in_a_fight(table):
    with suppress(Refused):
        table.run("fight", "start")


def lose_a_limb(table):
    """Return a newcomer who has lost a limb, and the sequela that says so."""
    character = table.newcomer(body=table.game.tables.usual_body)
    lost = [key for key in table.game.tables.sequelae if table.game.anatomy.takes_limb(key)]
    key = table.pick(key for key in lost if "leg" in table.game.tables.sequelae[key].parts)
    table.run("sequela", "add", ref(character), key, "--location", "left-leg")
    return character, 1


def send_there_and_back(table, character):
    """Send a character to a new campaign, from which they come back under another name."""
    elsewhere = table.path.with_name("elsewhere.sequelae")
    elsewhere.unlink(missing_ok=True)
    sequelae.run(elsewhere, "new", "--rules", table.rules, "--seed", 1)
    table.run("send", ref(character), "--to", elsewhere)
    sequelae.run(elsewhere, "edit", "@1", f"name={table.words_about(character, 'Traveller')}")
    sequelae.run(elsewhere, "send", "@1", "--to", table.path)


def someone_with_a_complication(table):
    """Return a newcomer whose stable wound will take a long time to heal, and has a complication."""
    patient = table.newcomer()
    number = give_wound(table, patient, "--stable")
    table.run("complication", "set", ref(patient), number, table.pick(table.game.tables.complications))
    return patient


# Characters and their gear.


@move
def edit_a_sheet(table):
    character = table.someone()
    name = table.words_about(character, "Renamed")
    table.run("edit", ref(character), f"name={name}", "lore=4", "--secret", table.secret(), "--notes", "Tall")


@move
def change_sides(table):
    character = table.someone(lambda character: character.npc)
    table.run("edit", ref(character), f"side={table.pick(['ally', 'neutral', 'foe'])}")


@move
def copy_a_character(table):
    table.run("copy", ref(table.someone()))


@move
def leave_and_come_back(table):
    character = table.someone()
    table.run("out" if character.npc else "retire", ref(character))
    table.run("back", ref(character))


@move
def roll_a_test(table):
    table.run("test", ref(table.someone(is_able)), table.pick(SKILLS))


@move
def reveal_an_ambusher(table):
    in_a_fight(table)
    lurker = table.add(table.name("Lurker"), "--npc", "--hidden")
    table.run("hit", ref(table.someone()), "--by", ref(lurker), *blow(table))
    table.run("reveal", ref(lurker))


@move
def meet_an_npc_with_secret_numbers(table):
    values = dict.fromkeys(SKILLS, SECRET_SKILL)
    giant = table.add(table.name("Giant"), "--npc", points=SECRET_POINTS, **values, **secret_defences(table.game))
    patient = table.someone(lambda character: not character.npc)
    give_wound(table, patient)
    for words in (
        ["hit", ref(giant), "--by", ref(patient), *blow(table)],
        ["aid", ref(patient), "--by", ref(giant), "--wait"],
        ["care", ref(patient), table.pick(table.game.care.doctored_levels or ["none"]), "--by", ref(giant)],
        ["attack", ref(giant), "--by", ref(patient)],
        ["attack", ref(patient), "--by", ref(giant)],
    ):
        with suppress(Refused):
            table.run(*words)


@move
def correct_every_track(table):
    for options in ([], ["--npc"]):
        character = table.add(table.name("Veteran"), *options)
        for shown in character.tracks:
            step = -1 if shown.track.starts_full else 1
            with suppress(Refused):
                table.run("correct", ref(character), f"{shown.track.key}={max(0, shown.value + step)}")


@move
def handle_armour(table):
    character = table.someone()
    name = table.words_about(character, "Vest")
    numbers = "/".join("2" for _column in table.game.armour.columns)
    table.run("armour", ref(character), name, "--covers", "all", "--protection", numbers)
    table.run("wear", ref(character), name, "--off")
    table.run("wear", ref(character), name)
    if table.chance(0.5):
        table.run("gear", "remove", ref(character), name)


@move
def handle_a_weapon(table):
    character = table.someone()
    name = table.words_about(character, "Blade")
    table.run("weapon", ref(character), name, *weapon(table))
    table.run("gear", "edit", ref(character), name, f"name={table.words_about(character, 'Sabre')}")


@move
def handle_items(table):
    character = table.someone()
    name = table.words_about(character, "Rations")
    table.run("item", "add", ref(character), name, "--count", 5, "--note", table.words_about(character, "Stale"))
    table.run("item", "use", ref(character), name, "--count", 2)
    table.run("item", "add", ref(character), "Rope")
    table.run("item", "drop", ref(character), "Rope")


@move
def earn_and_give(table):
    giver = table.newcomer(money=40)
    table.run("award", "--money", 100, "--xp", 5)
    table.run("item", "add", ref(giver), "Torch", "--count", 3)
    table.run("give", ref(giver), "money", "--count", 10, "--to", ref(table.someone()))
    table.run("give", ref(giver), "Torch", "--to", ref(table.someone()))
    table.run("loot", ref(giver), "--to", ref(table.someone()))


@move
def buy_and_improve(table):
    character = table.newcomer(money=100, xp=50)
    table.run("item", "add", ref(character), table.words_about(character, "Map"), "--price", 30)
    table.run("edit", ref(character), "Juggling=3", "--price", 20)


@move
def propose_a_purchase(table):
    character = table.someone(lambda character: character.active and not character.npc)
    table.run("award", ref(character), "--money", 20, "--xp", 5)
    protection = [1] * len(table.game.armour.columns)
    proposals = [
        actions.AddItem(character.id, table.name("Lamp"), price=5),
        actions.EditCharacter(character.id, {"Whistling": table.pick([1, 2, 3])}, price=5),
    ]
    if table.game.armour:
        proposals.append(actions.AddArmour(character.id, table.name("Coat"), "all", protection, price=5))
    with table.as_player([character.id]) as player:
        for proposal in proposals:
            request = Requests(player).propose(proposal)
            table.run("requests", table.pick(["accept", "accept", "decline"]), request.id)


@move
def wear_out_armour(table):
    character = table.someone()
    name = table.words_about(character, "Plate")
    table.run(
        "armour",
        ref(character),
        name,
        "--covers",
        "all",
        "--protection",
        "/".join("1" * len(table.game.armour.columns)),
    )
    with suppress(Refused):
        table.run("rules", "set", "armour.wears=true")
    table.run("gear", "damage", ref(character), name)
    table.run("gear", "repair", ref(character), name)
    table.run("hit", ref(character), *blow(table))


@move
def stock_the_catalogue(table):
    name = table.secret()
    table.run("catalogue", "weapon", name, *weapon(table))
    table.run("weapon", ref(table.someone(lambda character: SECRET in character.name)), name)
    table.run("catalogue", "remove", name)


@move
def add_a_character_whose_points_are_rolled(table):
    has_field = any(field.key == "points" for field in table.game.sheet.fields)
    points = {"points": "2d6+8"} if has_field else {}
    table.campaign.perform(actions.AddCharacter(table.name("Stray"), table.sheet() | points))


@move
def add_an_equipped_character(table):
    name = table.name("Recruit")
    numbers = "/".join("1" for _column in table.game.armour.columns)
    steps = [actions.AddCharacter(name, table.sheet())]
    if table.game.armour:
        steps.append(actions.AddArmour(name, "Coat", "all", numbers))
    table.campaign.perform(actions.AddEquipped(steps))


@move
def arrive_from_another_campaign(table):
    character = table.someone()
    give_wound(table, character, "--stable")
    table.run("condition", "add", ref(character), table.words_about(character, "Cough"), "--penalty", "-1")
    send_there_and_back(table, character)


# Fights.


@move
def run_an_encounter(table):
    template = table.secret()
    title = table.secret()
    table.run("bestiary", "save", ref(table.someone()), "--as", template)
    table.run("encounter", "save", title, f"{template}=2")
    table.run("encounter", "start", title, "--hidden")
    table.run("encounter", "remove", title)
    table.run("bestiary", "remove", template)


@move
def take_turns(table):
    in_a_fight(table)
    table.run("turn", "--through")
    table.run("turn")
    table.run("round", "--through")
    table.run("move", ref(table.someone(is_able)), "--places", table.pick([-1, 1]))


@move
def end_the_fight(table):
    in_a_fight(table)
    table.run("fight", "end")


@move
def retell_a_fight(table):
    in_a_fight(table)
    table.run(
        "out", ref(table.add(table.name("Coward"), "--npc")), "--reason", table.pick(["flees", "surrenders", "down"])
    )
    table.run("fight", "retell", "It was over quickly.")
    if table.chance(0.5):
        table.run("fight", "retell", "")


@move
def attack(table):
    for defence in (["--defend", "dodge"], ["--defend", "parry"], ["--defend", "dodge"], []):
        targets = {ref(table.someone()): None, ref(table.someone()): None}
        with suppress(Refused):
            table.run("attack", *targets, "--by", ref(table.someone(is_able)), *defence)


@move
def defend_as_usual(table):
    target = table.someone(is_able)
    with suppress(Refused):
        table.run("edit", ref(target), f"defence={table.pick(['dodge', 'parry', 'none'])}")
        table.run("attack", ref(target), "--by", ref(table.someone(is_able)))


@move
def hit_until_it_wounds(table):
    target = table.someone()
    for _blow in range(4):
        table.run("hit", ref(target), "--by", ref(table.someone()), *blow(table))


@move
def wear_down_each_limb(table):
    """Deal small blows to the same places, which matters where each location has its own points."""
    target = table.newcomer()
    limbs = [shown.track.key for shown in target.tracks if shown.track.is_location]
    for location in limbs:
        if table.game.anatomy.part_of(location) in ("arm", "leg"):
            for _blow in range(2):
                table.run("hit", ref(target), "--location", location, "--damage", 2)


@move
def stun(table):
    target = table.newcomer(points=1)
    table.run("hit", ref(target), "--with", "unarmed", "--damage", 9, "--location", "trunk")


@move
def stop_a_heart(table):
    target = table.newcomer(points=6)
    highest = table.game.sheet.test_rule(50).die.highest
    shock = [
        f"--set={field.key}={table.value(field)}" for field in table.game.harm.weapon_fields if field.key == "with"
    ]
    rolls = ["--roll", f"heart={highest}", "--location", "trunk"]
    table.run("hit", ref(target), "--type", "electric", "--damage", 10, *shock, *rolls, "--roll", "damage=4")
    table.run("aid", ref(target), "--by", ref(table.someone(is_able)))


@move
def strike_with_each_option(table):
    for field in table.game.harm.attack_fields:
        with suppress(Refused, NothingToPick):
            table.run("hit", ref(table.someone()), *weapon(table), f"--set={field.key}={table.value(field)}")


@move
def strike_someone_down(table):
    """Hit two player characters until they drop. One gets help, and the other is left to their crisis, if any."""
    for is_helped in (True, False):
        victim = table.add(table.name("Éloïse"), points=20)
        for _blow in range(MOST_BLOWS):
            if table.campaign.views.character(victim.id).able:
                with suppress(Refused):
                    table.run("hit", ref(victim), *blow(table))
        if is_helped:
            with suppress(Refused):
                table.run("aid", ref(victim), "--by", ref(table.someone(is_able)), "--wait")
    table.run("advance", "6r", "--through")


@move
def fall(table):
    for _fall in range(3):
        table.run("fall", ref(table.someone()), table.pick([1, 1.9, 4, 7]))


@move
def suffer_an_exposure(table):
    victim = table.someone()
    kind = table.pick(table.game.exposures.types)
    table.run("expose", ref(victim), "--type", kind, "--damage", table.pick([3, 12]), "--by", ref(table.someone()))
    table.run("advance", "2r", "--through")
    table.run("release", ref(victim))


@move
def hold_and_break_free(table):
    holder = table.someone(lambda character: character.able and not character.npc)
    victim = table.add(table.name("Wrestler"), *table.pick([[], ["--npc"]]))
    with table.as_player([holder.id]) as player:
        request = Requests(player).propose(actions.Hold(holder.id, victim.id))
    table.run("requests", "accept", request.id, "--set", "damage=1")
    table.run("release", ref(victim), "--skill", "dodge", "--modifier", table.pick([-5, 5]))


@move
def lose_a_turn(table):
    in_a_fight(table)
    table.run("condition", "add", ref(table.someone()), "stunned")
    table.run("condition", "add", ref(table.someone()), table.secret(), "--secret", "--no-turn", "--for", "1r")
    table.run("turn")


@move
def catch_fire(table):
    victim = table.someone()
    trunk = table.location_on(victim, "trunk")
    table.run("expose", ref(victim), "--type", "fire", "--damage", 5, "--location", trunk)
    table.run("spread", ref(victim), "--location", table.location_on(victim, "head"))


@move
def make_an_effort(table):
    character = table.newcomer()
    give_wound(table, character, "--stable")
    table.run("effort", ref(character))


@move
def suffer_a_poison(table):
    victim = table.someone(lambda character: character.points or not table.game.sheet.has_points)
    name = table.words_about(victim, "Venom")
    for _dose in range(2):
        table.run("condition", "add", ref(victim), name, "--loses", 1, "--every", "1r", "--resist", "dodge")
    table.run("advance", "3r", "--through")


@move
def have_a_preset_condition(table):
    victim = table.someone()
    preset = table.pick(table.game.tables.condition_presets or ["dazed"])
    table.run("condition", "add", ref(victim), preset, "--for", table.pick(["1d6 rounds", "2h"]))
    table.run("condition", "end", ref(victim), preset)
    table.run("condition", "add", ref(victim), preset)


@move
def suffer_in_secret(table):
    victim = table.add(table.name("Éloïse"))
    can_lose = can_lose_points(table.game)
    figures = ["--secret", "--penalty", 1, *(["--loses", 1, "--every", "1h"] if can_lose else [])]
    resisted = ["--resist", "dodge"] if can_lose else []
    table.run("condition", "add", ref(victim), table.secret(), *figures, "--onset", "1h")
    table.run("condition", "add", ref(victim), table.secret(), *figures, *resisted, "--for", "3h")
    table.run("condition", "add", ref(victim), table.secret(), *figures, "--onset", "900d")
    table.run("advance", "3h", "--through")
    send_there_and_back(table, victim)


@move
def die_of_a_secret_poison(table):
    victim = table.add(table.name("Éloïse"))
    table.run(
        "condition", "add", ref(victim), table.secret(), "--secret", "--loses", 99, "--every", "1r", "--for", "2r"
    )
    table.run("advance", "2r", "--through")


@move
def reveal_a_condition(table):
    victim = table.someone()
    name = table.words_about(victim, "Fever")
    table.run("condition", "add", ref(victim), name, "--secret", "--onset", table.pick(["", "1d6 days"]))
    table.run("condition", "reveal", ref(victim), name)


# Aid, healing and what wounds leave.


@move
def give_first_aid(table):
    patient = someone_unstable(table)
    for _attempt in range(3):
        options = table.options(table.game.aid.fields)
        table.run("aid", ref(patient), "--by", ref(table.someone(is_able)), "--wait", *options)


@move
def stop_first_aid(table):
    patient = someone_unstable(table)
    table.run("aid", ref(patient), "--by", ref(table.someone(is_able)))
    table.run("stop-aid", ref(patient))


@move
def treat_a_wound_while_another_waits(table):
    patient = table.newcomer()
    table.run("wound", ref(patient), "--location", "trunk", "--type", "blunt", "--gravity", 9)
    table.run("aid", ref(patient), "--skill", 1, "--wait", "--roll", "aid=100")


@move
def leave_a_wound_untreated(table):
    for _patient in wound_in_every_way(table):
        table.run("advance", "10min", "--through")
    table.run("next")


@move
def knock_out_and_wake(table):
    character = table.newcomer()
    table.run("correct", ref(character), "status=unconscious", "--reason", table.words_about(character, "Tired"))
    table.run("wake", ref(character))


@move
def die_and_sometimes_return(table):
    character = table.someone()
    table.run("correct", ref(character), "status=dead", "--reason", table.words_about(character, "Executed"))
    if table.chance(0.3):
        table.run("correct", ref(character), "status=conscious", *table.points(3), "--reason", "A miracle")


@move
def mourn_and_resurrect(table):
    character = table.newcomer()
    table.run("correct", ref(character), "status=dead", "cause=" + table.words_about(character, "Hanged"))
    table.run("epitaph", ref(character), table.words_about(character, "Sorely missed"))
    table.run("correct", ref(character), "status=conscious", *table.points(3), "--reason", "A miracle")


@move
def correct_a_wound(table):
    character = table.someone()
    number = give_wound(table, character)
    state = table.pick(["stable", "unstable", "healed"])
    table.run("correct", ref(character), f"state={state}", "--wound", number, "--reason", "A slip")


@move
def change_a_complication(table):
    character = table.someone()
    number = give_wound(table, character, "--stable")
    table.run("complication", "set", ref(character), number, "--label", table.words_about(character, "Rot"))
    table.run("complication", "roll", ref(character), number)


@move
def make_a_complication_grave(table):
    patient = table.newcomer()
    number = give_wound(table, patient, "--stable")
    table.run("complication", "set", ref(patient), number, table.pick(table.game.tables.complications), "--grave")


@move
def heal_under_care(table):
    patient = table.newcomer()
    number = give_wound(table, patient, "--stable")
    with suppress(Refused):
        table.run("complication", "roll", ref(patient), number)
    if table.game.sheet.has_points:
        table.run("correct", ref(patient), "points=-1")
    level = table.pick(table.game.care.levels)
    doctor = ["--skill", 95] if level in table.game.care.doctored_levels else []
    table.run("care", ref(patient), level, *doctor)
    table.run("downtime", "--for", "130d", "--through", "--roll", "sequela=100")


@move
def do_the_games_own_actions(table):
    """Have a hurt character do each action several times, since some have their effect only in the end."""
    for declared in table.game.actions:
        character = table.newcomer()
        give_wound(table, character, "--stable")
        for _time in range(3):
            with suppress(Refused):
                table.run("do", declared.key, ref(character), *table.options(declared.fields), "--through")


@move
def do_the_games_own_actions_after_a_grave_wound(table):
    """Do each action while a wound is unstable, and again ten days after first aid."""

    def do(declared, patient):
        with suppress(Refused):
            required = [field for field in declared.fields if field.required]
            skill = ["--skill=95" for field in declared.fields if field.key == "skill"]
            table.run("do", declared.key, ref(patient), *table.options(required), *skill, "--through")

    for declared in table.game.actions:
        do(declared, someone_unstable(table))
    if table.game.actions:
        patient = someone_unstable(table)
        table.run("aid", ref(patient), "--skill", 95, "--wait")
        table.run("advance", "10d", "--through")
        for declared in table.game.actions:
            do(declared, patient)


@move
def propose_the_games_own_actions(table):
    for declared in table.game.actions:
        character = table.add(table.name("Éloïse"))
        give_wound(table, character, "--stable")
        with suppress(Refused):
            with table.as_player([character.id]) as player:
                request = Requests(player).propose(actions.Do(declared.key, [character.id]))
            table.run("requests", "accept", request.id)


@move
def treat_a_complication(table):
    patient = someone_with_a_complication(table)
    supply = table.words_about(patient, "Salve")
    table.run("item", "add", ref(patient), supply)
    table.run("treat", ref(patient), "--by", ref(table.someone(is_able)), "--using", supply)


@move
def neglect_a_complication(table):
    someone_with_a_complication(table)
    table.run("rules", "set", "afflictions.grave_after_days=1")
    table.run("advance", "25h", "--through")
    table.run("rules", "set", "afflictions.grave_after_days=0")


@move
def have_a_doctor_who_treats(table):
    patient = someone_with_a_complication(table)
    level = table.pick(level for level in table.game.care.levels if table.game.care.allows_doctor(level))
    table.run("care", ref(patient), level, "--by", ref(table.someone(is_able)), "--treat")
    table.run("advance", "3d", "--through")


@move
def have_a_doctor_tested(table):
    """Give a game file's last level of care a doctor's test by a house rule, and put a patient under it."""
    level = list(table.game.care.levels)[-1]
    if not table.game.is_published:
        table.run("rules", "set", f'care.{level}.test="medicine"')
        patient = table.newcomer()
        give_wound(table, patient, "--stable")
        table.run("care", ref(patient), level, "--by", ref(table.someone(is_able)))


@move
def pay_for_care(table):
    patient = table.someone()
    places = table.game.tables.places
    plan = ["--place", table.pick(places)] if places else [table.game.care.default().level]
    table.run("care", ref(patient), *plan, "--cost", 30, "--paid-by", ref(table.someone()))
    table.run("advance", "2d", "--through")
    table.run("care", ref(patient), table.game.care.default().level)


@move
def lose_the_doctor(table):
    patient = table.someone()
    doctor = table.newcomer()
    give_wound(table, patient, "--stable")
    level = table.pick(level for level in table.game.care.levels if table.game.care.allows_doctor(level))
    table.run("care", ref(patient), level, "--by", ref(doctor))
    table.run("advance", "6d", "--through")
    table.run("care", ref(patient), level, "--by", ref(doctor))  # The first plan has ended if they have recovered.
    table.run("retire", ref(doctor))


@move
def recover_at_a_price(table):
    patient = table.newcomer()
    loss = ["--loses", 1, "--every", "1d"] if can_lose_points(table.game) else []
    table.run("condition", "add", ref(patient), "Chill", *loss, "--for", "1min")
    table.run("care", ref(patient), table.game.care.default().level, "--cost", 5)
    table.run("advance", "1min", "--through")


@move
def change_a_sequela(table):
    character = table.newcomer()
    number = give_wound(table, character, "--healed")
    table.run("sequela", "add", ref(character), "--wound", number)
    table.run("sequela", "edit", ref(character), 1, f"label={table.words_about(character, 'Scar')}")
    table.run("sequela", "roll", ref(character), 1)
    table.run("sequela", "clear", ref(character), 2)


@move
def amputate_a_wounded_limb(table):
    patient = table.someone()
    limb = table.limb(patient)
    with suppress(Refused):
        table.run("hit", ref(patient), "--location", limb, *blow(table))
    with suppress(Refused):
        table.run("correct", ref(patient), "state=stable", "--wound", len(patient.wounds) + 1, "--reason", "Dressed")
    surgery = table.options(table.game.surgery.fields, "skill")
    table.run("amputate", ref(patient), "--location", limb, *surgery, "--roll", "surgery=1")


@move
def wear_a_prosthesis(table):
    character, number = lose_a_limb(table)
    table.run("hit", ref(character), *blow(table), "--roll", f"location={character.body.rolls['left-leg'][0]}")
    table.run("prosthesis", "fit", ref(character), table.words_about(character, "Peg"), "--sequela", number)
    table.run("prosthesis", "break", ref(character), number)
    table.run("prosthesis", "repair", ref(character), number)
    table.run("hit", ref(character), "--location", "left-leg", *blow(table))
    table.run("prosthesis", "remove", ref(character), number)
    table.run("prosthesis", "fit", ref(character), table.words_about(character, "Blade"), "--sequela", number)


@move
def have_surgery(table):
    patient, number = lose_a_limb(table)
    graft = ["--prosthesis", table.words_about(patient, "Implant")]
    surgeon = ["--by", ref(table.someone(is_able))]
    table.run("surgery", ref(patient), "--sequela", number, *surgeon, *graft, *table.options(table.game.surgery.fields))


# The journal, game sessions and rules.


@move
def write_notes(table):
    notes = [actions.WriteNote(table.name("It rains")), actions.WriteNote(table.secret(), True)]
    table.campaign.perform(actions.Batch(notes))
    table.run("note", table.secret(), "--secret")


@move
def let_notes_fall_due(table):
    table.run("note", table.name("Sixty crowns"), "--title", table.name("Debt"), "--due", "1h")
    table.run("note", table.secret(), "--title", table.secret(), "--due", "2h", "--secret")
    table.run("note", table.secret(), "--title", table.secret(), "--due", "900d", "--secret")
    table.run("advance", "3h")
    table.run("advance", "3h", "--through")


@move
def edit_a_note_and_wait_until_noon(table):
    table.run("note", table.name("Pay the rent"), "--title", "Rent", "--due", "tomorrow")
    note = table.campaign.views.notes()[-1].id
    table.run("notes", "edit", note, "--text", table.secret(), "--secret", "--due", "1s")
    table.run("advance", "--to", "noon")


@move
def remove_a_note(table):
    table.run("note", table.secret(), "--title", table.secret(), "--secret")
    table.run("notes", "remove", table.campaign.views.notes()[-1].id)


@move
def start_another_game_session(table):
    with suppress(Refused):
        table.run("session", "end", "--summary", table.name("They fled"), "--notes", table.secret())
        table.run("advance", "2d", "--through")
    table.run("session", "start", table.name("Night"), "--date", "2026-03-04", "--notes", table.secret())
    table.run("session", "edit", 1, f"notes={table.secret()}")


@move
def end_the_game_session(table):
    with suppress(Refused):
        table.run("session", "start", "--date", "2026-03-11")
    table.run("session", "end", "--notes", table.secret())


@move
def change_a_rule(table):
    key = "round_seconds" if table.game.turns else "stress.pushing"
    table.run("rules", "set", f"{key}={table.pick([2, 4, 6])}")


@move
def undo_and_redo(table):
    table.run("note", table.secret())  # It gives something away, so it is undone.
    table.run("undo")
    table.run("test", ref(table.someone(is_able)), table.pick(SKILLS))
    table.run("undo")
    table.run("redo")
    table.run("reroll", "--reason", table.secret())


@move
def strike_out(table):
    recent = strikable(table.campaign.views)[:6]
    table.run("void", table.pick(recent)[0].action, "--reason", table.secret())


# Players.


@move
def answer_a_request(table):
    character = table.someone(lambda character: character.able and not character.npc)
    other = table.someone(lambda character: not character.hidden)
    proposals = [actions.Attack([other.id], {}, character.id), actions.GiveAid(other.id, character.id)]
    with table.as_player([character.id]) as player:
        request = Requests(player).propose(table.pick(proposals))
    table.run("requests", table.pick(["accept", "accept", "decline"]), request.id)


@move
def step_back_a_die(table):
    character = table.someone(lambda character: character.able and not character.npc)
    target = table.someone(lambda character: character.active and not character.hidden)
    gm = Requests(table.campaign)
    switches = gm.switches()
    gm.set_switches({"own-dice": True, "real-dice": True})
    Invitations(table.campaign).invite(
        "alice", None, gm=False, characters=[character.id], link_secret=new_link_secret()
    )
    with table.as_player([character.id]) as player:
        requests = Requests(player)
        try:
            number = requests.propose(actions.Attack([target.id], {}, character.id)).id
            if roll := gm.accept(number).request.roll:
                requests.roll(number, roll.die.highest if roll.over else roll.die.lowest)
                gm.carry_on()
                requests.step_back(number)
                gm.carry_on()
        finally:
            gm.set_switches(switches)
            Invitations(table.campaign).revoke("alice")
            for request in gm.awaited():
                gm.decline(request.id)


@move
def roll_any_dice(table):
    character = table.someone(lambda character: not character.npc)
    with table.as_player([character.id]) as player:
        player.perform(RollDice(table.pick(["d%", "2d10 - d2 + 1"]), table.name("Luck")))
    table.run("roll", "3d6", "--secret", "--reason", table.secret())


@move
def write_in_a_diary(table):
    character = table.someone(lambda character: not character.npc)
    with table.as_player([character.id]) as player:
        player.perform(WriteDiary(character.id, table.name("Dear diary")))
    table.run("diary", ref(table.someone(lambda character: character.npc)), table.secret())


@move
def plan_a_week(table):
    character = table.someone(lambda character: character.able and not character.npc)
    friend = table.someone(lambda character: not character.hidden)
    proposals = [actions.TreatComplication(friend.id, character.id)]
    proposals += [actions.SetCare(character.id, place=place) for place in table.game.tables.places]
    with table.as_player([character.id]) as player:
        request = Requests(player).propose(table.pick(proposals))
    table.run("requests", table.pick(["accept", "accept", "decline"]), request.id)


@move
def carry_out_requests_in_a_downtime(table):
    character = table.add(table.name("Éloïse"))
    give_wound(table, character, "--stable")
    if not table.game.care:
        table.run("downtime", "--for", "1d", "--through")
        return
    plan = actions.SetCare(character.id, table.game.care.default().level)
    with table.as_player([character.id]) as player:
        request = Requests(player).propose(plan)
    table.campaign.perform(actions.Downtime("1d", [plan], through=True, requests=[(request.id, 0)]))


@move
def ask_for_a_test(table):
    for request in table.run("ask", "*", "dodge")["requests"]:
        table.run("requests", "roll", request["id"])


@move
def talk(table):
    table.run("say", table.name("Hello"))
    character = table.someone(lambda character: not character.npc)
    if not table.run("guests"):
        table.run("invite", "bob", "--passphrase", "--address", "localhost")
    table.run("say", table.secret(), "--to", "bob")
    with table.as_player([character.id]) as player:
        Talk(player).say(table.name("Goodbye"), None)
    with Campaign.open(table.path, author="carol", viewer=Viewer(characters=frozenset())) as other:
        Talk(other).say(table.secret(), "bob")
