"""Remedies, neglect, bills and notes that fall due, in both games and in a game file."""

import pytest

import sequelae
from sequelae.cli import demos

DAY = 86_400
GAMES = {
    "silicium": {
        "rules": "silicium",
        "sheet": ["endurance=3", "points=10", "medicine=60"],
        "wound": ["--type", "piercing", "--gravity", 3],
        "level": "normal",
        "success": 1,
        "failure": 99,
        "botch": 100,
    },
    "fer-et-verbe": {
        "rules": "fer-et-verbe",
        "sheet": ["re=9", "surgery=6"],
        "wound": ["--type", "piercing", "--grade", "serious"],
        "level": "rest",
        "success": 2,
        "failure": 9,
        "botch": 10,
    },
    "game file": {
        "rules": demos.FOLDER / "salt-and-iron.toml",
        "sheet": [],
        "wound": ["--type", "ball", "--grade", "maiming"],
        "level": "watch",
        "success": 12,
        "failure": 3,
        "botch": 2,
    },
}


class Ward:
    """A campaign in which Ada has a stable wound with an abscess, and Doc can treat it."""

    def __init__(self, path, game):
        self.path = path
        self.game = game
        self.run("new", "--rules", game["rules"], "--seed", 1)
        for name in ("Ada", "Doc", "Patron"):
            self.run("add", name, *game["sheet"], "money=100")
        self.run("wound", "Ada", "--location", "trunk", "--stable", *game["wound"])
        self.run("complication", "set", "Ada", 1, "abscess")

    def run(self, *words):
        return sequelae.run(self.path, *words)

    def wound(self):
        return self.run("show", "Ada")["wounds"][0]

    def money(self, name):
        return self.run("show", name)["money"]

    def treat(self, result):
        return self.run("treat", "Ada", "--by", "Doc", "--roll", f"remedy={self.game[result]}")

    def hire(self, *options):
        self.run("care", "Ada", self.game["level"], "--by", "Doc", *options)

    def wait(self, duration, *results):
        """Wait with these results for the remedies, and return the entries."""
        rolls = [f"--roll=remedy={self.game[result]}" for result in results]
        return self.run("advance", duration, "--through", *rolls)["entries"]


def of_kind(entries, kind):
    return [entry for entry in entries if entry["kind"] == kind]


@pytest.fixture(params=GAMES)
def ward(request, tmp_path):
    return Ward(tmp_path / "ward.sequelae", GAMES[request.param])


def test_a_botched_operation_turns_grave_and_can_still_be_treated(ward):
    before = ward.wound()
    ward.treat("botch")
    after = ward.wound()
    assert after["complication_grave"]
    assert after["risk"] == before["risk"] + 20
    assert after["next_check_in"] == before["next_check_in"] * 3 // 2
    with pytest.raises(sequelae.Refused, match="treated recently"):
        ward.treat("success")
    ward.wait("2d")
    ward.treat("success")
    assert ward.wound()["complication"] is None
    assert ward.wound()["next_check_in"] == (after["next_check_in"] - 2 * DAY) // 3


def test_botched_medicine_changes_nothing(ward):
    ward.run("complication", "set", "Ada", 1, "blood-poisoning")
    before = ward.wound()
    ward.treat("botch")
    assert ward.wound()["next_check_in"] == before["next_check_in"]
    assert not ward.wound()["complication_grave"]


def test_neglect_is_not_counted_under_a_doctor_or_out_of_play(ward):
    ward.run("rules", "set", "afflictions.grave_after_days=3")
    default_level = ward.run("show", "Ada")["care"]["level"]
    ward.wait("1d")
    ward.hire()
    ward.wait("3d")
    ward.run("care", "Ada", default_level)
    ward.wait("1d")
    ward.run("retire", "Ada")
    ward.wait("10d")
    ward.run("back", "Ada")
    ward.wait(f"{DAY - 1}s")
    assert not ward.wound()["complication_grave"]
    ward.wait("1s")
    assert ward.wound()["complication_grave"]


def test_a_doctor_tries_every_two_days_and_uses_supplies_while_they_last(ward):
    ward.run("item", "add", "Ada", "Salve")
    ward.run("item", "add", "Doc", "Salve")
    ward.hire("--treat", "--using", "salve")
    tries = of_kind(ward.wait("5d", "failure", "failure", "success"), "remedy")
    assert [entry["data"]["supply"] for entry in tries] == ["Salve", "Salve", ""]
    assert [entry["clock"] for entry in tries] == [1, 2 * DAY + 1, 4 * DAY + 1]
    assert ward.wound()["complication"] is None


def test_an_unconscious_doctor_tries_nothing_until_the_midnight_after_waking(ward):
    ward.hire("--treat")
    ward.run("correct", "Doc", "status=unconscious", "--reason", "Drugged")
    assert [entry["clock"] for entry in of_kind(ward.wait("30h", "success"), "remedy")] == [DAY]


@pytest.mark.parametrize("leaving", [["retire", "Patron"], ["correct", "Patron", "status=dead", "--reason", "Shot"]])
def test_the_patient_pays_once_the_payer_is_gone(ward, leaving):
    ward.hire("--cost", 60, "--paid-by", "Patron")
    ward.wait("1d")
    ward.run(*leaving)
    ward.wait("2d")
    assert ward.money("Patron") == 40
    assert ward.money("Ada") == -20


def test_a_note_stops_a_wait_once_unless_it_goes_through(ward):
    ward.run("note", "Rent", "--due", "1d")
    ward.run("note", "Debt", "--due", "2d")
    assert ward.run("downtime", "--for", "3d")["clock"] == DAY
    outcome = ward.run("advance", "2d", "--through")
    assert outcome["clock"] == 3 * DAY
    assert [entry["data"]["text"] for entry in of_kind(outcome["entries"], "note-due")] == ["Debt"]


def test_undo_takes_back_remedies_bills_and_due_notes(ward):
    ward.run("item", "add", "Ada", "Salve")
    ward.hire("--treat", "--using", "salve", "--cost", 10)
    ward.run("note", "Rent", "--due", "1d")
    before = ward.run("show")
    ward.wait("2d", "success")
    ward.run("undo")
    assert ward.run("show") == before
    assert ward.run("advance", "2d")["clock"] == DAY
    assert ward.run("check")["ok"]


def test_striking_out_a_remedy_keeps_the_later_bills(ward):
    ward.run("session", "start")
    remedy = ward.treat("success")["action"]
    ward.hire("--cost", 10)
    ward.wait("2d")
    ward.run("void", remedy, "--reason", "A slip")
    assert ward.wound()["complication"] == "abscess"
    assert ward.money("Ada") == 80
    assert ward.run("check")["ok"]


def test_timers_travel_to_a_campaign_with_another_clock(ward, tmp_path):
    there = tmp_path / "there.sequelae"
    sequelae.run(there, "new", "--rules", ward.game["rules"])
    sequelae.run(there, "advance", "50d")
    ward.treat("botch")
    ward.run("condition", "add", "Ada", "Fever", "--onset", "3d", "--secret")
    ward.wait("1d")
    ward.run("send", "Ada", "--to", there)
    arrived = sequelae.run(there, "show", "Ada")
    assert arrived["wounds"][0]["complication_grave"]
    (fever,) = arrived["conditions"]
    assert (fever["starts_in"], fever["since"], fever["secret"]) == (2 * DAY, 49 * DAY, True)
    with pytest.raises(sequelae.Refused, match="again in 1 d"):
        sequelae.run(there, "treat", "Ada", "--skill", 5)


def test_copies_and_templates_have_no_bill_and_no_incubation(ward):
    ward.hire("--cost", 10)
    ward.run("condition", "add", "Ada", "Fever", "--onset", "1d")
    ward.run("bestiary", "save", "Ada", "--as", "Model")
    copy = ward.run("copy", "Ada")["entries"][0]["name"]
    ward.wait("2d")
    for name in (copy, "Model"):
        assert ward.money(name) == 100
        assert ward.run("show", name)["conditions"] == []
