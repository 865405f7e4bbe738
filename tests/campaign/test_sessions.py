"""Game sessions, fights, house rules and the journal."""

from sequelae import i18n
from sequelae.campaign import actions as do
from sequelae.campaign.campaign import Campaign
from tests.store.support import add, refused, shoot
from tests.support import facts


def test_play_between_two_sessions_is_downtime(silicium):
    assert "No game session" in str(refused(silicium, do.EndSession()))
    silicium.perform(do.StartSession("Docks", "2031-03-04"))
    assert "1 is still going on" in str(refused(silicium, do.StartSession()))
    for action in (do.Advance("1h"), do.EndSession("Rain"), do.Advance("1h"), do.StartSession()):
        silicium.perform(action)
    assert [(entry.session, entry.downtime) for entry in silicium.views.journal()] == [
        (0, True),
        *[(1, False)] * 3,
        (1, True),
        (2, False),
    ]
    first, second = silicium.views.sessions()
    assert (first.title, first.date, first.notes, first.ended_at) == ("Docks", "2031-03-04", "Rain", 3600)
    assert (second.started_at, second.ended_at) == (7200, None)


def test_an_earlier_session_can_be_edited_and_an_empty_date_keeps_its_day(silicium):
    for action in (do.StartSession(date="2031-03-04"), do.EndSession(), do.StartSession()):
        silicium.perform(action)
    silicium.perform(do.EditSession(1, {"title": "Docks", "date": ""}))
    first = silicium.views.sessions()[0]
    assert (first.title, first.date, silicium.views.table().session.number) == ("Docks", "2031-03-04", 2)
    assert "YYYY-MM-DD" in str(refused(silicium, do.EditSession(1, {"date": "2031-02-30"})))
    assert "no game session 3" in str(refused(silicium, do.EditSession(3, {"title": "Later"})))


def test_a_fight_counts_rounds_and_retires_fallen_npcs(silicium):
    add(silicium, i=30)
    add(silicium, "Ganger", npc=True, i=50)
    add(silicium, "Boss", npc=True, i=30)
    assert "No fight" in str(refused(silicium, do.EndFight()))
    for action in (do.StartFight(), do.Advance("1s"), do.NextRound(), do.SetPresence("Ganger", "out")):
        table = silicium.perform(action).table
    assert (table.round, table.clock, [c.name for c in table.acting_order]) == (2, 3, ["Ganger", "Kira", "Boss"])
    assert "already going on" in str(refused(silicium, do.StartFight()))
    outcome = silicium.perform(do.EndFight())
    assert [entry.text for entry in outcome.entries] == ["The fight ends after 2 rounds", "Ganger leaves the scene"]
    assert (outcome.table.round, len(outcome.table.characters)) == (None, 2)


def test_next_goes_to_whatever_is_due(silicium):
    add(silicium)
    assert "Nothing is due" in str(refused(silicium, do.AdvanceToNext()))
    shoot(silicium, 2)
    outcome = silicium.perform(do.AdvanceToNext())
    assert (outcome.clock, outcome.table.characters[0].points) == (86_400, 5)


def test_a_house_rule_holds_for_every_terminal_until_it_is_taken_back(silicium):
    def seen(campaign):
        rule = next(rule for rule in campaign.views.rules() if rule.key == "gravity.2.penalty")
        return rule.value, rule.origin, campaign.views.character("Kira").penalty

    add(silicium)
    shoot(silicium, 8)
    with Campaign.open(silicium.path) as other:
        silicium.perform(do.ChangeRules({"gravity.2.penalty": -12}))
        assert seen(other) == (-12, "table", -12)
        silicium.perform(do.ChangeRules({"gravity.2.penalty": None}))
        assert seen(other) == (-10, "printed", -10)


def test_a_bad_house_rule_is_refused_by_its_key(silicium):
    weapon = f"catalogue.weapons.{next(iter(silicium.game.tables.catalogue.weapons))}.options"
    for values, message in [
        ({"hit.bursts": 1}, "hit.bursts: there is no such key"),
        ({"gravity.1.death": 101}, "gravity.1.death: it must be at most 100"),
        ({"hit": 3}, "hit: it must be a table"),
        ({"locations.head": [1, 5]}, "a roll of 6"),
        ({"hit.burst": 2}, "changes nothing"),
        ({f"{weapon}.with": "spoon"}, "Attack takes one of"),
        ({f"{weapon}.with": "arme à feu"}, "with: it has the wrong form"),
    ]:
        assert message in str(refused(silicium, do.ChangeRules(values)))


def test_the_journal_is_searched_in_both_languages_and_read_in_pages(silicium):
    def found(**query):
        return [entry.text for entry in silicium.views.journal(**query)]

    add(silicium, "Cœur")
    shoot(silicium, 1, "coeur", "head")
    silicium.perform(do.Batch([do.WriteNote(f"line {number}") for number in range(250)]))
    assert found(search="TETE coeur") == found(character=1, limit=1) == ["Cœur takes a hit in the head (piercing)"]
    assert found(search="%") == found(limit=0) == found(limit=-1) == found(character=10**30) == []
    newest = silicium.views.journal(limit=2, before=10**30)
    assert found(limit=2, before=newest[0].id) == ["Note: line 246", "Note: line 247"]
    assert len(found()) == 253
    with i18n.speaking("fr"):
        assert found(search="head") == ["Cœur reçoit un coup à la tête (perforant)"]


def test_a_wounds_history_starts_at_its_blow_and_skips_what_was_undone(silicium):
    kira = add(silicium)
    shoot(silicium, 8, location="head")
    silicium.undo()
    shoot(silicium, 2)
    shoot(silicium, 5)
    shoot(silicium, 3)
    silicium.perform(do.SetComplication("Kira", 1, text="Fever"))
    story = silicium.views.wound_history(kira, 1)
    assert [entry.event.kind for entry in story] == ["hit", "critical", "complication"]
    assert facts(story[0].event)["loss"] == 5


def test_nobody_comes_back_with_more_points_than_new_rules_allow(fer):
    fer.perform(do.AddCharacter("Aude"))
    fer.perform(do.SetPresence("Aude", "retired"))
    fer.perform(do.ChangeRules({"sheet.points": [10] * 15}))
    (aude,) = fer.perform(do.SetPresence("Aude", "in-play")).table.characters
    assert (aude.points, aude.max_points) == (10, 10)
