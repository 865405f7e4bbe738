"""A recap as one page of HTML, with no script and nothing to fetch."""

from sequelae.campaign import Recap
from sequelae.exchange.recap import figure
from sequelae.exchange.recap.document import document_of
from sequelae.i18n import language


def to_html(recap: Recap) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("sequelae.exchange.recap"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    page = environment.get_template("recap.html").render(document=document_of(recap), figure=figure, lang=language())
    # Plain ASCII survives any console and any redirection.
    return page.encode("ascii", "xmlcharrefreplace").decode()
