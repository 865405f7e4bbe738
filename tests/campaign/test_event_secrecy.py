"""Every kind of event that players may read can be given to them without its secrets."""

import pytest

import sequelae.campaign  # noqa: F401  (It declares the events of actions.)
from sequelae.campaign.access.secrecy import public_event
from sequelae.rules.events import DECLARED, Doer
from sequelae.rules.events.campaign import SessionEnded
from sequelae.rules.events.care import AidGiven
from sequelae.rules.events.storage import secret_fields
from sequelae.rules.registry import game_type, games


@pytest.mark.parametrize("game", games())
def test_an_event_about_an_npc_hides_all_that_one_about_the_party_does(game):
    """`secret_fields` raises if a secret field cannot be emptied, which would hide the whole event from players."""
    for event_type in {*game_type(game).event_types, *DECLARED}:
        if event_type.shown != "never":
            of_the_party = secret_fields(event_type, about_npc=False, by_npc=False)
            by_an_npc = secret_fields(event_type, about_npc=False, by_npc=True)
            about_an_npc = secret_fields(event_type, about_npc=event_type.shown == "of anyone", by_npc=True)
            assert set(of_the_party) <= set(by_an_npc) <= set(about_an_npc)


def test_a_field_with_no_mark_is_the_gms():
    public = public_event(SessionEnded(1, "Rain", notes="The fixer lies", summary="They got out"))
    assert (public.notes, public.summary) == (None, "They got out")


def test_a_hidden_helper_leaves_neither_name_nor_skill():
    event = AidGiven(success=True, terms=[("skill", 70)], by=Doer(2, "Ghost", npc=True, hidden=True))
    public = public_event(event)
    assert (public.by, public.terms, public.success) == (None, None, True)
