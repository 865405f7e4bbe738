from sequelae.i18n import N_
from sequelae.tui.page import Page


class ArmourPage(Page):
    name_id, key, title = "armour", "a", N_("Armour")
    about = ""

    def show(self) -> None:
        pass
