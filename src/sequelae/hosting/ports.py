"""Explaining why a server cannot listen."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.text import shortened


@contextmanager
def refusing_bad_address(host: str, port: int, option: str) -> Iterator[None]:
    """Turn a failure to listen into a refusal. `option` is the command's option that chooses this port."""
    try:
        yield
    except (OSError, ValueError) as error:
        number = error.errno if isinstance(error, OSError) else None
        if number == errno.EADDRINUSE:
            message = _("Port {port} is already in use on {host}. Stop what uses it, or choose another with {option}.")
        elif number == errno.EACCES:
            message = _("You may not listen on port {port}. Choose one above 1023 with {option}.")
        else:
            message = _("“{host}” is not an address of this machine. Try 127.0.0.1, or 0.0.0.0 for all of them.")
        raise Refused(message.format(host=shortened(host), port=port, option=option)) from error
