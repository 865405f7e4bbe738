from sequelae.i18n import N_
from sequelae.tui.page import Page


class HealingPage(Page):
    name_id, key, title = "healing", "c", N_("Healing")
    about = ""

    def show(self) -> None:
        pass
