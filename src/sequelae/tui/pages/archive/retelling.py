"""The form in which the GM rewrites the telling of a fight."""

from sequelae.campaign.actions import TELLING, RetellFight
from sequelae.campaign.chronicle import Chronicle
from sequelae.i18n import _
from sequelae.tui.controller import Controller, QuickForm
from sequelae.tui.widgets.controls import control

_TELLING_LINES = 10
"""The height of the text box, which shows the whole telling of an ordinary fight."""


async def retell_fight(controller: Controller, session: int, fight: int) -> None:
    """Let the GM rewrite a fight of that game session, or of the downtime after it.

    Everyone reads the result, so the form starts from the players' telling, which holds no secret.
    """
    chapters = Chronicle(controller.views.for_players()).with_downtime(session)
    passages = (passage for chapter in chapters for passage in chapter.passages)
    shown = " ".join(passage.text for passage in passages if passage.fight == fight)
    saved = controller.views.fight_tellings().get(fight, "")
    box = control(TELLING, shown)
    box.styles.height = _TELLING_LINES
    await QuickForm(
        controller,
        _("Retell the fight"),
        [box],
        lambda form: RetellFight(str(form.edits().get(TELLING.key, saved) or ""), fight),
        hint=_("Everyone reads this. Empty it to restore the automatic telling."),
    ).ask()
