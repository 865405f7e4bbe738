"""Views share one reading of the file, which must never be out of date."""

from sequelae.campaign import storage as storage
from sequelae.campaign.campaign import Campaign
from tests.store.support import add
from tests.support import names


def test_a_view_follows_every_change_from_here_or_elsewhere(silicium):
    assert names(silicium.views) == []
    add(silicium, "Kira")
    assert names(silicium.views) == ["Kira"]
    with Campaign.open(silicium.path) as other:
        other.undo()
    assert names(silicium.views) == []


def test_a_player_gets_no_secret_from_the_gms_reading_and_takes_none_away(silicium):
    add(silicium, "Spy", npc=True, hidden=True)
    views = silicium.views
    assert [names(one) for one in (views, views.for_players(), views)] == [["Spy"], [], ["Spy"]]


def test_a_view_that_a_write_overtakes_as_it_begins_does_not_show_the_former_reading(silicium, monkeypatch):
    assert names(silicium.views) == []
    driver = storage.driver

    def overtaken(connection):
        monkeypatch.setattr(storage, "driver", driver)
        with Campaign.open(silicium.path) as other:
            add(other, "Kira")
        return driver(connection)

    monkeypatch.setattr(storage, "driver", overtaken)
    assert names(silicium.views) == ["Kira"]
