"""What the tests of spreadsheets share."""

import io
from pathlib import Path

import msgspec
import openpyxl
import pytest

from sequelae.errors import Refused
from sequelae.exchange.spreadsheets.plan import plan
from sequelae.exchange.spreadsheets.reading import Choices, read

PEOPLE = """name,endurance,points,npc,head,trunk,arms,First aid,Pilot,notes
Maëlle d'Orée,3,7,no,,2/5/1,1/1/2,45,30,Médecin à Orléans
Théo Lebœuf,4,8,yes,2/3/4,,,,,"Tall, quiet"
"""


def planned(campaign, content, **choices):
    if not isinstance(content, Path):
        Path("sheet.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        content = Path("sheet.csv")
    return plan(campaign, read(campaign, content, Choices(**choices)))


def load(campaign, content, **choices):
    (result := planned(campaign, content, **choices)).apply(campaign)
    return result


def refusal(campaign, content, **choices):
    version = campaign.version()
    with pytest.raises(Refused) as caught:
        load(campaign, content, **choices)
    assert campaign.version() == version
    return str(caught.value)


def workbook(*sheets, formats=None, merged=(), titles=()):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for index, rows in enumerate(sheets):
        sheet = book.create_sheet() if index else book.active
        if titles:
            sheet.title = titles[index]
        for row in rows:
            sheet.append(row)
    for place, number_format in (formats or {}).items():
        book.active[place].number_format = number_format
    for area in merged:
        sheet.merge_cells(area)
    book.save(content)
    return content.getvalue()


def world(campaign):
    with campaign.views.now() as play:
        return play.world


def character(campaign, name):
    return next(found for found in world(campaign).characters.values() if found.name == name)


def gear(owner):
    items = [msgspec.to_builtins(item) for item in owner.armour + owner.weapons]
    return [{key: value for key, value in item.items() if key != "id"} for item in items]


def roster(campaign):
    now = world(campaign)
    people = now.characters.values()
    return [(c.name, c.npc, c.hidden, c.notes, c.secret, c.attributes, c.skills, gear(c)) for c in people], gear(now)
