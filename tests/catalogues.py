"""The messages in the source and in the French catalogues.

`python -m tests.catalogues PATH...` prints, ready to paste in a .po file, the messages under those paths that have
no translation yet.
"""

import sys
from pathlib import Path

from babel.messages import Catalog, extract, pofile

from sequelae.i18n import CATALOGUES

SOURCE = CATALOGUES.parent
KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}


def source_messages(*paths):
    """(context, message or (singular, plural)) for each message, in source order."""
    found = {}
    for path in paths or [SOURCE]:
        for file in sorted(path.rglob("*.py")) if path.is_dir() else [path]:
            for _line, message, _comments, context in extract.extract_from_file("python", file, KEYWORDS):
                found[context, message] = None
    return list(found)


def french_messages():
    """(file name, entry) for each entry of each catalogue."""
    for path in sorted((CATALOGUES / "fr").glob("*.po")):
        with path.open("rb") as file:
            yield from ((path.name, entry) for entry in pofile.read_po(file, abort_invalid=True) if entry.id)


def forms(text):
    return list(text) if isinstance(text, tuple | list) else [text]


def untranslated(*paths):
    done = {(entry.context, entry.id) for _name, entry in french_messages() if all(forms(entry.string))}
    return [key for key in source_messages(*paths) if key not in done]


if __name__ == "__main__":
    catalogue = Catalog(locale="fr")
    for context, message in untranslated(*map(Path, sys.argv[1:])):
        catalogue.add(message, context=context).flags.clear()
    pofile.write_po(sys.stdout.buffer, catalogue, width=0, omit_header=True, no_location=True)
