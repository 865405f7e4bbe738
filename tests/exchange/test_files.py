import os
from pathlib import Path

import pytest

from sequelae.errors import Refused
from sequelae.exchange import document, files


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
def test_what_replaces_a_private_file_is_private(silicium, tmp_path):
    (path := tmp_path / "secrets.json").touch(0o600)
    files.write(path, b"new", silicium.path, force=True)
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o600)


@pytest.mark.parametrize(("typed", "name"), [("'my file.csv' ", "my file.csv"), ("'Tis.csv", "'Tis.csv")])
def test_only_a_pair_of_quotes_is_taken_off_a_name(typed, name):
    assert files.typed_path(typed) == Path(name).absolute()


def test_restore_does_not_call_a_backup_or_a_roster_damaged(silicium, tmp_path):
    silicium.backup(tmp_path / "copy.sequelae")
    (tmp_path / "roster.csv").write_text("name\nAna\n")
    for name, advice in (("copy.sequelae", "open it with “play”"), ("roster.csv", "is not an export of")):
        with pytest.raises(Refused, match=advice):
            document.restore(tmp_path / name, tmp_path / "new.sequelae")
    assert not (tmp_path / "new.sequelae").exists()
