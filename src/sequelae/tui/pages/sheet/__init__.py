from sequelae.i18n import N_
from sequelae.tui.page import Page


class SheetPage(Page):
    name_id, key, title = "sheet", "s", N_("Sheet")
    about = ""

    def show(self) -> None:
        pass
