from rich.console import Console

from sequelae.tui.widgets import ink


def test_the_spaces_that_never_break_still_count_in_a_lines_width(monkeypatch):
    monkeypatch.setattr(ink, "running_app", lambda: type("App", (), {"console": Console()}))
    drawn = ink.wrapped("Avec : Loup 1, Loup 2, Loup 3, Loup 4.", 20)
    assert [line.plain.rstrip() for line in drawn] == ["Avec : Loup 1,", "Loup 2, Loup 3,", "Loup 4."]
