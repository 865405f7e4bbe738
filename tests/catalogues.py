"""The messages in the source and in the French catalogues.

`python -m tests.catalogues PATH...` prints, ready to paste in a .po file, the messages under those paths that have
no translation yet.
"""

import ast
import sys
from pathlib import Path

import jinja2
from babel.messages import Catalog, pofile
from jinja2 import nodes

from sequelae.i18n import CATALOGUES

SOURCE = CATALOGUES.parent
# How many leading arguments of each function are messages.
MARKERS = {"_": 1, "N_": 1, "ngettext": 2, "pgettext": 2}


def _messages_in_template(file):
    for call in jinja2.Environment().parse(file.read_text(encoding="utf-8")).find_all(nodes.Call):
        if getattr(call.node, "name", None) == "_":
            yield None, call.args[0].value


def _messages_in(file):
    if file.suffix == ".html":
        yield from _messages_in_template(file)
        return
    # Babel's own extractor does not see inside f-strings on Python 3.11.
    calls = (node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = getattr(call.func, "id", None)
        arguments = call.args[: MARKERS.get(name, 0)]
        if arguments and all(isinstance(argument, ast.Constant) for argument in arguments):
            words = tuple(argument.value for argument in arguments)
            yield {"pgettext": words, "ngettext": (None, words)}.get(name, (None, words[0]))


def _source_files(path):
    return sorted([*path.rglob("*.py"), *path.rglob("*.html")]) if path.is_dir() else [path]


def source_messages(*paths):
    """(context, message or (singular, plural)) for each message, in source order."""
    files = [file for path in paths or [SOURCE] for file in _source_files(path)]
    return list(dict.fromkeys(message for file in files for message in _messages_in(file)))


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
    catalogue = Catalog()
    for context, message in untranslated(*map(Path, sys.argv[1:])):
        catalogue.add(message, context=context).flags.clear()
    pofile.write_po(sys.stdout.buffer, catalogue, width=0, omit_header=True, no_location=True)
