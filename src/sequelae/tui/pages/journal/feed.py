"""The part of the journal that has been read so far."""

from collections.abc import Callable

from sequelae.campaign.reading import Views
from sequelae.campaign.wording import Entry

PAGE = 100


class Feed:
    """The entries that match, from some point to the newest. It grows backwards, a page at a time."""

    def __init__(self, views: Views, *, character: int | None = None, search: str = "") -> None:
        self._views, self.character, self.search = views, character, search
        self.entries: list[Entry] = []
        self.has_older = True
        self.load_older()

    def load_older(self) -> None:
        before = self.entries[0].id if self.entries else None
        page = self._views.journal(limit=PAGE, before=before, character=self.character, search=self.search)
        self.entries, self.has_older = page + self.entries, len(page) == PAGE

    def load_until(self, far_enough: Callable[[Entry], bool]) -> None:
        """`far_enough` judges the oldest entry."""
        while self.has_older and not far_enough(self.entries[0]):
            self.load_older()

    def afresh(self, back_to: int | None = None) -> "Feed":
        """Read again, since undo changes old entries too: one page, or as far as the entry with that id."""
        feed = Feed(self._views, character=self.character, search=self.search)
        feed.load_until(lambda oldest: back_to is None or (oldest.id or 0) <= back_to)
        return feed
