"""Notes that are kept, waits that run to a date, and the agenda."""

import pytest

import sequelae
from sequelae.campaign import actions, agenda
from sequelae.campaign.actions.edits import Conflict
from sequelae.errors import Refused
from sequelae.rules.clock import DAY, HOUR
from tests.support import play


def run(campaign, *words):
    return sequelae.run(campaign.path, *words)


def told_to_players(campaign):
    views = campaign.views.for_players()
    journal = [entry.text for entry in views.journal()]
    return str([journal, views.notes(), agenda(views), run(campaign, "report", "--session", "1")])


def test_a_wait_to_a_date_stops_for_a_note_and_survives_a_striking_out(silicium):
    mistake = play(silicium, actions.WriteNote("A mistake")).action_id
    run(silicium, "note", "Pay Vasko. " * 500, "--title", "Debt", "--due", "day 15")
    stopped = play(silicium, actions.Advance(to="day 20, 14:00"))
    assert silicium.views.table().clock == 14 * DAY
    assert stopped.entries[-1].text.startswith("Now due: Debt · Pay Vasko.")
    assert len(stopped.entries[-1].text) < 130
    run(silicium, "advance", "--to", "14h30")
    run(silicium, "notes", "edit", "debt", "--due", "jour 30")
    run(silicium, "void", str(mistake))
    assert silicium.views.table().clock == 14 * DAY + 14.5 * HOUR
    assert [(note["due_at"], note["has_fallen_due"]) for note in run(silicium, "notes")] == [(29 * DAY, False)]
    assert silicium.check() == []


def test_players_read_a_note_only_as_it_now_stands(silicium):
    play(silicium, actions.StartSession())
    play(silicium, actions.WriteNote("Zanzibar", title="Docks", due="1h"))
    play(silicium, actions.Advance("2h"))
    run(silicium, "notes", "edit", "1", "--text", "Timbuktu")
    assert "Zanzibar" not in told_to_players(silicium)
    assert "Timbuktu" in str(run(silicium, "report", "--session", "1"))
    assert silicium.views.for_players().journal(search="timbuktu")
    run(silicium, "notes", "edit", "1", "--secret")
    assert "Timbuktu" not in told_to_players(silicium)
    assert "Docks" not in told_to_players(silicium)
    silicium.undo()
    run(silicium, "notes", "remove", "Docks")
    assert "Timbuktu" not in told_to_players(silicium)
    assert silicium.views.journal(search="zanzibar")


def test_a_secret_note_joins_the_recap_once_it_is_made_public(silicium):
    play(silicium, actions.StartSession())
    play(silicium, actions.WriteNote("Zanzibar", secret=True, title="Plot"))
    run(silicium, "notes", "edit", "Plot", "--public", "--text", "Timbuktu")
    assert "Timbuktu" in str(run(silicium, "report", "--session", "1"))
    assert "Zanzibar" not in told_to_players(silicium)


def test_a_note_with_neither_title_nor_date_can_be_edited(silicium):
    play(silicium, actions.StartSession())
    run(silicium, "note", "Zanzibar")
    (note,) = run(silicium, "notes")
    run(silicium, "notes", "edit", str(note["id"]), "--text", "Timbuktu")
    assert "Timbuktu" in str(run(silicium, "report", "--session", "1"))
    assert "Zanzibar" not in told_to_players(silicium)


def test_an_edit_does_not_overwrite_someone_elses(silicium):
    play(silicium, actions.WriteNote("First", title="Plot"))
    play(silicium, actions.EditNote(1, {"text": "Second"}))
    for action in (
        actions.EditNote(1, {"text": "Third"}, expected={"text": "First"}),
        actions.RemoveNote(1, expected={"text": "First"}),
    ):
        with pytest.raises(Conflict):
            play(silicium, action)
    with pytest.raises(Refused, match="no note"):
        run(silicium, "notes", "show", "2")


def test_only_coming_notes_are_loaded_and_the_others_can_be_struck_out(silicium):
    written = play(silicium, actions.WriteNote("Fog", title="Docks")).action_id
    play(silicium, actions.WriteNote("Pay", due="3d"))
    with silicium.views.now() as context:
        assert [note.text for note in context.world.kept_notes] == ["Pay"]
    run(silicium, "void", str(written))
    assert [note.text for note in silicium.views.notes()] == ["Pay"]


def test_the_agenda_is_in_order_and_keeps_secrets(silicium):
    name = "Ada"
    run(silicium, "add", name, "endurance=3", "points=5")
    play(silicium, actions.WriteNote("Rent", due="3d"))
    play(silicium, actions.WriteNote("Ambush", secret=True, due="1d"))
    run(silicium, "condition", "add", name, "Plague", "--onset", "2d", "--secret")
    run(silicium, "condition", "add", name, "Hangover", "--for", "5h")
    coming = [(item["at"], item["text"]) for item in run(silicium, "agenda")]
    assert coming == [(5 * HOUR, "Ends: Hangover"), (DAY, "Ambush"), (2 * DAY, "Starts: Plague"), (3 * DAY, "Rent")]
    assert [item["text"] for item in run(silicium, "agenda", "--players")] == ["Ends: Hangover", "Rent"]


def test_the_agenda_gives_a_wounds_next_step_and_a_downtime_runs_to_a_date(silicium):
    run(silicium, "add", "Ada", "endurance=3", "points=5")
    run(silicium, "wound", "Ada", "--gravity", "1", "--location", "head", "--type", "slashing", "--stable")
    run(silicium, "care", "Ada", "normal", "--skill", "70")
    assert {item.kind for item in agenda(silicium.views.for_players())} == {"wound", "fit"}
    run(silicium, "downtime", "--to", "day 3, 8:00")
    assert silicium.views.table().clock == 2 * DAY + 8 * HOUR
