"""The messages that the page sends to the server. Each is a JSON array whose first item is its name."""

from typing import Annotated

import msgspec

from sequelae.hosting import limits

_Cells = Annotated[int, msgspec.Meta(ge=0)]


class Size(msgspec.Struct, kw_only=True):
    """The size of the page's terminal, in cells. Zero means that the page does not know it."""

    width: _Cells = 0
    height: _Cells = 0

    def within_limits(self) -> tuple[int, int]:
        """Return the columns and the lines on which the app may draw."""
        return limits.screen_size(self.width, self.height)


class Arrival(Size, kw_only=True):
    """What a page says about its guest."""

    secret: str
    language: str = ""

    def __repr__(self) -> str:
        """Leave out the secret, which must not reach a log."""
        return "Arrival()"


class _Message(msgspec.Struct, array_like=True, tag=str.lower):
    """A message. Its name is that of its class, in lower case."""


class Join(_Message):
    arrival: Arrival


class Stdin(_Message):
    keys: str


class Resize(_Message):
    size: Size


class Ping(_Message):
    token: int | float | str | None = None


class Focus(_Message):
    pass


class Blur(_Message):
    pass


class Talk(_Message):
    text: str


Message = Join | Stdin | Resize | Ping | Focus | Blur | Talk
_DECODER: msgspec.json.Decoder[Message] = msgspec.json.Decoder(Message)


def read_message(frame: str) -> Message | None:
    """Return the message in a frame from the network, or None if the frame holds no valid message."""
    try:
        return _DECODER.decode(frame)
    except (ValueError, msgspec.DecodeError, RecursionError):
        return None
