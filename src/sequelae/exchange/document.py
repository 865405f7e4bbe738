"""Export a whole campaign as one JSON document, and restore a campaign from one. docs/files.md has the format."""

import hashlib
import json
from pathlib import Path

from sequelae.campaign import FORMAT_VERSION, Campaign, Dump, Unsound, rebuild, tables_of
from sequelae.errors import Refused
from sequelae.exchange import files
from sequelae.i18n import _

MARK = "sequelae-campaign"
MEGABYTES = 1_000


def checksum(tables: Dump) -> str:
    """Return a hash of the tables' values, which does not depend on the file's indentation or line ends.

    The order of keys counts, because a die picks from a rule table by position.
    """
    return hashlib.sha256(json.dumps(tables, separators=(",", ":")).encode()).hexdigest()


def render(campaign: Campaign) -> bytes:
    """Return the export of a campaign. Each row has its own line, so that `diff` can compare two exports."""
    tables = tables_of(campaign)
    head = json.dumps({"document": MARK, "format": FORMAT_VERSION, "checksum": checksum(tables)})
    blocks = (
        f'"{name}": [' + ",".join(f"\n  {json.dumps(row, ensure_ascii=False)}" for row in rows) + "\n]"
        for name, rows in tables.items()
    )
    return (head.removesuffix("}") + ', "tables": {\n' + ",\n".join(blocks) + "\n}}\n").encode()


def restore(source: Path, destination: Path) -> None:
    """Make a new campaign file from an export. An existing file is never overwritten, and a refusal leaves no file."""
    try:
        content = files.read(source, MEGABYTES)
        if content.startswith(files.SQLITE_MAGIC):
            message = _("{path} is not an export. If it is a backup, it is a campaign already: open it with “play”.")
            raise Refused(message.format(path=files.shown(source)))
        # A file of another kind is not a damaged export.
        document = _parse(content) if source.suffix.lower() == ".json" or b"{" in content[:100] else None
        if not isinstance(document, dict) or document.get("document") != MARK:
            raise Refused(_("{path} is not an export of a Sequelae campaign.").format(path=files.shown(source)))
        version = _version(document, source)
        rebuild(destination, _tables(document), version)
    except Unsound as fault:
        message = _("{path} is damaged: {fault}. No campaign was made.")
        raise Refused(message.format(path=files.shown(source), fault=fault)) from fault


def _parse(content: bytes) -> object:
    try:
        return json.loads(content)
    except json.JSONDecodeError as error:
        raise Unsound(_("it is cut short or is not JSON, at line {line}").format(line=error.lineno)) from error
    except (ValueError, RecursionError) as error:
        raise Unsound(_("it is not JSON text")) from error


def _version(document: dict[str, object], source: Path) -> int:
    """Return the format of an export, refusing one that is newer than this program."""
    version = document.get("format")
    if type(version) is not int or version < 1:
        raise _malformed("format")
    if version > FORMAT_VERSION:
        message = _("{path} comes from a newer Sequelae (format {found}; this one reads up to {known}). Upgrade first.")
        raise Refused(message.format(path=files.shown(source), found=version, known=FORMAT_VERSION))
    return version


def _tables(document: dict[str, object]) -> Dump:
    """Return the tables of an export, after checking their shape and their checksum."""
    tables = document.get("tables")
    if not isinstance(tables, dict) or not all(
        isinstance(rows, list) and all(isinstance(row, dict) for row in rows) for rows in tables.values()
    ):
        raise _malformed("tables")
    if "checksum" not in document:
        raise _malformed("checksum")
    if document["checksum"] not in (None, checksum(tables)):
        raise Unsound(_("its content does not match its checksum"))
    return tables


def _malformed(key: str) -> Unsound:
    return Unsound(_("“{key}” is missing or has the wrong form").format(key=key))
