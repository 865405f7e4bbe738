"""Events declare which of their fields players may read, and come back whole from storage."""

import pytest

from sequelae.campaign.access.secrecy import public_event
from sequelae.rules.events import Doer, Event, PartyOnly, Public
from sequelae.rules.events.care import AidGiven
from sequelae.rules.events.conditions import ConditionName
from sequelae.rules.events.harm import Died
from sequelae.rules.events.storage import event_types, from_stored, secret_fields, to_stored
from sequelae.rules.registry import games


class Haggled(Event):
    shown = "of anyone"

    price: Public[int]
    purse: PartyOnly[int]
    real_worth: int | None


@pytest.mark.parametrize(("audience", "purse"), [("all", 30), ("npc", None)])
def test_a_field_is_the_gms_unless_it_is_declared_public(audience, purse):
    assert public_event(Haggled(10, 30, 2, audience=audience)) == Haggled(10, purse, None, audience=audience)


def test_a_secret_field_must_be_able_to_be_absent():
    class Careless(Event):
        real_worth: int

    with pytest.raises(TypeError, match="real_worth must be declared public"):
        secret_fields(Careless, about_npc=False, by_npc=False)


@pytest.mark.parametrize("game", games().values())
def test_every_kind_that_players_read_can_lose_its_secrets(game):
    shown = [event_type for event_type in event_types(game).values() if event_type.shown != "never"]
    assert shown
    for event_type in shown:
        assert "rule_origin" in secret_fields(event_type, about_npc=True, by_npc=True)


@pytest.mark.parametrize(("hidden", "name"), [(False, "Doc"), (True, "")])
def test_players_learn_neither_the_skill_of_an_npc_helper_nor_the_name_of_a_hidden_one(hidden, name):
    aid = AidGiven(terms=[("skill", 70)], success=True, by=Doer(2, "Doc", npc=True, hidden=hidden))
    public = public_event(aid)
    assert (public.terms, public.doer_name, public.success) == (None, name, True)


def test_the_helper_is_stored_beside_the_other_facts():
    aid = AidGiven(terms=[("skill", 70)], success=True, by=Doer(2, "Doc", npc=True, hidden=False))
    stored = to_stored(aid)
    helper = {"by": "Doc", "by_id": 2, "by_npc": True, "by_hidden": False}
    assert stored.data == {"terms": [("skill", 70)], "success": True, "special": False, **helper}
    assert from_stored(stored, games()["silicium"]) == aid


def test_players_are_not_told_which_condition_killed_an_npc():
    death = Died("condition", condition=ConditionName("", "The duke's poison", 0), name="Guard", audience="npc")
    assert public_event(death).describe(games()["silicium"]()).text == "Guard dies"
