"""Data in and out: spreadsheets, the JSON export, house rules, recaps and the site."""

from typing import TYPE_CHECKING

from sequelae.lazy import submodule_loader

if TYPE_CHECKING:
    from sequelae.exchange import document, export, handout, recap, site, spreadsheets
else:
    __getattr__ = submodule_loader(__name__)
