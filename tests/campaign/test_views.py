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


def test_a_view_that_another_overtakes_still_shows_one_moment(silicium, monkeypatch):
    first_read = storage.format_version

    def overtaken(connection):
        first_read(connection)
        monkeypatch.setattr(storage, "format_version", first_read)
        add(silicium, "Kira")
        assert names(silicium.views) == ["Kira"]

    monkeypatch.setattr(storage, "format_version", overtaken)
    assert names(silicium.views) == []
    assert names(silicium.views) == ["Kira"]
