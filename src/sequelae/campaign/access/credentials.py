"""What a guest logs in with: public keys, passphrases and links.

No refusal quotes the text of a key, since it may be a secret. We generate every passphrase and link, so that none
is weak, and we only keep a hash of it.
"""

import hashlib
import hmac
import json
import re
import secrets
import warnings
from pathlib import Path

from sequelae.campaign.access.host import write_private
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.text import clean, fold

LONGEST_KEYS = 32_000
MOST_ADDED_KEYS = 10
PRIVATE_KEY = re.compile(r"PRIVATE KEY|PuTTY-User-Key-File|b3BlbnNzaC1rZXktdjE")  # The last is "openssh-key-v1".
# A block, as PuTTY and RFC 4716 have it, or else a line.
_ENTRY = re.compile(r"^-{4,5} ?BEGIN(?:.*\n(?!-{4,5} ?BEGIN))*?-{4,5} ?END.*|.+", re.MULTILINE)
_CERTIFICATE = re.compile(r"-cert-v\d+@openssh\.com AAAA|BEGIN CERTIFICATE")
_AFTER_OPTIONS = re.compile(r"\S +(?:ssh|ecdsa|sk)-\S+ +AAAA")

# Lower-case letters need no second keyboard on a phone. Four words of 14³ x 5² spellings make 64.3 bits.
_CONSONANTS = "bdfhjkmnprstvz"
_VOWELS = "aeiou"
WORD = (_CONSONANTS, _VOWELS, _CONSONANTS, _VOWELS, _CONSONANTS)
WORDS = 4
_LONGEST_TYPED = 200
_LINK_BYTES = 16
_HASH = re.compile(r"scrypt:([0-9a-f]{32}):[0-9a-f]{64}")

# AsyncSSH names obsolete algorithms as it is imported, which its cryptography library reports on the terminal.
warnings.filterwarnings("ignore", module=r"asyncssh\.")


def fingerprints(text: str) -> tuple[str, ...]:
    """Return the fingerprint of every key in a text. Refuse the whole text if one key cannot be read."""
    if PRIVATE_KEY.search(text):
        message = _("That is a private key, which must stay with its owner. Use the public one, in the .pub file.")
        raise Refused(message, field="key")
    lines = [" ".join(clean(line).split()) for line in text[:LONGEST_KEYS].splitlines()]
    entries = _ENTRY.findall("\n".join(line for line in lines if not line.startswith("#")))
    if not entries or len(text) > LONGEST_KEYS:
        raise _refusal("")
    return tuple(dict.fromkeys(map(_fingerprint, entries)))


def added_keys(path: Path) -> tuple[str, ...]:
    """Return the fingerprints of the keys that a player has added. A damaged list counts as empty."""
    try:
        return tuple(map(clean, json.loads(path.read_bytes())["keys"]))
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return ()


def add_keys(path: Path, text: str, *, replacing: bool = False) -> tuple[str, ...]:
    """Add keys to the list that a player keeps for themselves, and return that list.

    A player can write this list but never their invitation, so a player cannot restore a withdrawn invitation.
    """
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


def new_passphrase() -> str:
    return "-".join("".join(map(secrets.choice, WORD)) for _word in range(WORDS))


def hashed(passphrase: str, salt: str = "") -> str:
    """Return a salted hash. Case, accents, spaces and punctuation are ignored, as a phone's keyboard adds them."""
    salt = salt or secrets.token_hex(16)
    letters = "".join(filter(str.isalnum, fold(passphrase[:_LONGEST_TYPED])))
    digest = hashlib.scrypt(letters.encode(), salt=bytes.fromhex(salt), n=2**14, r=8, p=1, dklen=32)
    return f"scrypt:{salt}:{digest.hex()}"


def is_hash(saved: object) -> bool:
    return isinstance(saved, str) and _HASH.fullmatch(saved) is not None


def is_passphrase(typed: str, saved: str) -> bool:
    """Say whether a passphrase matches a hash.

    The check takes just as long when the hash is empty, so its timing does not reveal who is invited.
    """
    known = _HASH.fullmatch(saved)
    return hmac.compare_digest(hashed(typed, known[1] if known else ""), saved)


def new_link_secret() -> str:
    """Return 128 random bits, as text that can stand in a link."""
    return secrets.token_urlsafe(_LINK_BYTES)


def link_hash(secret: str) -> str:
    """Return the hash under which a link is kept. The secret is too long to guess, so a fast hash is enough."""
    return "sha256:" + hashlib.sha256(secret.encode(errors="replace")).hexdigest()
