import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, Phase, settings
from sqlalchemy import create_engine

from sequelae import i18n
from sequelae.rules import game
from sequelae.store import connections, sqlite
from tests import reuse
from tests.browser import browser, page  # noqa: F401  They are fixtures.

gc.set_threshold(200_000)  # Each app leaves many objects, and the default goes through them too often.

if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # Under nohup, the programs that the tests start would ignore it too.

for variable in ("NO_COLOR", "TEXTUAL_THEME"):
    os.environ.pop(variable, None)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=list(HealthCheck),
    # Shrinking a failed story takes minutes, so only a hunt does it.
    phases=list(Phase) if "SEQUELAE_HUNT" in os.environ else [Phase.explicit, Phase.generate],
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Modules and collected tests last until the end, so the garbage collector need not go through them again."""
    gc.freeze()


def pytest_xdist_auto_num_workers():
    """One more than there are cores: tests of screens and of other processes spend time waiting."""
    return min(8, (os.cpu_count() or 1) + 1)


@pytest.fixture(autouse=True, scope="session")
def _statements_are_compiled_once():
    """SQLAlchemy compiles them again for each file, and the tests open thousands."""
    dialects, compiled = [], {}

    def sharing(*arguments, **options):
        engine = create_engine(*arguments, **options, execution_options={"compiled_cache": compiled})
        if not dialects:
            dialects.append(engine.dialect)
        engine.dialect = dialects[0]  # It is part of the cache's key.
        return engine

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(connections, "create_engine", sharing)
        yield


@pytest.fixture(autouse=True, scope="session")
def _styles_are_parsed_once():
    """Textual parses them again for each app."""
    import sequelae.tui  # noqa: F401, I001  It must come before Textual.
    from textual.css.stylesheet import Stylesheet

    parse, parsed = Stylesheet._parse_rules, {}

    def sharing(sheet, *arguments, **options):
        if (key := (repr(sheet._variables), *arguments, *options.items())) not in parsed:
            parsed[key] = parse(sheet, *arguments, **options)
        return parsed[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Stylesheet, "_parse_rules", sharing)
        yield


@pytest.fixture(autouse=True, scope="session")
def _rule_tables_are_validated_once():
    """A campaign validates its tables whenever it is opened. Tables with house rules are still validated each time."""
    validate = game.validated
    validated = {}

    def sharing(shape, base, overrides, *lists):
        if overrides:
            return validate(shape, base, overrides, *lists)
        key = (shape, repr(base), repr(lists), i18n.language())
        if key not in validated:
            validated[key] = validate(shape, base, overrides, *lists)
        return validated[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(game, "validated", sharing)
        yield


@pytest.fixture(autouse=True)
def _writes_do_not_wait_for_the_disk(request, monkeypatch):
    """Only the tests of the file and of its faults need real syncs. A program that a test starts keeps them too."""
    if request.path.parent.name in ("store", "faults"):
        return
    prepared = sqlite.prepared

    def without_syncs(connection):
        prepared(connection).execute("PRAGMA synchronous = OFF")
        return connection

    monkeypatch.setattr(sqlite, "prepared", without_syncs)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own user folder and working folder, and starts in English."""
    monkeypatch.setenv("SEQUELAE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("SEQUELAE_LANG", "en")
    monkeypatch.chdir(tmp_path)
    i18n.set_language("en")
    return tmp_path / "home"


@pytest.fixture
def silicium(tmp_path):
    with reuse.empty(tmp_path / "neon.sequelae", "silicium", "Neon") as campaign:
        yield campaign


@pytest.fixture
def fer(tmp_path):
    with reuse.empty(tmp_path / "marches.sequelae", "fer-et-verbe", "Marches") as campaign:
        yield campaign
