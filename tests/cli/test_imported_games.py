"""A command imports no game but that of its campaign."""

import subprocess
import sys

PROGRAM = """
import sys
import sequelae
from sequelae.cli.demos import demos
from sequelae.campaign import summarise
from pathlib import Path

path = sys.argv[1]
demos()
summarise(Path(path))
sequelae.run(path, "hit", "ana", "--level", "1", "--description", "Cut")
sequelae.run(path, "do", "recover", "ana", "--dice", "2", "--roll", "recover=4,1")
packages = [name for name, module in sys.modules.items() if hasattr(module, "GAME") and ".rules.games." in name]
print(*sorted({name.split(".")[3] for name in packages}))
"""


def test_a_command_with_a_games_options_imports_only_that_game(cli, tmp_path):
    path = str(tmp_path / "crew.sequelae")
    cli(["new", path, "--rules", "blades"])
    cli(["add", path, "Ana", "prowess=2"])
    result = subprocess.run([sys.executable, "-c", PROGRAM, path], capture_output=True, text=True, check=True)
    assert result.stdout.split() == ["blades"]
