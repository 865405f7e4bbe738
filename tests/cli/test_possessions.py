"""Money, experience, items and the wear of armour work alike in every game."""

import shlex
from pathlib import Path

import pytest

import sequelae
from sequelae.campaign import Campaign

GAME_FILE = """
attributes = { melee = 10, archery = 10, dodge = 10 }
points.maximum = 40
armour.numbers = ["armour"]
"""
GAMES = {
    "silicium": ("endurance=3 points=40 ct=50", "--damage 9 --with firearm", 3),
    "fer-et-verbe": ("re=9 points=40 melee=5", "--damage 9 --type piercing", 3),
    "game.toml": ("", "--damage 9", 1),
    "any": ("points=40", "--damage 9", 1),
}
"""For each game: a sheet, the figures of a weapon, and how many numbers a piece of armour has."""
WITH_COMBAT = ["silicium", "fer-et-verbe", "game.toml"]
every_game = pytest.mark.parametrize("table", GAMES, indirect=True)
games_with_combat = pytest.mark.parametrize("table", WITH_COMBAT, indirect=True)


class Table:
    """A campaign with Ana, a player character, and Thug, an NPC."""

    def __init__(self, game):
        self.game = game
        self.sheet, self.blow, self._numbers = GAMES[game]
        Path("game.toml").write_text(GAME_FILE, encoding="utf-8")
        self.run(f"new --rules {game} --seed 1", f"add Ana {self.sheet} money=100", f"add Thug {self.sheet} --npc")

    def run(self, *lines):
        return [sequelae.run("table.sequelae", *shlex.split(line)) for line in lines][-1]

    def refusal(self, line):
        before = self.run("show")
        with pytest.raises(sequelae.Refused) as caught:
            self.run(line)
        assert self.run("show") == before
        return str(caught.value)

    def dress(self, name, piece, number):
        self.run(f"armour {name} {piece} --covers trunk --protection {'/'.join([str(number)] * self._numbers)}")

    def equip(self, name):
        """Give a character what `EQUIPPED` lists."""
        self.dress(name, "Vest", 2)
        self.run(
            f"edit {name} money=70 xp=5", f"gear damage {name} vest", f"item add {name} Darts --count 4 --note Dry"
        )
        self.run(f"weapon {name} Gun {self.blow} --ammo darts")

    def owned(self, name, campaign="table.sequelae"):
        sheet = sequelae.run(campaign, "show", name)
        items = [(item["name"], item["count"], item["note"]) for item in sheet["items"]]
        ammunition = [weapon["options"].get("ammo") for weapon in sheet["weapons"]]
        return sheet["money"], sheet["xp"], items, [piece["wear"] for piece in sheet["armour"]], ammunition

    def wear(self, name):
        return [piece["wear"] for piece in self.run(f"show {name}")["armour"]]


EQUIPPED = (70, 5, [("Darts", 4, "Dry")], [1], ["darts"])


@pytest.fixture
def table(request):
    return Table(request.param)


@every_game
def test_a_refusal_names_what_is_lacking_or_the_limit(table):
    table.run("item add ana Rope --count 2")
    refusals = {
        "item use ana rope --count 3": "Ana has 2 of “Rope”, and this takes 3.",
        "give ana rope --count 3 --to thug": "Ana has 2 of “Rope”, and this takes 3.",
        "item use ana torch": "There is no item called “torch”.",
        "item add ana rope --count 999998": "at most 999",
        "edit ana money=-101": "Ana has 100",
        "give ana money --count 101 --to thug": "Ana has 100",
        "edit ana xp=-1": "Ana has 0 XP",
        "edit ana money=+999999999900": "at most 999,999,999,999",
        "edit ana xp=1000000000": "from 0 to 999999999",
        "give ana rope --to ana": "Ana already has it.",
        "loot thug --to ana": "Thug has nothing to take.",
    }
    for line, words in refusals.items():
        assert words in table.refusal(line), line


@every_game
def test_an_award_goes_to_each_player_character(table):
    table.run(f"add Bo {table.sheet}", "award --money 20 --xp 3")
    assert [table.owned(name)[:2] for name in ("ana", "bo", "thug")] == [(120, 3), (20, 3), (0, 0)]


@every_game
def test_looting_the_dead_moves_all_but_their_experience(table):
    table.equip("thug")
    table.run("correct thug status=dead --reason shot", "loot thug --to ana")
    assert table.owned("ana") == (170, 0, [("Darts", 4, "Dry")], [1], ["darts"])
    assert table.owned("thug") == (0, 5, [("Darts", 0, "Dry")], [], [])
    assert not table.run("show ana")["armour"][0]["worn"]
    table.run("undo")
    assert table.owned("thug") == EQUIPPED
    assert table.owned("ana") == (100, 0, [], [], [])


@games_with_combat
def test_each_attack_uses_ammunition_until_there_is_none(table):
    table.run("item add ana Darts", f"weapon ana Gun {table.blow} --ammo darts", "attack thug --by ana")
    assert table.owned("ana")[2] == [("Darts", 0, "")]
    assert table.refusal("attack thug --by ana") == "Ana has 0 of “Darts”, and this takes 1."


@games_with_combat
def test_the_oldest_of_the_best_pieces_wears(table):
    for piece, number in (("Shirt", 1), ("Vest", 2), ("Coat", 2)):
        table.dress("ana", piece, number)
    hit = f"hit ana {table.blow} --location trunk"
    table.run(hit)
    assert table.wear("ana") == [0, 0, 0]
    table.run("rules set armour.wears=true", hit)
    assert table.wear("ana") == [0, 1, 0]
    table.run(hit)
    assert table.wear("ana") == [0, 1, 1]


@games_with_combat
def test_a_piece_that_gave_no_protection_is_spared(table):
    table.dress("ana", "Rags", 1)
    table.dress("ana", "Spare", 5)
    table.run("rules set armour.wears=true", "gear damage ana rags", "wear ana spare --off")
    table.run(f"hit ana {table.blow} --location trunk")
    assert table.wear("ana") == [1, 0]


@games_with_combat
def test_odds_and_forecasts_use_up_nothing(table):
    table.equip("ana")
    table.run("rules set armour.wears=true", f"odds ana {table.blow}", "odds thug --by ana --weapon gun")
    assert table.owned("ana") == EQUIPPED


@pytest.mark.parametrize("table", ["any"], indirect=True)
def test_freeform_armour_takes_nothing_off_and_so_never_wears(table):
    table.dress("ana", "Vest", 2)
    table.run("rules set armour.wears=true", "hit ana --damage 3 --location trunk")
    assert table.wear("ana") == [0]


@every_game
def test_copies_templates_and_encounters_carry_possessions(table):
    table.equip("thug")
    table.run("copy thug Twin", "bestiary save thug --as Guard", "encounter save Gate Guard=2", "encounter start Gate")
    table.run("item use 'Guard 1' darts")
    assert [table.owned(name) for name in ("Thug", "Twin", "Guard 2")] == [EQUIPPED] * 3
    assert table.owned("Guard 1")[2] == [("Darts", 3, "Dry")]


@every_game
def test_sending_carries_possessions(table):
    table.equip("ana")
    sequelae.run("other.sequelae", "new", "--rules", table.game)
    table.run("send ana --to other.sequelae")
    assert table.owned("ana", "other.sequelae") == EQUIPPED


@every_game
def test_a_past_sheet_has_what_was_owned_then(table):
    table.run("session start One")
    table.equip("ana")
    table.run(
        "session end", "session start Two", "item drop ana darts", "gear repair ana vest", "award --money 9 --xp 9"
    )
    with Campaign.open(Path("table.sequelae")) as campaign:
        then = campaign.views.character("ana", session=1)
    assert (then.money, then.xp, then.armour[0].wear) == (70, 5, 1)
    assert [(item.name, item.count) for item in then.items] == [("Darts", 4)]


@every_game
def test_striking_out_an_action_plays_later_changes_of_possessions_again(table):
    table.equip("thug")
    struck = table.run("item use thug darts --count 3")["action"]
    table.run("loot thug --to ana", "edit ana money=+5", "item use ana darts", f"void {struck}")
    assert table.owned("ana") == (175, 0, [("Darts", 3, "Dry")], [1], ["darts"])
    assert table.run("check")["ok"]


@pytest.mark.parametrize("table", ["silicium"], indirect=True)
def test_a_second_grenade_adds_to_the_count_and_is_not_listed_twice(table):
    table.run("weapon ana Frag --damage 5 --with grenade", "weapon ana Frag --damage 5 --with grenade")
    table.run("weapon ana Frag --from ana")
    assert table.owned("ana")[2] == [("Frag", 3, "")]
    assert [weapon["name"] for weapon in table.run("show ana")["weapons"]].count("Frag") == 1


@pytest.mark.parametrize("table", ["silicium"], indirect=True)
def test_a_grenade_that_is_played_again_still_runs_out(table):
    struck = table.run("note first")["action"]
    table.run("weapon ana Frag --damage 5 --with grenade", "attack thug --by ana --roll attack=99", f"void {struck}")
    assert table.owned("ana")[2] == [("Frag", 0, "")]
