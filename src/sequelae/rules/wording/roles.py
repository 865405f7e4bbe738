"""Naming, inside a sentence, an NPC who is called by what they are, such as a night guard or a wolf."""

from functools import lru_cache

from sequelae.i18n import language

_ENGLISH_NOUNS = """
    acolyte agent alchemist android archer assassin bandit barbarian barman bear beast beggar biker boar bodyguard boss
    bouncer brigand brute bugbear captain chief clerk commoner cop courier crossbowman cultist cutthroat cyborg dealer
    demon deserter doctor dog dragon driver drone druid enforcer farmer fence ferryman ganger gangster gargoyle ghost
    ghoul giant gnoll goblin golem guard guardsman gun gunman hacker harpy henchman hermit highwayman hobgoblin horse
    hound hunter hyena informant innkeeper jailer killer knight kobold leader lieutenant lion lookout mage mastiff mate
    medic mercenary merchant messenger militiaman minotaur monk mummy mutant necromancer nurse officer ogre orc outlaw
    peasant pilgrim pilot pirate poacher priest priestess prisoner raider rat rider robber robot ruffian sailor scout
    sentinel sentry sergeant servant shaman skeleton smuggler snake sniper soldier sorcerer spearman spectre spider spy
    squire stranger swordsman thief thug troll trooper turret vampire veteran villager warden warlock warrior watchman
    werewolf wight witch wizard wolf wraith wyvern zombie
"""
_MASCULINE_NOUNS = """
    agent alchimiste androïde arbalétrier archer assassin aubergiste bandit barbare bourreau braconnier brigand
    capitaine cavalier chaman chasseur chauffeur chef cheval chevalier chien colosse contrebandier cultiste cyborg
    docteur dragon drone druide démon déserteur ermite espion fantôme flic gangster garde gardien geôlier gobelin golem
    guerrier guetteur géant kobold lancier lieutenant lion loubard loup loup-garou mage malfrat marchand marin mendiant
    mercenaire messager milicien minotaure moine molosse motard mutant médecin nécromancien officier ogre orque ours
    passeur paysan pillard pilote pirate policier prisonnier prêtre pèlerin rat robot routier sanglier sbire sergent
    serpent serviteur soldat sorcier soudard spadassin spectre squelette tireur troll truand tueur vampire videur vigile
    villageois voleur voyou vétéran zombie éclaireur écorcheur écuyer
"""
_FEMININE_NOUNS = """
    araignée archère brute bête cavalière chasseuse chienne espionne gardienne gargouille goule guerrière infirmière
    louve marchande mendiante messagère momie ogresse paysanne prisonnière prêtresse sentinelle servante sorcière
    tireuse tourelle tueuse voleuse vouivre éclaireuse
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
