"""The process that runs the app of a player who came by a link. It loads the app, then waits to be told who they are.

Standard input and output carry the packets of Textual's web driver. Standard error is a log, so that no traceback can
reach the player.
"""

import io
import sys
from contextlib import suppress

import msgspec
from textual_serve.app_service import AppService

from sequelae.errors import Refused
from sequelae.hosting.guest_app import warm_up
from sequelae.hosting.processes import REFUSED, GuestConfig
from sequelae.hosting.web.browser_app import BrowserApp
from sequelae.signals import Stopped


def main() -> None:
    server = sys.stdout.buffer
    sys.stdout = sys.stderr
    warm_up()
    # This read is unbuffered, so that it takes none of the packets that follow the line.
    line = io.FileIO(sys.stdin.fileno(), closefd=False).readline()
    if not line:
        return
    try:
        BrowserApp.of(msgspec.json.decode(line, type=GuestConfig)).play()
    except Refused as refusal:
        notice = msgspec.json.encode({"type": "refusal", "words": str(refusal)})
        with suppress(OSError):
            server.write(AppService.encode_packet(b"M", notice))
            server.flush()
        raise SystemExit(REFUSED) from None
    except Stopped as stopped:
        raise SystemExit(stopped.exit_code) from None


if __name__ == "__main__":
    main()
