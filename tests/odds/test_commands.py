import pytest

import sequelae
from sequelae import i18n
from sequelae.campaign import actions as a
from sequelae.campaign import dangers
from sequelae.campaign.views import odds
from sequelae.campaign.views.odds_wording import percent
from sequelae.cli import main
from sequelae.errors import Refused
from tests.odds.support import exactly


@pytest.fixture
def run(silicium):
    silicium.perform(a.AddCharacter("Éloïse", {"endurance": 3, "points": 10}))
    silicium.perform(a.AddArmour("Éloïse", "vest", "trunk", "2/5/1"))
    return lambda line: sequelae.run(silicium.path, *line.split())


def test_only_a_confirmed_six_gets_through_the_vest(run):
    before = run("log")
    found = run("odds eloise --damage 10 --with firearm --location trunk --skill 60")
    assert [found["critical"], found["death"], found["mean_loss"]] == [exactly(1 / 15), exactly(1 / 360), exactly(5.92)]
    assert run("log") == before


def test_the_first_check_of_a_fresh_critical(run):
    run("wound eloise --location trunk --type piercing --gravity 1")
    run("wound eloise --location head --type piercing --gravity 4")
    assert [wound["death_next_check"] for wound in run("prognosis eloise")["wounds"]] == [exactly(0.13), exactly(0.46)]


def test_a_doctor_who_cannot_fail_needs_one_period_a_level(run, silicium, capsys):
    run("care eloise normal --skill 120")
    run("wound eloise --location trunk --type piercing --gravity 4 --stable")
    (wound,) = run("prognosis eloise")["wounds"]
    assert (wound["heals"], wound["mean_days"], wound["cares"]["none"]["mean_days"]) == (1, 19, None)
    assert main(["prognosis", str(silicium.path), "eloise", "--lang", "fr"]) == 0
    i18n.set_language("en")
    shown = " ".join(capsys.readouterr().out.split())
    assert "sans soins jamais 100 % - - - ▸ soins normaux 100 % 0 % 19 j 19 j 0 %" in shown


def test_the_dead_have_no_odds(run):
    run("wound eloise --location trunk --type piercing --gravity 10")
    assert run("prognosis eloise")["wounds"] == [{"number": 1, "state": "unstable", "death_next_check": None}]
    with pytest.raises(Refused, match="is dead"):
        run("odds eloise --damage 1 --with bow")


def test_players_get_their_own_odds_only_and_learn_nothing_of_npcs(run, silicium):
    silicium.perform(a.AddCharacter("Doc", {"endurance": 3, "points": 5, "medicine": 77, "npc": True}))
    for name in ("eloise", "doc"):
        run(f"wound {name} --location trunk --type piercing --gravity 2")
    run("wound eloise --location head --type piercing --gravity 2 --stable")
    run("care eloise normal --by doc")
    views = silicium.views.for_players()
    assert list(dangers(views)) == [1]
    assert odds.prognosis(views, "eloise").wounds[1].assumptions == ["Doctor: Doc · supposing Medicine 60"]
    with pytest.raises(Refused, match="your own characters"):
        odds.prognosis(views, "doc")
    with pytest.raises(Refused, match="Only the GM"):
        odds.hit_odds(views, a.Hit(["doc"], {"damage": 1, "with": "bow"}))


def test_nothing_possible_is_rounded_to_never_or_always():
    chances = (0, 1e-30, 0.0099, 0.01, 0.465, 0.99, 0.9901, 1)
    assert [percent(p) for p in chances] == ["0 %", "<1 %", "<1 %", "1 %", "47 %", "99 %", ">99 %", "100 %"]
