"""The yardstick: a Textual app with a table and a footer, and nothing else."""

from textual.app import App
from textual.widgets import DataTable, Footer


class BareApp(App):
    def compose(self):
        table = DataTable(cursor_type="row")
        table.add_columns("Name", "Points", "State", "Next check")
        for number in range(18):
            table.add_row(f"Row {number}", "7/7", "conscious", "in 5 h")
        yield table
        yield Footer()


if __name__ == "__main__":
    BareApp().run()
