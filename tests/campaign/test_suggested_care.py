"""A screen may ask for a care plan for someone whom another terminal has just taken off the table."""

from sequelae.campaign import actions
from sequelae.campaign.views.convalescence import suggested_care
from tests.reuse import demo


def test_no_care_is_suggested_for_someone_who_has_left_the_table():
    with demo("the-salt-barrow.txt") as campaign:
        wren = campaign.views.character("Wren").id
        campaign.perform(actions.SetPresence(wren, "retired"))
        assert suggested_care(campaign.views, [wren]) == {}
