"""What import-linter's contracts cannot say."""

import subprocess
import sys
from graphlib import TopologicalSorter

import grimp
import pytest

from sequelae.lazy import submodule_loader
from sequelae.rules.registry import games
from sequelae.rules.vocabulary import SKILLS


def test_no_module_imports_itself_by_way_of_others():
    graph = grimp.build_graph("sequelae", exclude_type_checking_imports=True, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)  # A CycleError names the modules.


def test_the_app_loads_without_the_libraries_that_few_runs_need():
    program = "import sys, sequelae.cli.program, sequelae.tui.pages.table.page; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], check=True, capture_output=True, text=True).stdout.split()
    slow = {"alembic", "asyncssh", "babel", "filelock", "jinja2", "openpyxl", "psutil", "segno", "sequelae.rules.games"}
    assert not slow.intersection(loaded)
    later = ["campaign.chronicle", "exchange.site", "exchange.recap", "tui.flows.planner", "tui.pages.sheet"]
    assert not {f"sequelae.{name}" for name in later}.intersection(loaded)


def test_no_usual_skill_is_a_vital_attribute_of_a_game():
    """The `add` command relies on this to accept a usual skill without importing every game."""
    for game in games().values():
        assert not set(game.sheet.vital_keys).intersection(SKILLS)


def test_a_package_imports_a_module_on_first_use_and_knows_no_other_name():
    load = submodule_loader("sequelae.tui.flows")
    assert load("planner") is sys.modules["sequelae.tui.flows.planner"]
    with pytest.raises(AttributeError, match="plannner"):
        load("plannner")
