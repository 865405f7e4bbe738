"""Naming a weapon inside a sentence."""

from sequelae.i18n import language

_ENGLISH_NOUNS = """
    axe bat baton blade blaster bow carbine chain club crossbow crowbar cudgel dagger flail flamethrower grenade gun
    halberd hammer hatchet javelin katana knife lance longbow longsword machete mace musket pike pistol quarterstaff
    rapier revolver rifle sabre shortbow shortsword shotgun sling spear staff stick sword taser torch warhammer whip
"""
_MASCULINE_NOUNS = """
    arc bâton couteau coutelas espadon fléau fouet fusil glaive gourdin javelot katana lance-flammes marteau mousquet
    pistolet pistolet-mitrailleur poignard revolver sabre taser épieu
"""
_FEMININE_NOUNS = """
    arbalète barre batte carabine chaîne dague fronde grenade hache hachette hallebarde lame lance machette masse
    massue matraque mitraillette mitrailleuse pique rapière torche vouge épée
"""
_SHOOTING_NOUNS = """
    blaster bow carbine crossbow gun longbow musket pistol revolver rifle shortbow shotgun sling
    arbalète arc carabine fronde fusil mitraillette mitrailleuse mousquet pistolet pistolet-mitrailleur
"""
_FRENCH_ARTICLES = dict.fromkeys(_MASCULINE_NOUNS.split(), "un") | dict.fromkeys(_FEMININE_NOUNS.split(), "une")
_NATURAL_WEAPONS = {
    "en": {
        "fist": "with a punch",
        "fists": "with a punch",
        "kick": "with a kick",
        "bite": "with a bite",
        "claws": "with a swipe of the claws",
    },
    "fr": {
        "poing": "d'un coup de poing",
        "poings": "d'un coup de poing",
        "coup de pied": "d'un coup de pied",
        "morsure": "d'une morsure",
        "griffes": "d'un coup de griffes",
    },
}


def with_weapon(name: str) -> str:
    """Return a phrase such as `with a shot from a pistol` or `avec une épée longue`, or nothing for an empty name.

    A weapon takes an article only when its name is built on a common noun of the reader's language. Any other name
    may be the weapon's own, and stays as it was typed: `with Excalibur`.
    """
    words = name.split()
    if not words:
        return ""
    french = language() == "fr"
    natural = _NATURAL_WEAPONS[language()]
    noun = words[0] if french else words[-1]
    if phrase := natural.get(name.lower()) or natural.get(noun.lower()):
        return phrase
    preposition = "avec" if french else "with"
    article = _french_article(words) if french else _english_article(words)
    if not article or name[1:] != name[1:].lower():
        return f"{preposition} {name}"
    if noun.lower() not in _SHOOTING_NOUNS.split():
        return f"{preposition} {article} {name.lower()}"
    # "Hits with a pistol" would be read as a blow with its butt.
    if not french:
        return f"with a shot from {article} {name.lower()}"
    return f"d'un tir d'{name.lower()}" if name.lower().startswith("a") else f"d'un tir de {name.lower()}"


def is_bite(weapon: str) -> bool:
    """Say whether a weapon is a bite, for which a sentence has a verb of its own."""
    return weapon.lower() in ("bite", "morsure")


def _french_article(words: list[str]) -> str:
    return _FRENCH_ARTICLES.get(words[0].lower(), "")


def _english_article(words: list[str]) -> str:
    first = words[0].lower()
    is_determined = first in ("a", "an", "the", "his", "her", "their") or first.endswith(("'s", "\u2019s"))
    if is_determined or words[-1].lower() not in _ENGLISH_NOUNS.split():
        return ""
    starts_with_vowel = first.startswith(tuple("aeiou")) and not first.startswith(("one", "use", "uti"))
    return "an" if starts_with_vowel else "a"
