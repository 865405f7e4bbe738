"""The pages of a site. Pages are built only from one viewer's views, so the players' site holds no secrets."""

from base64 import b64encode
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from hashlib import sha256
from importlib import resources

from markupsafe import Markup

from sequelae.campaign import Views, days, describe_sheet, listed, sentence
from sequelae.campaign.chronicle import (
    Chronicle,
    Epitaph,
    Fingerprints,
    Heading,
    Record,
    by_character,
    digest,
    former_names,
    period_title,
)
from sequelae.exchange.handout.document import handout_from
from sequelae.exchange.recap.document import Card, card_of, fixed_words
from sequelae.exchange.recap.html import templates
from sequelae.exchange.site import life
from sequelae.exchange.site.addresses import addresses_of
from sequelae.exchange.site.cache import Part
from sequelae.exchange.site.indexes import Findable, appearances, chapter_anchor, findable_in, under_every_name
from sequelae.exchange.site.names import Names
from sequelae.i18n import _, labelled
from sequelae.rules.clock import format_day
from sequelae.text import capitalised, fold

FRONT = "index.html"
MEMORIAL = "memorial.html"


def _words() -> dict[str, str]:
    return fixed_words() | {
        "chapters": _("Chapters"),
        "party": _("The party"),
        "records": _("Records"),
        "met": _("Other characters"),
        "memorial": _("Memorial"),
        "no_dead": _("No name is written here yet."),
        "other_dead": _("They also fell"),
        "cast": _("Cast"),
        "gm": _("GM only"),
        "warning": _("The GM's copy: it holds secrets."),
        "lifeline": _("Lifeline"),
        "sessions": _("game session"),
        "scar": _("sequela"),
        "death": _("death"),
        "tales": _("Wounds and scars"),
        "course": _("Step by step"),
        "history": _("History"),
        "people": _("Index of people"),
        "people_key": _("The numbers are the game sessions in which each appears."),
        "kept_notes": _("Notes"),
        "whole": _("The whole book"),
        "contents": _("Table of contents"),
        "newest": _("Newest game session"),
        "search": _("Search"),
        "search_hint": _("A name, a place, a wound…"),
        "no_script": _("This search needs JavaScript. Without it, use your browser's Find on this page:"),
        "found": _("Results: {count}"),
        "found_stem": _("Nothing has those exact words. Results for “{stems}”: {count}"),
        "found_many": _("Results: {count}. The first {shown} are shown; add a word to narrow them."),
    }


class Book:
    """Renders the pages of one site."""

    def __init__(self, views: Views, earlier: Mapping[str, Part] | None = None) -> None:
        """Prepare a site. `earlier` has the `parts` of a former site, of which those that still hold are used."""
        chronicle = Chronicle(views)
        self._views = views
        self._chronicle = chronicle
        self._renamings = chronicle.renamings()
        self._actors = chronicle.characters()
        self._present_names = {actor.id: actor.name for actor in self._actors}
        self._renamings_of = by_character(self._renamings)
        self._headings = [heading for heading in chronicle.contents() if heading.number or chronicle.with_downtime(0)]
        self._sessions = {heading.number: f"session-{heading.number}.html" for heading in self._headings}
        self._addresses = addresses_of(self._actors, self._renamings)
        self._characters = self._addresses.files
        self._people = under_every_name(self._actors, self._renamings)
        self._notes = sorted((note for note in views.notes() if note.title), key=lambda note: fold(note.title))
        self._names = Names((actor.name, self._characters[actor.id]) for actor in self._people)
        self._templates = templates("sequelae.exchange.site", "sequelae.exchange.handout")
        self._templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False}
        self._templates.globals.update(
            names=self._names,
            people=self._people,
            other_names=self._other_names,
            notes=self._notes,
            chapter_anchor=chapter_anchor,
            book=chronicle,
            words=_words(),
            wound_states=chronicle.game.wounds.open_states(),
            front=FRONT,
            memorial=MEMORIAL,
            sessions=self._sessions,
            characters=self._characters,
            labelled=labelled,
            sentence=sentence,
            period_title=period_title,
            wound_anchor=life.wound_anchor,
            day=lambda at: format_day(at, chronicle.calendar),
        )
        self._fingerprints = Fingerprints(views)
        self.parts: dict[str, Part] = {}
        """The stories and the pages that a later site may use again, by their keys."""
        self._reuse(earlier or {})

    def _key(self, fingerprint: str) -> str:
        """Return the key of a part. Any page also depends on whether the site has notes and a prologue to link to."""
        return digest(fingerprint, bool(self._notes), 0 in self._sessions)

    def _story_key(self, number: int) -> str:
        return self._key(self._fingerprints.session(number))

    def _life_key(self, character: int) -> str | None:
        fingerprint = self._fingerprints.life(character)
        return fingerprint and self._key(fingerprint)

    def _links_hold(self, part: Part) -> bool:
        """Say whether a part would have the same links if it were told today."""
        same_cast = all(self._characters.get(character) == page for character, page in part.cast.items())
        return same_cast and all(self._names.mentions(text) == found for text, found in part.mentions.items())

    def _reuse(self, earlier: Mapping[str, Part]) -> None:
        """Take the earlier parts that still hold, and choose how to read the journal for the others."""
        stories = {number: self._story_key(number) for number in self._sessions}
        lives = {character: self._life_key(character) for character in self._characters}
        for key in filter(None, [*stories.values(), *lives.values()]):
            if key in earlier and self._links_hold(earlier[key]):
                self.parts[key] = earlier[key]
        sessions = [number for number, key in stories.items() if key not in self.parts]
        characters = [character for character, key in lives.items() if key not in self.parts]
        if not self.parts or self._fingerprints.cover_most_of_the_journal(sessions, characters):
            self._chronicle.read_whole()

    def pages(self) -> dict[str, Callable[[], str]]:
        """Return a function that renders each page, by the name of its file."""
        return {
            FRONT: self._front,
            **{name: partial(self._session, index) for index, name in enumerate(self._sessions.values())},
            **{name: partial(self._character, key) for key, name in self._characters.items()},
            **{name: partial(self._character, key) for name, key in self._addresses.copies.items()},
            MEMORIAL: lambda: self._render("memorial.html", epitaphs=self._epitaphs),
            **({"notes.html": partial(self._render, "notes.html")} if self._notes else {}),
            "people.html": self._index_of_people,
            "book.html": self._whole_book,
            "search.html": self._search,
        }

    @cached_property
    def _epitaphs(self) -> list[Epitaph]:
        return self._chronicle.memorial()

    @cached_property
    def _appearances(self) -> dict[tuple[int, str], list[tuple[int, int]]]:
        casts = {heading.number: self._story(heading).cast for heading in self._headings}
        return appearances(casts, self._actors, self._renamings)

    def _story(self, heading: Heading) -> Part:
        """Return a game session and its downtime, which are told and rendered only the first time."""
        key = self._story_key(heading.number)
        if key not in self.parts:
            chapters = self._chronicle.with_downtime(heading.number)
            cast = [actor for chapter in chapters if not chapter.downtime for actor in chapter.cast]
            page = self._sessions[heading.number]
            mentions = self._names.record()
            html = self._render("story.html", heading=heading, chapters=chapters)
            self.parts[key] = Part(
                html=html,
                mentions=dict(mentions),
                cast={actor.id: self._characters.get(actor.id) for actor in cast},
                findable=[findable for chapter in chapters for findable in findable_in(chapter, page)],
            )
        return self.parts[key]

    def _other_names(self, character: int, name: str) -> str:
        """Return the words that lead from a former name to the present one, or from the present one to the former."""
        present = self._present_names[character]
        if name != present:
            return _("now known as {name}").format(name=present)
        former = former_names(present, self._renamings_of.get(character, ()))
        return _("formerly {names}").format(names=listed(former)) if former else ""

    def _introduction(self, character: int) -> str:
        key = self._life_key(character)
        if key and key in self.parts:
            return self.parts[key].introduction
        return life.introduction(self._chronicle.sheet(character))

    def _index_of_people(self) -> str:
        return self._render("people.html", appearances=self._appearances, places=self._sessions)

    def _whole_book(self) -> str:
        return self._render(
            "book.html",
            days=days(0, self._chronicle.clock, self._chronicle.calendar),
            headings=self._headings,
            stories={heading.number: Markup(self._story(heading).html) for heading in self._headings},
            epitaphs=self._epitaphs,
            records=self._records,
            appearances=self._appearances,
            places={number: f"#session-{number}" for number in self._sessions},
        )

    def _search(self) -> str:
        """Return the search page. It holds its index and its script, the only one that its policy lets run."""
        index = []
        for person in self._people:
            if person.name == self._present_names[person.id]:
                about = self._introduction(person.id)
            else:
                about = capitalised(self._other_names(person.id, person.name))
            index.append(Findable(self._characters[person.id], person.name, about))
        for rank, note in enumerate(self._notes, 1):
            index.append(Findable(f"notes.html#note-{rank}", note.title, note.text))
        for epitaph in self._epitaphs:
            index.append(Findable(MEMORIAL, labelled(_("Memorial"), epitaph.actor.name), epitaph.text))
        for heading in self._headings:
            index += self._story(heading).findable
        script = (resources.files("sequelae.exchange.site") / "templates" / "search.js").read_text(encoding="utf-8")
        script_hash = b64encode(sha256(script.encode()).digest()).decode()
        return self._render("search.html", index=index, script=script, script_hash=script_hash)

    def _render(self, template: str, **values: object) -> str:
        return self._templates.get_template(template).render(values)

    def _card(self, character: int) -> Card | None:
        """Return a character's card, or None if the viewer may no longer see their sheet."""
        sheet = self._chronicle.sheet(character)
        game = self._chronicle.game
        return card_of(describe_sheet(life.without_countdowns(game, sheet), game)) if sheet else None

    @cached_property
    def _records(self) -> list[Record]:
        return self._chronicle.records()

    def _front(self) -> str:
        chronicle = self._chronicle
        return self._render(
            "front.html",
            headings=self._headings,
            party=list(filter(None, (self._card(actor.id) for actor in self._actors if not actor.npc))),
            others=sorted((actor for actor in self._actors if actor.npc), key=lambda actor: fold(actor.name)),
            records=self._records,
            days=days(0, chronicle.clock, chronicle.calendar),
        )

    def _session(self, index: int) -> str:
        headings = self._headings
        return self._render(
            "session.html",
            story=Markup(self._story(headings[index]).html),
            heading=headings[index],
            before=headings[index - 1] if index else None,
            after=headings[index + 1] if index + 1 < len(headings) else None,
        )

    def _character(self, character: int) -> str:
        key = self._life_key(character)
        if key and key in self.parts:
            return self.parts[key].html
        mentions = self._names.record()
        told = self._chronicle.life(character)
        line = life.to_end_of_period(told.lifeline)
        tales = [life.tale_of(self._views, self._chronicle, character, line, thread) for thread in line.threads]
        sheet = self._chronicle.sheet(character)
        handout = handout_from(self._chronicle, life.without_countdowns(self._chronicle.game, sheet)) if sheet else None
        introduction = life.introduction(sheet)
        under_the_name = [words for words in (introduction, told.formerly) if words]
        html = self._render(
            "character.html",
            life=told,
            introduction=under_the_name,
            handout=handout,
            tales=tales,
            ticks=life.ticks(line),
            death_percent=round(100 * line.share(told.lifeline.end), 2),
        )
        shows_the_clock = tales or (handout and handout.is_examined)
        if key and not shows_the_clock:
            self.parts[key] = Part(html=html, mentions=dict(mentions), introduction=introduction)
        return html
