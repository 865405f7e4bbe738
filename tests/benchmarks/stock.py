"""The big campaigns, which are slow to make and so are kept between runs. Their folder can be deleted at any time."""

import getpass
import hashlib
import inspect
import sys
import tempfile
from pathlib import Path

from sequelae.campaign.campaign import Campaign
from sequelae.store import file_format, models, search
from tests.benchmarks import big_campaign
from tests.store import support

FOLDER = Path(tempfile.gettempdir(), f"sequelae-benchmarks-{getpass.getuser()}")
YOUNG, OLD = 30, 300
"""In game sessions, each of 334 actions and 10 characters."""


def _edition():
    sources = "".join(map(inspect.getsource, (models, search, big_campaign, support)))
    return f"format-{file_format.FORMAT_VERSION}-{hashlib.sha256(sources.encode()).hexdigest()[:12]}"


def _kept(name, make):
    path = FOLDER / _edition() / f"{name}.sequelae"
    if not path.exists():
        print(f"Making {path}, once.", file=sys.stderr)
        FOLDER.mkdir(mode=0o700, exist_ok=True)
        path.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as aside:  # An interrupted run leaves no half campaign.
            make(draft := Path(aside, path.name))
            draft.replace(path)
    return path


def never_searched(sessions):
    return _kept(f"{sessions}-sessions", lambda draft: big_campaign.generate(draft, sessions))


def indexed(sessions):
    """Its search index is brought up to date each time, as a change of wording calls for a new one."""
    path = _kept(f"{sessions}-sessions-indexed", lambda draft: draft.write_bytes(never_searched(sessions).read_bytes()))
    with Campaign.open(path) as campaign:
        if campaign.views.search_backlog():
            print(f"Indexing {path}, once.", file=sys.stderr)
            campaign.views.journal(search="rain", limit=1)
    return path


def played(sessions):
    """With every action really performed, where the others are mostly copies of one game session."""

    def make(draft):
        draft.write_bytes((played(sessions - 1) if sessions > 2 else never_searched(1)).read_bytes())
        with Campaign.open(draft, author="gm") as campaign:
            big_campaign.play_session(campaign)

    return _kept(f"{sessions}-sessions-played", make)
