"""Views of a state of the world that has not been saved, such as the preview of an action."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy

from sequelae.campaign.context import CampaignContext
from sequelae.campaign.storage import Storage
from sequelae.campaign.views.reading import Views
from sequelae.value import replace


class SupposedViews(Views):
    """Views of the present as an unsaved action leaves it. The journal and the past are still read from the file."""

    def __init__(self, storage: Storage, context: CampaignContext) -> None:
        super().__init__(storage, context.viewer)
        self._context = context

    @contextmanager
    def now(self) -> Iterator[CampaignContext]:
        loader = copy(self._context.loader)
        with self._storage.file.reading() as loader.connection:  # The action's own is closed.
            yield replace(self._context, loader=loader)
