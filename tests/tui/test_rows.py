"""The list that every page and picker uses."""

from sequelae.tui.settings import Settings
from sequelae.tui.widgets.base_app import BaseApp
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


async def test_the_cursor_stays_in_sight_and_on_its_row_and_tells_of_the_users_moves():
    async with playing(None, app=(app := Listing())) as gm:
        assert "▸ row 20" in await gm.text()
        for key, row in (("end", 29), ("down", 29), ("pageup", 20), ("home", 0), ("up", 0), ("pagedown", 9)):
            await gm.press(key)
            assert f"▸ row {row} " in await gm.text()
        for y in (3, 3, 0):
            await gm.pilot.click(app.rows, offset=(4, y))
        assert app.heard == [29, 20, 0, 9, 11, "selected"]

        app.rows.show({number: [f"row {number}"] for number in (11, 3, 4)})
        assert (await gm.text()).split()[:4] == ["Name", "▸", "row", "11"]
        app.rows.show({})
        assert (app.rows.current, len(app.heard)) == (None, 6)
