"""Guests' public keys, from a file or a paste. No refusal quotes the text, since it may be a secret."""

import json
import re
import warnings
from pathlib import Path

from sequelae.campaign.access.host import write_private
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.text import clean

LONGEST_KEYS = 32_000
MOST_ADDED_KEYS = 10
PRIVATE_KEY = re.compile(r"PRIVATE KEY|PuTTY-User-Key-File|b3BlbnNzaC1rZXktdjE")  # The last is "openssh-key-v1".
# A block, as PuTTY and RFC 4716 have it, or else a line.
_ENTRY = re.compile(r"^-{4,5} ?BEGIN(?:.*\n(?!-{4,5} ?BEGIN))*?-{4,5} ?END.*|.+", re.MULTILINE)
_CERTIFICATE = re.compile(r"-cert-v\d+@openssh\.com AAAA|BEGIN CERTIFICATE")
_AFTER_OPTIONS = re.compile(r"\S +(?:ssh|ecdsa|sk)-\S+ +AAAA")

# AsyncSSH names obsolete algorithms as it is imported, which its cryptography library reports on the terminal.
warnings.filterwarnings("ignore", module=r"asyncssh\.")


def fingerprints(text: str) -> tuple[str, ...]:
    """Those of all the keys in a text. One that cannot be read refuses the whole."""
    if PRIVATE_KEY.search(text):
        message = _("That is a private key, which must stay with its owner. Use the public one, in the .pub file.")
        raise Refused(message, field="key")
    lines = [" ".join(clean(line).split()) for line in text[:LONGEST_KEYS].splitlines()]
    entries = _ENTRY.findall("\n".join(line for line in lines if not line.startswith("#")))
    if not entries or len(text) > LONGEST_KEYS:
        raise _refusal("")
    return tuple(dict.fromkeys(map(_fingerprint, entries)))


def added_keys(path: Path) -> tuple[str, ...]:
    """The fingerprints in a player's own list. One that cannot be understood lets nobody in."""
    try:
        return tuple(map(clean, json.loads(path.read_bytes())["keys"]))
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return ()


def add_keys(path: Path, text: str, *, replacing: bool = False) -> tuple[str, ...]:
    """A player writes only this list, and never their invitation, so they cannot undo its withdrawal."""
    keys = tuple(dict.fromkeys([*(() if replacing else added_keys(path)), *fingerprints(text)]))
    if len(keys) > MOST_ADDED_KEYS:
        message = _("You can add at most {count} keys. Replace those that you added before.")
        raise Refused(message.format(count=MOST_ADDED_KEYS), field="key")
    write_private(path, {"keys": keys})
    return keys


def _fingerprint(entry: str) -> str:
    import asyncssh

    try:
        return asyncssh.import_public_key(entry.encode()).get_fingerprint()
    except ValueError:
        raise _refusal(entry) from None


def _refusal(entry: str) -> Refused:
    if _CERTIFICATE.search(entry):
        message = _("That is a certificate. Use the key itself, in the .pub file whose name has no “-cert”.")
    elif _AFTER_OPTIONS.search(entry):
        message = _("Options before a key, such as from=, would not be enforced. Remove them: the key starts the line.")
    else:
        message = _("That is not a public key. One is a line that starts like “ssh-ed25519 AAAA”.")
    return Refused(message, field="key")
