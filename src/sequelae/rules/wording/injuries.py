"""Naming a limb, a complication or a sequela inside a sentence, with its article."""

import re

from sequelae.i18n import N_, _, language
from sequelae.rules.game import Game

_LIMBS = {
    "left-arm": N_("the left arm"),
    "right-arm": N_("the right arm"),
    "left-leg": N_("the left leg"),
    "right-leg": N_("the right leg"),
    "left-wing": N_("the left wing"),
    "right-wing": N_("the right wing"),
    "left-foreleg": N_("the left foreleg"),
    "right-foreleg": N_("the right foreleg"),
    "left-hind-leg": N_("the left hind leg"),
    "right-hind-leg": N_("the right hind leg"),
    "tail": N_("the tail"),
}
_ENGLISH_WITH_ARTICLE = """
    abscess ankle arm back body chest corset cough crust ear elbow eye face foot forearm fracture grip gut haematoma
    hamstring hand heart heartbeat hernia hollow infection jaw knee leg ligament limp lung maiming muscle nerve nose
    palm patch scar seam shin shoulder spine stitch tail thigh trauma ulcer voice wing wound wrist
"""
_ENGLISH_WITHOUT_ARTICLE = """
    airways bleeding blisters chilblains concussion cracks cramps dehydration drop ears fingers gaps migraines nails
    pain palsy peritonitis pneumonia poisoning ribs seizures shortness sight skin spasms swelling tissue toes vertigo
"""
_MASCULINE_NOUNS = """
    abcès avant-bras bras corps corset coude cœur dos empoisonnement genou hématome jarret ligament muscle nerf nez
    pied poignet point poumon souffle tibia traumatisme ulcère visage œdème œil
"""
_FEMININE_NOUNS = """
    aile arythmie balafre boiterie carapace cheville cicatrice commotion contusion cuisse douleur déshydratation
    fracture hernie hémorragie infection jambe longue main mutilation mâchoire nécrose névralgie oreille paralysie
    paume peau plaie plaque pneumonie poigne poitrine péritonite queue toux voix vue échine épaule
"""
_PLURAL_NOUNS = """
    acouphènes bronches cloques crampes crevasses crises côtes doigts engelures entrailles migraines ongles orteils
    spasmes trous vertiges
"""
_FRENCH_ARTICLES = (
    dict.fromkeys(_MASCULINE_NOUNS.split(), "un")
    | dict.fromkeys(_FEMININE_NOUNS.split(), "une")
    | dict.fromkeys(_PLURAL_NOUNS.split(), "des")
)
_ENGLISH_PREPOSITION = re.compile(" (?:in|of|behind) ")


def limb_words(game: Game, location: str) -> str:
    """Name a limb, as in `the left leg`. A location that a house rule has renamed is given in brackets."""
    label = game.anatomy.label(location)
    words = _(_LIMBS[location]) if location in _LIMBS else ""
    return words if words.endswith(label) else _("a limb ({location})").format(location=label)


def complication_words(name: str, own_words: str) -> str:
    """Return a phrase such as `an abscess`. A name whose article is not known is quoted."""
    known = "" if own_words else _with_article(name)
    return known or _("a complication (“{name}”)").format(name=name)


def sequela_words(name: str, own_words: str) -> str:
    """Return a phrase such as `a limp` or `numb fingers`. A name whose article is not known is quoted."""
    known = "" if own_words else _with_article(name)
    return known or _("a sequela (“{name}”)").format(name=name)


def prosthesis_phrase(name: str) -> str:
    """Return a phrase such as `a wooden leg`. A name whose article is not known is quoted."""
    return _with_article(name[:1].lower() + name[1:]) or _("“{name}”").format(name=name)


def _with_article(name: str) -> str:
    """Return a name from a rule table with the article that its noun takes, or nothing if the noun is not known."""
    if name != name.lower():
        return ""
    first = name.partition(" ")[0]
    if language() == "fr":
        return f"{_FRENCH_ARTICLES[first]} {name}" if first in _FRENCH_ARTICLES else ""
    noun = _ENGLISH_PREPOSITION.split(name)[0].rpartition(" ")[2]
    if noun in _ENGLISH_WITHOUT_ARTICLE.split() or first in ("a", "an", "the"):
        return name
    if noun not in _ENGLISH_WITH_ARTICLE.split():
        return ""
    return f"an {name}" if name.startswith(tuple("aeiou")) else f"a {name}"
