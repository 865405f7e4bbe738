"""A handout as one page of HTML, with no script and nothing to fetch."""

from sequelae.exchange.handout.document import Handout
from sequelae.exchange.recap.html import in_ascii, templates


def to_html(handout: Handout) -> str:
    template = templates("sequelae.exchange.handout").get_template("handout.html")
    return in_ascii(template.render(handout=handout))
