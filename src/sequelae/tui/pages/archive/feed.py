"""The part of the journal that has been read so far."""

from collections.abc import Callable

from sequelae.campaign import EVERYTHING, Entry, Filter, Views
from sequelae.rules.state import GameSession

PAGE = 50


class Feed:
    """A stretch of the entries that match. It grows both ways, a page at a time."""

    def __init__(
        self,
        views: Views,
        only: Filter = EVERYTHING,
        *,
        around: int | None = None,
        wanted: Callable[[], bool] = lambda: True,
    ) -> None:
        """It starts with the newest entries, or with those around the one with that id."""
        self._views, self.only, self._wanted = views, only, wanted
        self.entries: list[Entry] = []
        self.sessions: dict[int, GameSession] = {}
        self.has_older, self.has_newer = True, False
        if around is not None:
            self._load_after(around - 1)
        self.load_older()
        self._wanted = lambda: True

    def _page(self, *, before: int | None = None, after: int | None = None) -> list[Entry]:
        page = self._views.entries(self.only, limit=PAGE, before=before, after=after, wanted=self._wanted)
        if numbers := {entry.session for entry in page} - self.sessions.keys():
            self.sessions |= {session.number: session for session in self._views.sessions(min(numbers), max(numbers))}
        return page

    def _load_after(self, entry_id: int | None) -> None:
        page = self._page(after=entry_id)
        self.entries, self.has_newer = self.entries + page, len(page) == PAGE

    def load_newer(self) -> None:
        self._load_after(self.entries[-1].id)

    def load_older(self) -> None:
        page = self._page(before=self.entries[0].id if self.entries else None)
        self.entries, self.has_older = page + self.entries, len(page) == PAGE

    def afresh(self, around: int | None = None) -> "Feed":
        """Read again, since undo changes old entries too."""
        return Feed(self._views, self.only, around=around)
