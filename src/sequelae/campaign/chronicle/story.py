"""A story as it is written: its sentences, in the order of the entries that they tell."""

from dataclasses import dataclass, field

from sequelae.campaign.journal.entries import Entry
from sequelae.i18n import _, ngettext
from sequelae.rules.events import Event, Tone
from sequelae.rules.wording.phrases import listed, sentence
from sequelae.rules.wording.weapons import with_weapon
from sequelae.value import Value


class Sentence(Value):
    """One sentence of a story."""

    text: str
    tone: Tone = "plain"
    secret: bool = False
    """Whether the sentence is for the GM only."""
    entry: int | None = None
    """The id of the first journal entry that the sentence tells, if it tells any."""


def _shared_form(key: str, count: int) -> str:
    """Return the message for so many characters of whom the same thing is told."""
    return {
        "joins": ngettext("{names} joins the party", "{names} join the party", count),
        "arrives": ngettext(
            "{names} comes from another campaign, {by}", "{names} come from another campaign, {by}", count
        ),
        "appears": ngettext("{names} comes into sight", "{names} come into sight", count),
        "hurt": ngettext("{names} is hurt, with no lasting wound", "{names} are hurt, with no lasting wound", count),
        "struck": ngettext("{names} is hit", "{names} are hit", count),
        "falls": ngettext("{names} goes down", "{names} go down", count),
        "out": ngettext("{names} is out of the fight", "{names} are out of the fight", count),
        "flees": ngettext("{names} flees", "{names} flee", count),
        "surrenders": ngettext("{names} surrenders", "{names} surrender", count),
        "down": ngettext("{names} is down", "{names} are down", count),
        "hits": _("{by} hits {names}"),
        "hits hard": _("{by} hits {names} hard"),
        "bites": _("{by} bites {names}"),
        "bites hard": _("{by} bites {names} savagely"),
        "fells": _("{by} brings down {names}"),
        "kills": _("{by} kills {names}"),
    }[key]


@dataclass
class _GroupSentence:
    """A sentence about several characters, such as "Ada and Bo go down". Names are added as entries are read."""

    form: str
    by: str
    weapon: str
    secret: bool
    entry: int | None
    where: str
    """Where the first of the characters is hit. It is told only if there is no other."""
    first_event: Event
    names: dict[int | None, str] = field(default_factory=dict)

    def worded(self) -> Sentence:
        count = len(self.names)
        form = self.first_event.joint_telling(count) or _shared_form(self.form, count)
        words = form.format(by=self.by, names=listed(self.names.values()))
        parts = (words, self.where if count == 1 else "", with_weapon(self.weapon))
        return Sentence(sentence(" ".join(filter(None, parts))), secret=self.secret, entry=self.entry)


class Story:
    """The sentences that have been written so far."""

    def __init__(self) -> None:
        self._sentences: list[Sentence | _GroupSentence] = []

    def add(self, entry: Entry, words: str, tone: Tone = "plain") -> None:
        """Add a sentence that tells an entry."""
        self._sentences.append(Sentence(sentence(words), tone, entry.event.audience == "gm", entry.id))

    def add_to_group(self, form: str, entry: Entry, by: str = "", weapon: str = "", where: str = "") -> None:
        """Add the entry's character to the last sentence if it has that form, or else start a new sentence.

        An earlier sentence is never extended, because the entry would then be told ahead of what came before it.
        """
        secret = entry.event.audience == "gm"
        last = self._sentences[-1] if self._sentences else None
        key = (form, by, weapon, secret)
        if not isinstance(last, _GroupSentence) or (last.form, last.by, last.weapon, last.secret) != key:
            last = _GroupSentence(*key, entry.id, where, entry.event)
            self._sentences.append(last)
        last.names[entry.event.character] = entry.event.name

    @property
    def last(self) -> Sentence | None:
        """The last sentence, unless it is about a group."""
        last = self._sentences[-1] if self._sentences else None
        return last if isinstance(last, Sentence) else None

    def sentences(self) -> list[Sentence]:
        return [item if isinstance(item, Sentence) else item.worded() for item in self._sentences]
