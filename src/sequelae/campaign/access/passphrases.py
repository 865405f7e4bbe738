"""Players' passphrases. We make them, so none is weak, and we keep only a salted hash."""

import hashlib
import hmac
import re
import secrets

from sequelae.text import fold

# Lower-case letters need no second keyboard on a phone. Four words of 14³ x 5² spellings make 64.3 bits.
_CONSONANTS, _VOWELS = "bdfhjkmnprstvz", "aeiou"
WORD = (_CONSONANTS, _VOWELS, _CONSONANTS, _VOWELS, _CONSONANTS)
WORDS = 4
_LONGEST_TYPED = 200
_HASH = re.compile(r"scrypt:([0-9a-f]{32}):[0-9a-f]{64}")


def new_passphrase() -> str:
    return "-".join("".join(map(secrets.choice, WORD)) for _word in range(WORDS))


def hashed(passphrase: str, salt: str = "") -> str:
    """Case, accents, spaces and punctuation do not count: a phone's keyboard adds them unasked."""
    salt = salt or secrets.token_hex(16)
    letters = "".join(filter(str.isalnum, fold(passphrase[:_LONGEST_TYPED])))
    digest = hashlib.scrypt(letters.encode(), salt=bytes.fromhex(salt), n=2**14, r=8, p=1, dklen=32)
    return f"scrypt:{salt}:{digest.hex()}"


def is_hash(saved: object) -> bool:
    return isinstance(saved, str) and _HASH.fullmatch(saved) is not None


def is_passphrase(typed: str, saved: str) -> bool:
    """With nothing saved it takes just as long, so that the time tells nobody who is invited."""
    known = _HASH.fullmatch(saved)
    return hmac.compare_digest(hashed(typed, known[1] if known else ""), saved)
