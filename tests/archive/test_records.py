"""The memorial and the records name people as they are now called, and call a stump a stump."""

from sequelae import i18n, run
from sequelae.campaign import actions as do
from sequelae.campaign.chronicle import Chronicle
from sequelae.rules.questions import Answers
from tests.store.support import add


def records_of(campaign):
    return {record.title: record.text for record in Chronicle(campaign.views).records()}


def test_someone_renamed_after_death_has_the_new_name_on_the_memorial(saga):
    saga.perform(do.EditCharacter("Ganger", {"name": "Razor"}))
    (epitaph,) = Chronicle(saga.views).memorial()
    assert epitaph.actor.name == "Razor"
    assert "Formerly known as Ganger." in epitaph.text


def test_the_memorial_gives_a_name_that_was_dropped_before_death(saga):
    saga.perform(do.EditCharacter("Kira", {"name": "Wren"}))
    run(saga.path, "correct", "Wren", "status=dead", "cause=Executed")
    assert Chronicle(saga.views).memorial()[0].text == "Wren dies: Executed. Formerly known as Kira."


def test_the_records_use_present_names(saga):
    saga.perform(do.EditCharacter("Kira", {"name": "Wren"}))
    saga.perform(do.EditCharacter("Noor", {"name": "Doc"}))
    records = records_of(saga)
    assert records["Who saved whom"] == "Doc comes to the aid of Wren."
    assert records["The closest call"].startswith("Wren survives")
    assert records["The closest call"].endswith("with help from Doc.")


def test_the_longest_convalescence_can_follow_an_amputation(fer):
    fer.perform(do.AddCharacter("Konrad", {}))
    fer.perform(do.Amputate("Konrad", "left-leg"))
    fer.perform(do.Advance("1h", risks=None))
    fer.perform(do.CorrectWound("Konrad", 1, {"state": "healed"}, "Rested"))
    assert records_of(fer)["The longest convalescence"].endswith("to recover from the amputation of the left leg.")
    i18n.set_language("fr")
    assert "à se remettre de l'amputation de la jambe gauche." in str(list(records_of(fer).values()))


def test_nobody_recovers_from_a_wound_that_was_lost_with_its_limb(silicium):
    add(silicium)
    silicium.perform(do.EnterWound("Kira", "left-leg", "slashing", {"gravity": 4}, state="stable"))
    silicium.perform(do.Advance("1h", risks=None))
    silicium.perform(do.Amputate("Kira", "left-leg", None, {"gravity": 3, "skill": 80}), Answers({"surgery": [33]}))
    assert "The longest convalescence" not in records_of(silicium)


def test_a_wound_that_healed_just_before_an_amputation_was_not_lost_with_the_limb(silicium):
    kira = add(silicium)
    silicium.perform(do.EnterWound("Kira", "left-leg", "slashing", {"gravity": 4}, state="stable"))
    silicium.perform(do.CorrectWound("Kira", 1, {"state": "healed"}, "Rested"))
    silicium.perform(do.Amputate("Kira", "left-leg", None, {"gravity": 3, "skill": 80}), Answers({"surgery": [33]}))
    assert [wound.lost_with_limb for wound in silicium.views.character(kira).wounds] == [False, False]


def test_of_two_wounds_only_the_open_one_is_lost_with_the_limb(silicium):
    kira = add(silicium)
    for _wound in range(2):
        silicium.perform(do.EnterWound("Kira", "left-leg", "slashing", {"gravity": 4}, state="stable"))
    silicium.perform(do.CorrectWound("Kira", 1, {"state": "healed"}, "Rested"))
    silicium.perform(do.Amputate("Kira", "left-leg", None, {"gravity": 3, "skill": 80}), Answers({"surgery": [33]}))
    assert [wound.lost_with_limb for wound in silicium.views.character(kira).wounds] == [False, True, False]


def test_those_who_tie_share_a_record(fer):
    for name in ("Konrad", "Orso"):
        fer.perform(do.AddCharacter(name, {}))
        fer.perform(do.Amputate(name, "left-leg"))
    fer.perform(do.Advance("1h", risks=None))
    for name in ("Konrad", "Orso"):
        fer.perform(do.CorrectWound(name, 1, {"state": "healed"}, "Rested"))
    holders = [(record.title, record.text.split()[0]) for record in Chronicle(fer.views).records()]
    titles = ("The longest convalescence", "The most scarred")
    assert holders == [(title, name) for title in titles for name in ("Konrad", "Orso")]
