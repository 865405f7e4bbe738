"""What each patient's card says."""

from sequelae.campaign import CharacterView, Convalescence, DangerView
from sequelae.i18n import _
from sequelae.text import capitalised
from sequelae.tui.commands import for_gm
from sequelae.tui.danger import danger_text
from sequelae.tui.pages.healing.cases import Case, cells, is_ailing
from sequelae.tui.pages.healing.ward import Card
from sequelae.tui.widgets.styled_text import TextPart, text
from sequelae.tui.widgets.theme import StyleName


def has_card(character: CharacterView) -> bool:
    """Foes, and those who need nothing, get a line."""
    return is_ailing(character) and character.side != "foe"


def _title(character: CharacterView) -> TextPart:
    if character.status == "unconscious":  # In few words, to leave the penalty its room.
        words = [f"{character.points}/{character.max_points}", _("KO")]
    else:
        words = [_("{points}/{maximum} points").format(points=character.points, maximum=character.max_points)]
    words += [_("penalty {penalty}").format(penalty=f"{character.penalty:+}")] * bool(character.penalty)
    return text((character.name, "strong"), (f"  {', '.join(words)}", "dim"))


def card(cases: list[Case], danger: DangerView | None, ahead: Convalescence | None, key: str) -> Card:
    """The card of one character's cases. `key` does what `ahead` advises."""
    character = cases[0].character
    rows = {case.key: cells(case) for case in cases}
    if not has_card(character):
        if not character.active:
            about = {k: (f"{character.state}, " if k[1] != "nothing" else "") for k in rows}
            rows = {k: [(about[k] + text(row[0]).plain, "dim")] for k, row in rows.items()}
        return Card(text((character.name, "dim" if character.npc or not character.active else "strong")), rows)
    notes: list[TextPart] = [danger_text(danger)] if danger else []
    style_name: StyleName = "grave" if danger and danger.tone == "grave" else "dim"
    if ahead is None:
        return Card(text(_title(character)), rows, True, style_name, notes)
    urgent = danger is not None and danger.can_be_helped
    if not urgent:
        notes.append((capitalised(character.care_text), "dim"))
        notes += [(f"! {character.care_warning}", "grave")] if character.care_warning else []
        notes += [(ahead.fit_text, "bad")] if ahead.fit_at is None and ahead.tone != "grave" else []
        notes += [(ahead.risk_text, ahead.tone)] if ahead.kills >= 0.01 else []
        style_name = "grave" if ahead.tone == "grave" else style_name
    return Card(
        text(_title(character)),
        rows,
        True,
        style_name,
        notes,
        progress=None if ahead.fit_at is None else (ahead.progress, ahead.fit_text),
        advice=text((f"{key} " if key else "", "accent"), ahead.advice) if for_gm(ahead.advice) else "",
    )
