from sequelae.i18n import N_
from sequelae.tui.page import Page


class RulesPage(Page):
    name_id, key, title = "rules", "H", N_("Rules")
    about = ""

    def show(self) -> None:
        pass
