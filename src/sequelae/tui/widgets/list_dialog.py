"""A dialog that lists items, describes the one under the cursor, and has a key for each operation on it."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import Generic, TypeVar

from textual.app import ComposeResult

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.dialogs import Dialog
from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.rows import Column, Rows
from sequelae.tui.widgets.styled_text import TextPart
from sequelae.value import Value

T = TypeVar("T")
_AROUND_THE_LIST = 16
_DETAIL_LINES = 5


class Operation(Value, Generic[T]):
    """Something that a key does in a `ListDialog`. It has either `on_item` or `add`."""

    key: str
    label: str
    on_item: Callable[[T], Awaitable[object]] | None = None
    add: Callable[[], Awaitable[object]] | None = None
    """The function to call for an operation that needs no item, such as making a new one."""


class ListDialog(Dialog[None], Generic[T]):
    """A subclass implements `read`, `cells`, `detail` and `operations`. The list is read again after each operation."""

    ROW_KEY = "enter"

    def __init__(self, title: str, *columns: Column) -> None:
        super().__init__(title)
        self._items: Mapping[int, T] = {}
        self._rows: Rows[int] = Rows(*columns)
        self._detail = TextLabel(id="preview")
        self._error = TextLabel(id="error")
        self._detail.styles.max_height = _DETAIL_LINES

    def read(self) -> Mapping[int, T]:
        """Return the items, by id."""
        raise NotImplementedError

    def cells(self, item: T) -> Sequence[TextPart]:
        """Return the cells of the item's row."""
        raise NotImplementedError

    def detail(self, item: T | None) -> TextPart:
        """Return the text to show under the list. The item is None if the list is empty."""
        raise NotImplementedError

    def operations(self) -> Sequence[Operation[T]]:
        raise NotImplementedError

    @property
    def _current(self) -> T | None:
        return None if self._rows.current is None else self._items.get(self._rows.current)

    def body(self) -> ComposeResult:
        yield self._rows
        yield self._detail
        yield self._error

    def buttons(self) -> Mapping[str, str]:
        return {operation.key: operation.label for operation in self.operations()} | {"escape": _("Close")}

    def opened(self) -> None:
        self.follow()

    def follow(self) -> None:
        self.read_again(own_change=False)

    def read_again(self, *, own_change: bool) -> None:
        """Refresh the list. The cursor goes to a new item only if this user has just added it."""
        known = self._items
        self._items = self.read()
        new = next((key for key in self._items if own_change and key not in known), None)
        self._rows.display = bool(self._items)
        self._rows.styles.height = 1 + max(1, min(len(self._items), self.app.size.height - _AROUND_THE_LIST))
        self._rows.show({key: self.cells(item) for key, item in self._items.items()}, new)
        self.set_focus(self._rows if self._items else None)
        self.on_rows_highlighted()

    def on_rows_highlighted(self) -> None:
        self._detail.show(self.detail(self._current))

    def press(self, key: str) -> bool:
        operation = next((operation for operation in self.operations() if operation.key == key), None)
        if operation is None:
            return super().press(key)
        self._error.display = False
        current_app().key_queue.start(partial(self._run, operation))
        return True

    async def _run(self, operation: Operation[T]) -> None:
        try:
            if operation.add:
                await operation.add()
            elif operation.on_item and (item := self._current) is not None:
                await operation.on_item(item)
            if not self._answer.done():
                self.read_again(own_change=True)
        except Refused as refusal:
            self._error.show((f"✗ {refusal}", "grave"))
            self._error.display = True
