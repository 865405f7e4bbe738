"""The real `sequelae serve`, on the loopback address."""

import json
import subprocess
import sys
from contextlib import contextmanager

from tests.terminal import PATIENCE


@contextmanager
def serving(campaign):
    """Serve the campaign inside the block, and yield the address of its page. The server must end without an error."""
    command = [sys.executable, "-m", "sequelae", "serve", campaign.path, "--port", "0", "--web-port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            welcome = process.stdout.readline()
            assert welcome, process.stderr.read()
            yield f"http://127.0.0.1:{json.loads(welcome)['web_port']}/"
        finally:
            process.terminate()
            log = process.communicate(timeout=PATIENCE)[1]
    assert "Traceback" not in log, log
