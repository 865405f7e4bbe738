"""Naming, inside a sentence, an NPC who is called by what they are, such as a night guard or a wolf."""

from functools import lru_cache

from sequelae.i18n import language

_ENGLISH_NOUNS = """
    archer assassin bandit barman bear beast beggar boar bodyguard boss bouncer brigand brute captain chief cop
    courier cultist cutthroat demon doctor dog dragon driver drone ganger ghoul giant goblin guard gun gunman horse
    hound hunter innkeeper knight leader lookout mercenary merchant monk ogre orc pirate priest raider rat robot sailor
    scout sentry sergeant skeleton smuggler snake sniper soldier spider spy stranger thief thug troll turret warden
    watchman witch wolf zombie
"""
_MASCULINE_NOUNS = """
    archer assassin bandit brigand capitaine chasseur chef cheval chevalier chien contrebandier cultiste docteur dragon
    drone démon espion flic garde gardien gobelin guetteur géant loubard loup malfrat marchand marin mendiant mercenaire
    moine médecin ogre orque ours pillard pirate prêtre rat robot sanglier sergent serpent soldat squelette tireur troll
    tueur videur vigile voleur voyou zombie éclaireur écorcheur
"""
_FEMININE_NOUNS = """
    araignée archère brute bête chasseuse chienne espionne gardienne goule louve marchande mendiante prêtresse
    sentinelle sorcière tireuse tourelle tueuse voleuse éclaireuse
"""
_ENGLISH_HEADS = frozenset(_ENGLISH_NOUNS.split())
_FRENCH_ARTICLES = dict.fromkeys(_MASCULINE_NOUNS.split(), "le ") | dict.fromkeys(_FEMININE_NOUNS.split(), "la ")
_ENGLISH_SMALL_WORDS = frozenset({"a", "an", "the", "of"})


def with_article(name: str) -> str:
    """Return a phrase such as `the night guard` or `l'ogre`, or the name as it is if it may be a proper name.

    A name takes an article only if it is built on a known noun of the reader's language, and if all its words after
    the first are plain words in lower case. So `Guard 2`, `Captain Orrel` and `Jack the thief` stay as they are.
    """
    return _with_article(name, language())


@lru_cache(maxsize=1024)
def _with_article(name: str, code: str) -> str:
    lowered = name.lower()
    words = lowered.split()
    if not words or name[1:] != lowered[1:] or not all(word.replace("-", "").isalpha() for word in words):
        return name
    if code != "fr":
        is_common = words[-1] in _ENGLISH_HEADS and _ENGLISH_SMALL_WORDS.isdisjoint(words)
        return f"the {lowered}" if is_common else name
    if words[0] not in _FRENCH_ARTICLES:
        return name
    article = "l'" if lowered.startswith(tuple("aeéiou")) else _FRENCH_ARTICLES[words[0]]
    return article + lowered
