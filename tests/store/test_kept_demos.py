"""The demos as each format stored them."""

import pytest

from sequelae.campaign import actions
from sequelae.campaign.campaign import Campaign
from sequelae.store.file_format import FORMAT_VERSION
from tests.store.formats.make import kept
from tests.store.support import sql


@pytest.mark.parametrize("game", ["silicium", "fer-et-verbe"])
@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_it_opens_whole_plays_on_and_undoes_to_its_first_day(tmp_path, game, version):
    with Campaign.open(kept("demo-{}-" + game, version, tmp_path)) as campaign:
        assert (campaign.game.id, campaign.check(), len(campaign.views.sessions())) == (game, [], 4)
        assert campaign.views.table(1).clock < campaign.views.table().clock
        note = campaign.perform(actions.WriteNote("Its rows are already as this release writes them."))
        changed = "SELECT key FROM changes, json_each(after) WHERE action_id = ? AND table_name != 'kept_notes'"
        # Before format 3, a fight did not say who has the turn.
        assert sql(campaign.path, changed, note.action_id) == ([("turns",)] if version < 3 else [])
        campaign.perform(actions.Advance("30d", risks=None))
        while campaign.views.next_ids()[0]:
            campaign.undo()
        assert (campaign.views.table().characters, campaign.views.table().clock, campaign.check()) == ([], 0, [])


@pytest.mark.parametrize("game", ["fifth", "d100", "blades"])
@pytest.mark.parametrize("version", range(3, FORMAT_VERSION + 1))
def test_a_game_that_came_with_format_3_opens_whole_and_undoes_to_its_first_day(tmp_path, game, version):
    with Campaign.open(kept("demo-{}-" + game, version, tmp_path)) as campaign:
        assert (campaign.game.id, campaign.check()) == (game, [])
        assert campaign.views.table().characters
        while campaign.views.next_ids()[0]:
            campaign.undo()
        assert (campaign.views.table().characters, campaign.check()) == ([], [])
