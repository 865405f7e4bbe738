from sequelae.i18n import N_
from sequelae.tui.page import Page


class JournalPage(Page):
    name_id, key, title = "journal", "j", N_("Journal")
    about = ""

    def show(self) -> None:
        pass
