import pytest
from hypothesis import given
from hypothesis import strategies as st

import sequelae
from sequelae.campaign import actions as do
from sequelae.campaign.journal import search
from sequelae.campaign.journal.filters import GROUPS, Filter
from sequelae.errors import Refused
from tests.store.support import add, everything, shoot, sql


@pytest.fixture(params=["indexed", "partly indexed", "read"])
def views(request, saga, monkeypatch):
    """Whatever the state of the index, the answers are the same."""
    saga.perform(do.WriteNote("O'Brien a le cœur à Straße, chez Søren 🐉"))
    saga.perform(do.WriteNote("Mallory is the traitor", secret=True))
    monkeypatch.setattr(search, "STEP", {"indexed": 1, "partly indexed": 12, "read": 999}[request.param])
    return saga.views


def kinds(entries):
    return [entry.event.kind for entry in entries]


def indexed(path):
    return sql(path, "SELECT last_event FROM search_progress")[0][0]


def test_words_are_found_by_their_start_in_any_case_accent_and_language(views):
    for query in ("o'brien", "O’BRI", "coeur", "strasse soren", "🐉", "brien - COEU"):
        assert kinds(views.journal(search=query)) == ["note"], query
    assert [entry.event.name for entry in views.journal(search="TETE piercing")] == ["Ganger"]
    assert views.journal(search="rien") == views.journal(search="brien " + " ".join(map(str, range(900, 999)))) == []
    whole = views.journal(search="kira")
    assert whole == [entry for entry in views.journal() if "Kira" in entry.text]
    assert views.journal(search="kira", limit=2, before=whole[-1].id) == whole[-3:-1]
    assert views.journal(search="kira", limit=2, after=whole[0].id) == whole[1:3]


def test_players_find_only_what_they_could_read(views, saga):
    public = views.for_players()
    assert kinds(views.journal(search="mallory")) == ["note"]
    assert public.journal(search="mallory") == public.journal(search="excess head") == []
    assert kinds(views.journal(search="excess head")) == ["hit"]
    assert kinds(public.journal(search="ganger pistol")) == ["hit"]
    saga.perform(do.EditCharacter("Ganger", {"hidden": True}))
    assert kinds(public.journal(search="ganger pistol")) == ["hit"]


@pytest.mark.parametrize("word", ["scar", "Cicatrices"])
def test_a_sequela_is_found_by_the_word_that_people_use(views, word):
    assert "sequela" in kinds(views.journal(search=word))
    assert "hit" not in kinds(views.journal(search=word))


def test_any_text_is_a_query(saga, monkeypatch):
    monkeypatch.setattr(search, "STEP", 1)
    syntax = st.sampled_from(['"', "*", "AND", "NOT", "NEAR(", "^", ":", "-", "\0", "_", "§", "kira", " ", "\ud800"])

    @given(st.lists(syntax | st.text(max_size=3), max_size=5).map("".join))
    def finds_what_reading_would(query):
        found = saga.views.journal(search=query)
        with monkeypatch.context() as patch:
            patch.setattr(search.search, "last_indexed", lambda *_arguments: 0)
            patch.setattr(search, "STEP", 999)
            assert found == saga.views.journal(search=query)

    finds_what_reading_would()


def test_the_index_is_in_no_history_and_is_made_again(saga, monkeypatch):
    monkeypatch.setattr(search, "STEP", 1)
    before, last = everything(saga.path), saga.views.journal(limit=1)[0].id
    assert saga.views.search_backlog() == 1
    found = saga.views.journal(search="pistol")
    assert (indexed(saga.path), saga.views.search_backlog(), everything(saga.path)) == (last, 0, before)
    sql(saga.path, "DROP TABLE search_progress")
    assert saga.views.journal(search="pistol") == found
    monkeypatch.setattr(search, "_release", lambda: "99")
    assert saga.views.search_backlog() == 1
    assert saga.views.journal(search="pistol") == found
    assert saga.check() == []


def test_play_keeps_the_index_near_and_a_search_can_be_given_up(silicium, monkeypatch):
    monkeypatch.setattr(search, "STEP", 10)
    for number in range(24):
        silicium.perform(do.WriteNote(f"rumour {number}"))
    assert indexed(silicium.path) == 10
    assert silicium.views.entries(Filter(search="rumour"), wanted=lambda: False) == []
    assert indexed(silicium.path) == 10


def test_filters_combine(views):
    def found(**only):
        return [(entry.event.kind, entry.event.name) for entry in views.entries(Filter(**only))]

    assert found(kind="hits") == [("hit", "Kira"), ("hit", "Ganger")]
    assert found(kind="hits", location="tête") == found(kind="hits", session=2) == [("hit", "Ganger")]
    assert found(kind="hits", type="piercing", character=1, search="pistol") == [("hit", "Kira")]
    assert found(type="acid") == found(session=7) == found(kind="hits", downtime=True) == []
    assert found(kind="sequelae", session=1, downtime=True) == [("sequela", "Kira")]
    assert found(kind="sequelae", session=1, downtime=False) == []
    assert found(kind="fates", session=0) == [("added", name) for name in ("Kira", "Noor", "Ganger")]
    grouped = sorted(entry.id for group in GROUPS for entry in views.entries(Filter(kind=group)))
    assert grouped == [entry.id for entry in views.journal()]


def test_log_takes_the_filters(saga):
    def log(*words):
        return [entry["name"] for entry in sequelae.run(saga.path, "log", *words)]

    assert log("--kind", "hits", "--location", "head", "--type", "piercing") == ["Ganger"]
    assert log("--kind", "sequelae", "--session", 1) == []
    assert log("--kind", "sequelae", "--session", 1, "--downtime") == ["Kira"]
    assert log("--after", 2, "--limit", 2) == log("--before", 5, "--limit", 2) == ["Noor", "Ganger"]
    with pytest.raises(Refused, match="no game session 3"):
        log("--session", 3)
    with pytest.raises(Refused, match="Kind takes one of"):
        log("--kind", "gossip")


def test_check_names_an_event_that_cannot_be_worded_and_the_journal_goes_on(silicium):
    add(silicium)
    shoot(silicium, 1)
    sql(silicium.path, "UPDATE events SET data = '{}' WHERE kind = 'hit'")
    (fault,) = silicium.check()
    assert fault.startswith("event 3 (hit) cannot be put into words")
    assert [entry.text for entry in silicium.views.journal(search="kira")] == ["Kira joins the party"]
    assert "cannot be read" in silicium.views.journal()[-1].text
