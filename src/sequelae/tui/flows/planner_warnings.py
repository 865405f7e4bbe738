"""The lines with which the downtime planner warns of dangers, debts, players' requests and notes that fall due."""

from collections.abc import Iterator, Mapping

from sequelae.campaign import (
    Bill,
    CareDraft,
    CharacterView,
    Convalescence,
    Dangers,
)
from sequelae.i18n import _, labelled, ngettext
from sequelae.rules.game import Game
from sequelae.rules.wording.descriptions import money_text
from sequelae.rules.wording.phrases import joined
from sequelae.rules.world import KeptNote
from sequelae.text import shortened
from sequelae.tui.danger import danger_text
from sequelae.tui.widgets.dates import format_day
from sequelae.tui.widgets.styled_text import TextPart, text
from sequelae.tui.widgets.theme import StyleName

_MOST_NOTES = 2


def _warning(sign: str, about: str, words: str, style_name: StyleName) -> TextPart:
    return f"{sign} " + labelled(about, words), style_name


def health_warnings(
    party: list[CharacterView], found_dangers: Dangers, ahead: Mapping[int, Convalescence]
) -> list[TextPart]:
    """Return the warnings about these characters, in the given order (player characters come first).

    A foe, such as a prisoner, is mentioned only if something could kill them.
    """
    found: list[TextPart] = []
    for character in party:
        name = character.name
        forecast = ahead.get(character.id)
        is_foe = character.side == "foe"
        found += [_warning("▲", name, harm.text, "grave") for harm in character.ongoing if harm.is_exposure]
        if (danger := found_dangers.get(character.id)) and danger.untreated.death != 0:
            found.append(text((f"▲ {name} · ", danger.tone), danger_text(danger)))
        if character.care_warning and not is_foe:
            found.append(_warning("!", name, character.care_warning, "grave"))
        if forecast and forecast.likely_kills:
            found.append((f"▲ {forecast.risk_text}", "grave"))
        elif forecast and forecast.tone == "grave":
            found.append(_warning("▲", name, forecast.risk_text, "grave"))
        elif forecast and forecast.fit_at is None and not danger and not is_foe:
            found.append(_warning("!", name, forecast.fit_text, "bad"))
    return found


def debt_warnings(game: Game, bills: list[Bill]) -> Iterator[TextPart]:
    """Yield a warning for each payer who has less money than all their likely bills."""
    for payer in {bill.payer.id: bill.payer for bill in bills}.values():
        total = sum(bill.amount for bill in bills if bill.payer.id == payer.id)
        if total > payer.money:
            words = _("likely to pay {bill} in all, and to owe {debt}").format(
                bill=money_text(game, total), debt=money_text(game, total - payer.money)
            )
            yield _warning("!", payer.name, words, "bad")


def request_lines(care: CareDraft) -> Iterator[TextPart]:
    """Yield the players' requests that the downtime carries out, then those that it cannot."""
    if care.granted:
        summaries = joined(*(request.summary for request in care.granted))
        yield labelled(_("Requests carried out"), summaries), "good"
    for left in care.left:
        yield f"! {left.text}", "bad"


def note_lines(due: list[KeptNote]) -> Iterator[TextPart]:
    """Yield the first notes that fall due. Time stops at each of them."""
    for note in due[:_MOST_NOTES]:
        words = _("Stops on {day} for a note").format(day=format_day(note.due_at or 0))
        yield labelled(words, shortened(note.title or " ".join(note.text.split()))), "accent"
    if more := len(due[_MOST_NOTES:]):
        yield ngettext("and {count} more note", "and {count} more notes", more).format(count=more), "dim"
