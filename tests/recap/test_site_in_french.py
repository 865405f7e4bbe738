"""The facts of a French site in Fer et verbe, where names can begin with an article."""

from sequelae.exchange.site.names import Names
from tests.recap.test_site import pages, play

STORY = """
new --rules fer-et-verbe --seed 3 --title Gué
add Ysolde
add Aubin
add Ogier --npc
add Étranger --npc
add "Le Molosse" --npc
session start
edit Étranger name="Le Borgne"
edit Aubin name=Barbier
fall Ysolde 1 --location left-arm
amputate Barbier --location left-leg
fight start
out "Le Molosse" --reason flees
expose Ysolde --type fire --damage 12 --location trunk --fed --by Ogier
advance 1min --through
fight end
session end
downtime --for 200d --through
"""


def test_the_site_agrees_with_the_journal(cli):
    play(cli, "gue", STORY)
    site = pages(cli, "site gue out --lang fr")
    story = site["session-1.html"].text
    assert story.index("Aubin s'appelle désormais Barbier.") < story.index("Barbier se fait amputer")
    assert "affrontent Ogier et le Molosse." in story
    assert "Le moignon de Barbier cicatrise" in story
    assert "Les soins ont été donnés" not in site["character-ysolde.html"].text


def test_a_name_is_linked_when_its_article_is_lowered_or_contracted():
    names = Names([("Le Borgne", "borgne.html")])
    for words in ("le Borgne", "du Borgne", "au Borgne"):
        assert names.paragraph().linked(words) == f'<a href="borgne.html">{words}</a>'
    assert names.paragraph().linked("le borgne") == "le borgne"
