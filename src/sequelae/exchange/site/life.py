"""The story of each wound on a character's page, and the wound's position on the character's timeline."""

from collections.abc import Iterator
from math import ceil

from sequelae.campaign import CharacterView, Entry, Story, Views, WoundView, describe_sequela, listed, sentence
from sequelae.campaign.chronicle import (
    Chronicle,
    Lifeline,
    RecordsLooks,
    Thread,
    as_steps,
    look_at,
    with_repeats_counted,
)
from sequelae.exchange.recap.document import Item, item_of
from sequelae.i18n import _
from sequelae.rules.clock import format_day
from sequelae.rules.game import Game
from sequelae.rules.vocabulary import wound_number
from sequelae.rules.wording.phrases import joined
from sequelae.rules.wording.roles import with_article
from sequelae.rules.wording.weapons import with_weapon
from sequelae.text import capitalised, shortened
from sequelae.value import Value, replace

_MOST_TICKS = 12
_LONGEST_INTRODUCTION = 300
_LONGEST_CAPTION = 48
"""The most characters that a phone has room for, since text in SVG does not wrap."""


class Bar(Value):
    """A stretch of the lifeline. Its position is in percent, so the drawing fits any width without scaling its text."""

    left: float
    width: float


class Tale(Value, kw_only=True):
    """The story of one wound and of what it left, or of a sequela that came from no wound."""

    anchor: str
    title: str
    caption: str
    bars: list[tuple[str, Bar]]
    """The bars to draw on the lifeline, each with the state that it stands for."""
    brief: str
    text: str
    when: str
    session: int | None
    marks: list[Item]
    entries: list[Entry]


def _wound_for_later(game: Game, wound: WoundView, sheet: CharacterView) -> WoundView:
    """Return a wound without what no longer holds: the look that it had when fresh, and a penalty on the dead."""
    look = wound.type_label if wound.state == "stable" else wound.look
    penalty = 0 if sheet.status == "dead" else wound.penalty
    # Where wounds neither worsen nor heal with time, the warning is the wound's lasting effect, and not a forecast.
    warning = "" if game.wounds.has_course else wound.warning
    return replace(wound, next_in=None, warning=warning, look=look, penalty=penalty)


def without_countdowns(game: Game, sheet: CharacterView) -> CharacterView:
    """Return a sheet without its countdowns and forecasts, since a page is read long after it was written."""
    conditions = [
        replace(condition, ends_in=None, summary=condition.summary if condition.starts_in is None else "")
        for condition in sheet.conditions
    ]
    if sheet.status == "dead":
        attributes = [replace(stat, penalty=0) for stat in sheet.attributes]
        skills = [replace(stat, penalty=0) for stat in sheet.skills]
        sheet = replace(sheet, attributes=attributes, skills=skills)
    return replace(
        sheet,
        deadline=None,
        wakes_in=None,
        treatment_ends_in=None,
        conditions=conditions,
        wounds=[_wound_for_later(game, wound, sheet) for wound in sheet.wounds],
        ongoing=[replace(harm, text=sheet.crisis_names.state) if harm.is_crisis else harm for harm in sheet.ongoing],
    )


def introduction(sheet: CharacterView | None) -> str:
    """Return a character's introduction or else the first line of their notes, as far as the reader may know them."""
    if sheet is None:
        return ""
    return sheet.introduction or shortened(sheet.notes.partition("\n")[0], _LONGEST_INTRODUCTION)


def wound_anchor(number: int) -> str:
    return f"wound-{number}"


def _bar(lifeline: Lifeline, start: float, end: float) -> Bar:
    left = 100 * lifeline.share(start)
    right = 100 * lifeline.share(end)
    width = max(right - left, 1.0)  # Two minutes of danger must still show beside a month of healing.
    return Bar(round(min(left, 100 - width), 2), round(width, 2))


def to_end_of_period(lifeline: Lifeline) -> Lifeline:
    """Return a lifeline that does not stop at a death, but at the end of that game session or downtime."""
    return replace(lifeline, end=ceil(2 * lifeline.end) / 2)


def ticks(lifeline: Lifeline) -> list[tuple[int, Bar]]:
    """Return the number and the place of each game session, or of evenly spaced ones if there are many."""
    sessions = lifeline.sessions
    step = 1 + (len(sessions) - 1) // _MOST_TICKS if sessions else 1
    return [(number, _bar(lifeline, number, number + 0.5)) for number in sessions[::step]]


def _last_recorded_look(game: Game, wound: WoundView, entries: list[Entry]) -> str:
    records = [entry.event for entry in entries if isinstance(entry.event, RecordsLooks)]
    own = [record for record in records if record.wound == wound.number]
    return look_at(game, own[-1], wound) if own else wound.look


def _telling(game: Game, wound: WoundView | None, stories: list[Story]) -> Iterator[str]:
    """Yield the sentences that say what a wound looked like, who dealt it and who tended it."""
    # A wound that has no location is headed by its description already.
    if wound and wound.location_label:
        look = wound.description or _last_recorded_look(game, wound, stories[0].entries)
        if look != wound.type_label:
            yield look
    blow = stories[0]
    if blow.exposure:
        yield blow.exposure
    elif blow.attacker:
        dealt = _("{name} inflicts the wound").format(name=with_article(blow.attacker))
        yield f"{dealt} {with_weapon(blow.weapon)}".strip()
    if wound and any(entry.event.worsens_wound for entry in stories[0].entries):
        yield _("The wound later gets worse")
    carers = dict.fromkeys(name for story in stories for name in story.carers)
    if wound and carers:
        yield _("The wound is tended by {names}").format(names=listed(carers))


def tale_of(views: Views, chronicle: Chronicle, character: int, lifeline: Lifeline, thread: Thread) -> Tale:
    """Return what a character's page says about one wound and its sequelae, or about a sequela that had no wound."""
    wound = thread.wound
    place = capitalised(thread.label)
    stories = [views.story(character, sequela=sequela.number) for sequela in thread.sequelae]
    stories = stories or [views.story(character, wound=wound.number if wound else None)]
    by_id = {entry.id or 0: entry for story in stories for entry in story.entries}
    entries = [by_id[entry_id] for entry_id in sorted(by_id)]
    first = entries[0] if entries else None
    when = ""
    if origin := stories[0].origin:
        first = None
        when = _("In another campaign, {title}").format(title=origin)
    elif first:
        period = chronicle.heading(first.session, downtime=first.downtime or not first.session)
        when = joined(period.title, format_day(first.event.at, chronicle.calendar))
    outcome = "" if thread.outcome == thread.label else thread.outcome
    title = joined(f"{wound_number(wound.number)} {place}" if wound else place, outcome)
    lasting = [describe_sequela(sequela, chronicle.game) for sequela in thread.sequelae if sequela.removed_at is None]
    return Tale(
        anchor=wound_anchor(wound.number) if wound else f"sequela-{thread.sequelae[0].number}",
        title=title,
        caption=shortened(title, _LONGEST_CAPTION),
        bars=[(span.state, _bar(lifeline, span.start, span.end)) for span in reversed(thread.spans)],
        brief=capitalised(thread.brief),
        text=" ".join(map(sentence, _telling(chronicle.game, wound, stories))),
        when=when,
        session=first.session if first else None,
        marks=[item_of(replace(row, extras=())) for row in lasting],  # The tale already says which wound left it.
        entries=with_repeats_counted(as_steps(entries, chronicle.game), chronicle.game),
    )
