"""The pages of a site. Pages are built only from one viewer's views, so the players' site holds no secrets."""

from base64 import b64encode
from collections.abc import Callable
from functools import cached_property, partial
from hashlib import sha256
from importlib import resources

from markupsafe import Markup

from sequelae.campaign import Views, days, describe_sheet, sentence
from sequelae.campaign.chronicle import Chapter, Chronicle, Epitaph, Heading, period_title
from sequelae.exchange.handout.document import handout_from
from sequelae.exchange.recap.document import Card, card_of, fixed_words
from sequelae.exchange.recap.html import templates
from sequelae.exchange.site import life
from sequelae.exchange.site.addresses import addresses_of
from sequelae.exchange.site.indexes import Findable, appearances, chapter_anchor, findable_in, under_every_name
from sequelae.exchange.site.names import Names
from sequelae.i18n import _, labelled
from sequelae.rules.clock import format_day
from sequelae.rules.vocabulary import WOUND_STATES
from sequelae.text import fold
from sequelae.value import Value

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
        "unstable": _(WOUND_STATES["unstable"]),
        "stable": _(WOUND_STATES["stable"]),
        "scar": _("sequela"),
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
        "found_many": _("Results: {count}. The first {shown} are shown; add a word to narrow them."),
    }


class _Story(Value):
    """A game session and the downtime after it, with the HTML that tells them."""

    chapters: list[Chapter]
    html: Markup


class Book:
    """Renders the pages of one site."""

    def __init__(self, views: Views) -> None:
        chronicle = Chronicle(views)
        chronicle.read_whole()
        self._views = views
        self._chronicle = chronicle
        self._actors = chronicle.characters()
        self._headings = [heading for heading in chronicle.contents() if heading.number or chronicle.with_downtime(0)]
        self._sessions = {heading.number: f"session-{heading.number}.html" for heading in self._headings}
        self._addresses = addresses_of(self._actors, chronicle.renamings())
        self._characters = self._addresses.files
        self._stories: dict[int, _Story] = {}
        self._people = under_every_name(self._actors, chronicle.renamings())
        self._notes = sorted((note for note in views.notes() if note.title), key=lambda note: fold(note.title))
        self._templates = templates("sequelae.exchange.site", "sequelae.exchange.handout")
        self._templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False}
        self._templates.globals.update(
            names=Names((actor.name, self._characters[actor.id]) for actor in self._people),
            people=self._people,
            notes=self._notes,
            chapter_anchor=chapter_anchor,
            book=chronicle,
            words=_words(),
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
            "book.html": self._whole,
            "search.html": self._search,
        }

    @cached_property
    def _chapters(self) -> list[Chapter]:
        """Every chapter in order. They are told once, for all the pages that need them."""
        return [chapter for heading in self._headings for chapter in self._story(heading).chapters]

    @cached_property
    def _epitaphs(self) -> list[Epitaph]:
        return self._chronicle.memorial()

    @cached_property
    def _appearances(self) -> dict[tuple[int, str], list[tuple[int, int]]]:
        return appearances(self._chapters, self._actors, self._chronicle.renamings())

    def _story(self, heading: Heading) -> _Story:
        """Return a game session and its downtime, which are told and rendered only the first time."""
        if heading.number not in self._stories:
            chapters = self._chronicle.with_downtime(heading.number)
            html = Markup(self._render("story.html", heading=heading, chapters=chapters))
            self._stories[heading.number] = _Story(chapters, html)
        return self._stories[heading.number]

    def _index_of_people(self) -> str:
        return self._render("people.html", appearances=self._appearances, places=self._sessions)

    def _whole(self) -> str:
        return self._render(
            "book.html",
            days=days(0, self._chronicle.clock, self._chronicle.calendar),
            headings=self._headings,
            stories={heading.number: self._story(heading).html for heading in self._headings},
            epitaphs=self._epitaphs,
            appearances=self._appearances,
            places={number: f"#session-{number}" for number in self._sessions},
        )

    def _search(self) -> str:
        """Return the search page. It holds its index and its script, the only one that its policy lets run."""
        index = [Findable(self._characters[actor.id], actor.name, "") for actor in self._people]
        for rank, note in enumerate(self._notes, 1):
            index.append(Findable(f"notes.html#note-{rank}", note.title, note.text))
        for epitaph in self._epitaphs:
            index.append(Findable(MEMORIAL, labelled(_("Memorial"), epitaph.actor.name), epitaph.text))
        for chapter in self._chapters:
            index += findable_in(chapter, self._sessions[chapter.number])
        script = (resources.files("sequelae.exchange.site") / "templates" / "search.js").read_text(encoding="utf-8")
        script_hash = b64encode(sha256(script.encode()).digest()).decode()
        return self._render("search.html", index=index, script=script, script_hash=script_hash)

    def _render(self, template: str, **values: object) -> str:
        return self._templates.get_template(template).render(values)

    def _card(self, character: int) -> Card | None:
        """Return a character's card, or None if the viewer may no longer see their sheet."""
        sheet = self._chronicle.sheet(character)
        return card_of(describe_sheet(life.without_countdowns(sheet), self._chronicle.game)) if sheet else None

    def _front(self) -> str:
        chronicle = self._chronicle
        return self._render(
            "front.html",
            headings=self._headings,
            party=list(filter(None, (self._card(actor.id) for actor in self._actors if not actor.npc))),
            others=sorted((actor for actor in self._actors if actor.npc), key=lambda actor: fold(actor.name)),
            records=chronicle.records(),
            days=days(0, chronicle.clock, chronicle.calendar),
        )

    def _session(self, index: int) -> str:
        headings = self._headings
        return self._render(
            "session.html",
            story=self._story(headings[index]).html,
            heading=headings[index],
            before=headings[index - 1] if index else None,
            after=headings[index + 1] if index + 1 < len(headings) else None,
        )

    def _character(self, character: int) -> str:
        told = self._chronicle.life(character)
        line = told.lifeline
        tales = [life.tale_of(self._views, self._chronicle, character, line, thread) for thread in line.threads]
        sheet = self._chronicle.sheet(character)
        handout = handout_from(self._chronicle, life.without_countdowns(sheet)) if sheet else None
        introduction = life.introduction(told)
        return self._render(
            "character.html", life=told, introduction=introduction, handout=handout, tales=tales, ticks=life.ticks(line)
        )
