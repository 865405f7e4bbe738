"""The list that every page and picker uses."""

from rich.text import Text

from sequelae.tui.settings import Settings
from sequelae.tui.widgets.base_app import BaseApp
from sequelae.tui.widgets.row_list import RowList
from sequelae.tui.widgets.rows import Column, Rows
from tests.tui.driver import playing


class Listing(BaseApp):
    """Thirty rows under a header, nine of them in sight."""

    def __init__(self):
        super().__init__(Settings(), "gm")
        self.heard = []

    def compose(self):
        self.rows = Rows(Column("Name"))
        self.rows.styles.height = 10
        self.rows.show({number: [f"row {number}"] for number in range(30)}, cursor=20)
        yield self.rows

    def on_rows_highlighted(self):
        self.heard.append(self.rows.current)

    def on_rows_selected(self):
        self.heard.append("selected")

    def on_rows_menu_wanted(self):
        self.heard.append("menu")


async def test_the_cursor_stays_in_sight_and_on_its_row_and_tells_of_the_users_moves():
    async with playing(None, app=(app := Listing())) as gm:
        assert "▸ row 20" in await gm.text()
        for key, row in (("end", 29), ("down", 29), ("pageup", 20), ("home", 0), ("up", 0), ("pagedown", 9)):
            await gm.press(key)
            assert f"▸ row {row} " in await gm.text()
        for y in (3, 3, 0):
            await gm.pilot.click(app.rows, offset=(4, y))
        assert app.heard == [29, 20, 0, 9, 11, "menu"]

        app.rows.show({number: [f"row {number}"] for number in (11, 3, 4)})
        assert (await gm.text()).split()[:4] == ["Name", "▸", "row", "11"]
        app.rows.show({})
        assert (app.rows.current, len(app.heard)) == (None, 6)


class TallRows(RowList):
    """A thousand rows of three lines, each followed by a line that belongs to no row."""

    def __init__(self):
        super().__init__()
        self.styles.height = 10
        self.drawn = set()
        self.set_spans([range(4 * row, 4 * row + 3) for row in range(1000)], 4000)

    @property
    def current(self):
        return self.cursor_row

    def draw_line(self, line):
        self.drawn.add(line)
        return Text(f"line {line}"), None


class TallListing(Listing):
    def compose(self):
        self.rows = TallRows()
        yield self.rows


async def test_a_tall_row_comes_into_sight_whole_and_only_lines_in_sight_are_drawn():
    async with playing(None, app=(app := TallListing())) as gm:
        for key, row, top in (("down", 1, 0), ("down", 2, 1), ("pagedown", 4, 11), ("end", 999, 3989), ("home", 0, 0)):
            await gm.press(key)
            assert (app.rows.cursor_row, (await gm.text()).split()[:2]) == (row, ["line", str(top)])
        assert app.rows.drawn <= {*range(21), *range(3989, 3999)}


async def test_any_line_of_a_row_takes_a_click_and_a_line_between_rows_takes_none():
    async with playing(None, app=(app := TallListing())) as gm:
        for y in (3, 6, 4, 7):
            await gm.pilot.click(app.rows, offset=(2, y))
        assert app.heard == [1, "menu"]
