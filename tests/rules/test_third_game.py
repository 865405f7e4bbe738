import pytest

from sequelae.campaign import actions as a
from sequelae.campaign.campaign import Campaign
from sequelae.errors import Refused
from sequelae.rules.questions import Answers
from sequelae.rules.rolling import parse_rolls
from tests.rules import tiny_game


@pytest.fixture
def path(tmp_path, monkeypatch):
    """A campaign in which Ada, of 9 grit, has taken a blow of 5 through 1 of armour."""
    tiny_game.install(monkeypatch)
    with Campaign.create(tmp_path / "tiny.sequelae", "tiny", seed=1) as campaign:
        campaign.perform(a.AddCharacter("Ada", {"points": 9}))
        campaign.perform(a.AddArmour("Ada", "pelt", "all", "1"))
        campaign.perform(a.Hit(["Ada"], {"force": 5}))
        return campaign.path


def test_a_third_game_is_played_saved_and_undone_with_no_change_to_the_core(path):
    with Campaign.open(path) as campaign:
        hurt = campaign.views.character("Ada")
        assert (hurt.points, hurt.penalty, hurt.wounds[0].severity) == (5, -1, "depth 4")
        aid = campaign.perform(a.GiveAid("Ada", options={"skill": 4, "medikit": 2}), Answers(parse_rolls(["aid=9"])))
        assert aid.entries[0].text == "The bandage on Ada holds"
        campaign.perform(a.Advance("4d"))
    with Campaign.open(path) as campaign:
        healed = campaign.views.character("Ada")
        assert (healed.points, healed.penalty, healed.wounds[0].state) == (9, 0, "healed")
        campaign.undo()
        campaign.undo()
        assert campaign.views.character("Ada") == hurt
        assert campaign.check() == []


def test_it_gets_careful_waits_house_rules_and_refusals_from_the_core(path):
    with Campaign.open(path) as campaign:
        assert campaign.perform(a.Advance("1d")).clock == 5 * 3600 - 1
        campaign.perform(a.ChangeRules({"gash_from": 5}))
        assert [(rule.value, rule.origin) for rule in campaign.views.rules() if rule.key == "gash_from"] == [
            (5, "table")
        ]
        with pytest.raises(Refused, match="Silicium"):
            campaign.perform(a.Hit(["Ada"], {"force": 1, "burst": True}))
