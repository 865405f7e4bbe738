"""The process that runs one guest's app. It loads the app, then waits for the server to say who the guest is.

Standard input and output are the guest's terminal. Standard error is a log, so that no traceback can reach the guest.
"""

import fcntl
import json
import os
import signal
import sys
import termios
from pathlib import Path

from sequelae.errors import Refused
from sequelae.hosting.guest_app import GuestApp, warm_up
from sequelae.hosting.processes import REFUSED, GuestConfig
from sequelae.signals import Stopped
from sequelae.tui.workarounds import draw_on


def main() -> None:
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # A server under nohup ignores it, but a guest must end with it.
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)  # Or it would hear of no resize, nor of the server's death.
    terminal = sys.stdout
    sys.stdout = sys.stderr
    draw_on(terminal)
    warm_up()
    with os.fdopen(int(sys.argv[1]), "rb") as pipe:
        message = pipe.read()
    if not message:
        return
    config = GuestConfig(**json.loads(message))
    try:
        app = GuestApp.of(config)
        app.own_keys = None if config.gm else Path(config.own_keys)
        app.play()
    except Refused as refusal:
        print(refusal, file=terminal, flush=True)
        raise SystemExit(REFUSED) from None
    except Stopped as stopped:
        raise SystemExit(stopped.exit_code) from None


if __name__ == "__main__":
    main()
