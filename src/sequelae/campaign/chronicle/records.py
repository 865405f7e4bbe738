"""The memorial's epitaphs, and the party's records, such as the longest convalescence."""

from collections import Counter
from collections.abc import Iterator, Sequence

from sequelae.campaign.chronicle.articles import with_articles
from sequelae.campaign.chronicle.chapters import heading
from sequelae.campaign.chronicle.people import Renaming, as_now_called, formerly
from sequelae.campaign.chronicle.sources import Actor, Sources, doer, subject, times_limb_was_lost
from sequelae.campaign.journal.entries import Entry
from sequelae.campaign.views.sheets import CharacterView, WoundView
from sequelae.i18n import _, ngettext
from sequelae.rules.clock import DAY, MINUTE, dated_span, format_day
from sequelae.rules.events.care import BecameStable
from sequelae.rules.events.characters import Arrived
from sequelae.rules.events.harm import Died
from sequelae.rules.events.storage import kinds_where
from sequelae.rules.vocabulary import at_least, grade_label, grade_rank
from sequelae.rules.wording.injuries import limb_words
from sequelae.rules.wording.looks import wound_words
from sequelae.rules.wording.phrases import joined, listed, place, placed, rounded_duration, sentence
from sequelae.store.journal import Selection
from sequelae.value import Value

_MOST_RESCUERS = 5


class Epitaph(Value, kw_only=True):
    """When and how a character died."""

    actor: Actor
    session: int
    when: str
    text: str
    secret: bool


class Record(Value, kw_only=True):
    """One of the party's records, and the character who holds it."""

    title: str
    text: str
    character: int
    wound: int | None = None
    """The number of the wound that set the record, if any."""


def epitaph(sources: Sources, death: Entry, changes: Sequence[Renaming]) -> Epitaph:
    """Return the epitaph for a death. `changes` are the character's changes of name.

    For a character who came dead from another campaign, `death` is their arrival.
    """
    event = death.event
    actor = subject(event)
    assert actor is not None
    text = death.text
    if isinstance(event, Arrived):
        text = _("Died in another campaign, {title}").format(title=event.campaign)
    elif isinstance(event, Died):
        text = with_articles([death], sources.game)[0].event.telling(sources.game)
        # A death that was recorded by an earlier release names no killer, but the story of its wound may.
        unsigned = event.by is None and sources.wound(death)
        if unsigned and (attacker := sources.views.story(actor.id, wound=event.wound).attacker):
            text = sentence(text) + " " + _("{name} dealt the blow").format(name=attacker)
    text = sentence(text)
    actor = as_now_called(sources, actor)
    if former_names := formerly(actor.name, changes):
        text += " " + former_names
    if (sheet := sources.sheet(actor.id)) and sheet.epitaph:
        text += " " + _("“{epitaph}”").format(epitaph=sheet.epitaph)
    period = heading(sources, death.session, downtime=death.downtime).title
    when = joined(format_day(event.at, sources.calendar), period)
    return Epitaph(actor=actor, session=death.session, when=when, text=text, secret=event.audience == "gm")


def _rescues(sources: Sources, care: Sequence[Entry]) -> Iterator[tuple[Entry, Actor | None]]:
    """Yield each entry in which a serious wound became stable or a crisis ended, with the helper if any.

    Closing an operation's wound during that operation saves nobody.
    """
    carers: dict[tuple[int | None, int | None], Actor | None] = {}
    for entry in care:
        event = entry.event
        key = (entry.action, event.character)
        if event.ends_crisis:
            yield entry, doer(event)
        elif not isinstance(event, BecameStable):
            carers[key] = doer(event)
        elif (wound := sources.wound(entry)) and at_least(wound.worst_grade, "serious"):
            is_part_of_an_operation = wound.from_surgery and event.at == wound.taken_at
            if not is_part_of_an_operation:
                yield entry, carers.get(key)


def _patient_name(sources: Sources, rescue: Entry) -> str:
    """Return the present name of the character who was rescued."""
    patient = subject(rescue.event)
    assert patient is not None
    return as_now_called(sources, patient).name


def _limb_lost_at(sheet: CharacterView | None, wound: WoundView) -> int | None:
    """Return when the limb was lost if a wound is on its stump, and otherwise None."""
    for lost_at in times_limb_was_lost(sheet, wound.location):
        left_by_amputation = lost_at == wound.taken_at and wound.from_surgery
        if left_by_amputation or lost_at < wound.taken_at:
            return lost_at
    return None


def _place_of(sources: Sources, sheet: CharacterView | None, wound: WoundView) -> str:
    """Return the words for where a wound is."""
    return place(sources.game, wound.location) if _limb_lost_at(sheet, wound) is None else _("on the stump")


def _survival_words(name: str, wound: WoundView, where: str) -> str:
    """Say what wound a character survives. A game's own name for its severity is kept, unless that is a number."""
    severity = wound.worst_severity
    if severity == grade_label(wound.worst_grade) or any(map(str.isdigit, severity)):
        return placed(
            _("{name} survives {wound} {where}"), name=name, wound=wound_words(wound.worst_grade), where=where
        )
    return placed(_("{name} survives a wound {where} ({grade})"), name=name, where=where, grade=severity)


def _has_survived(rescue: Entry, deaths: Sequence[Entry]) -> bool:
    """Say whether someone who was out of danger lived for at least another day."""
    own = (death.event for death in deaths if death.event.character == rescue.event.character)
    return not any(0 <= death.at - rescue.event.at < DAY for death in own)


def _closest_call(sources: Sources, rescues: Sequence[tuple[Entry, Actor | None]]) -> Iterator[Record]:
    """Yield the record for the narrowest escape, if anyone was rescued.

    A crisis ranks first, then the worst wound, and among equal wounds the one that was unstable longest.
    """

    def danger(rescue: tuple[Entry, Actor | None]) -> tuple[int, int]:
        wound = sources.wound(rescue[0])
        return (grade_rank(wound.worst_grade), rescue[0].event.at - wound.taken_at) if wound else (99, 0)

    deaths = sources.views.story_entries(Selection(kinds=[Died.kind])) if rescues else []
    party_deaths = [death for death in deaths if death.event.audience == "all"]
    escapes = [rescue for rescue in rescues if _has_survived(rescue[0], party_deaths)]
    if not escapes:
        return
    entry, by = max(escapes, key=danger)
    event = entry.event
    name = _patient_name(sources, entry)
    wound = sources.wound(entry)
    if wound is None:
        text = _(sources.game.crisis.survival_sentence).format(name=name)
    else:
        where = _place_of(sources, sources.sheet(event.character or 0), wound)
        text = _survival_words(name, wound, where)
        if event.at - wound.taken_at >= MINUTE:
            text += _(", after {time} in danger").format(time=rounded_duration(event.at - wound.taken_at))
    if by and by.id != event.character:
        text += _(", with help from {by}").format(by=as_now_called(sources, by).name)
    yield Record(title=_("The closest call"), text=sentence(text), character=event.character or 0, wound=event.wound)


def _convalescence_record(sources: Sources, sheet: CharacterView, wound: WoundView, time: str) -> Record:
    if wound.healed_at is None:
        form = _("{name} has borne a wound {where} for {time}")
        where = _place_of(sources, sheet, wound)
    elif _limb_lost_at(sheet, wound) == wound.taken_at:
        form = _("{name} takes {time} to recover from the amputation of {where}")
        where = limb_words(sources.game, wound.location)
    else:
        form = _("{name} takes {time} to recover from a wound {where}")
        where = _place_of(sources, sheet, wound)
    text = sentence(placed(form, name=sheet.name, time=time, where=where))
    return Record(title=_("The longest convalescence"), text=text, character=sheet.id, wound=wound.number)


def _convalescence_seconds(sources: Sources, sheet: CharacterView, wound: WoundView) -> int:
    """Return how long a wound took to heal or, for a stable one on the living, how long it has taken so far."""
    if wound.healed_at is not None:
        return 0 if wound.lost_with_limb else dated_span(wound.taken_at, wound.healed_at)
    is_mending = wound.state == "stable" and sheet.status != "dead" and sheet.presence != "retired"
    return dated_span(wound.taken_at, sources.clock) if is_mending else 0


def _longest_convalescence(sources: Sources, party: Sequence[CharacterView]) -> Iterator[Record]:
    """Yield the record of each character whose longest convalescence, as it is worded, is the party's longest."""
    cases = [
        (seconds, sheet, wound)
        for sheet in party
        for wound in sheet.wounds
        if (seconds := _convalescence_seconds(sources, sheet, wound))
    ]
    cases.sort(key=lambda case: -case[0])
    holders = set()
    for seconds, sheet, wound in cases:
        time = rounded_duration(seconds)
        if time != rounded_duration(cases[0][0]):
            return
        if sheet.id not in holders:
            holders.add(sheet.id)
            yield _convalescence_record(sources, sheet, wound, time)


def _scarring(sheet: CharacterView) -> tuple[int, int, int]:
    """Rank a character by their lost limbs, then by how much their sequelae hinder them, then by how many they bear."""
    lost_limbs = sum(sequela.takes_limb for sequela in sheet.sequelae)
    hindrance = -sum(min(change, 0) for sequela in sheet.sequelae for change in sequela.effects.values())
    return lost_limbs, hindrance, len(sheet.sequelae)


def _most_scarred(party: Sequence[CharacterView]) -> Iterator[Record]:
    """Yield the record of each character who ranks first for their sequelae."""
    worst = max(map(_scarring, party), default=None)
    for sheet in party:
        count = len(sheet.sequelae)
        if not count or _scarring(sheet) != worst:
            continue
        form = ngettext("{name} bears one sequela: {what}", "{name} bears {count} sequelae: {what}", count)
        text = form.format(name=sheet.name, count=count, what=listed(sequela.label for sequela in sheet.sequelae))
        yield Record(title=_("The most scarred"), text=sentence(text), character=sheet.id)


def _who_saved_whom(sources: Sources, rescues: Sequence[tuple[Entry, Actor | None]]) -> Iterator[Record]:
    saved: dict[int, Counter[int | None]] = {}
    names: dict[int | None, str] = {}
    for entry, by in rescues:
        if by and by.id != entry.event.character:
            saved.setdefault(by.id, Counter())[entry.event.character] += 1
            names[by.id] = as_now_called(sources, by).name
            names[entry.event.character] = _patient_name(sources, entry)
    for rescuer, patients in sorted(saved.items(), key=lambda pair: -pair[1].total())[:_MOST_RESCUERS]:
        whom = (names[key] for key, _count in patients.most_common())
        text = sentence(_("{by} comes to the aid of {names}").format(by=names[rescuer], names=listed(whom)))
        yield Record(title=_("Who saved whom"), text=text, character=rescuer)


def records(sources: Sources, party: Sequence[CharacterView]) -> list[Record]:
    """Return the party's records. An NPC appears in them only for having saved a member of the party."""
    kinds = kinds_where(sources.game, lambda event_type: event_type.group == "care")
    care = [entry for entry in sources.views.story_entries(Selection(kinds=kinds)) if entry.event.audience == "all"]
    rescues = list(_rescues(sources, care))
    return [
        *_closest_call(sources, rescues),
        *_longest_convalescence(sources, party),
        *_most_scarred(party),
        *_who_saved_whom(sources, rescues),
    ]
