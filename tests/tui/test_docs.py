"""The parts of the docs that the app writes. UPDATE_DOCS=1 rewrites them."""

import os
import re
from pathlib import Path

import pytest

from sequelae.campaign.campaign import Campaign
from sequelae.cli.demos import demos
from sequelae.tui.campaigns import CAMPAIGN_COMMANDS
from sequelae.tui.pages import TABS
from tests.tui.driver import playing
from tests.tui.test_app import EVERYWHERE

ROOT = Path(__file__).parents[2]


def assert_current(name, content):
    path = ROOT / "docs" / name
    if os.environ.get("UPDATE_DOCS"):
        path.write_text(content, encoding="utf-8")
    assert path.read_text(encoding="utf-8") == content


def keys_page():
    """docs/keys.md, from the same lists as the keys themselves."""
    groups = {
        "The list of campaigns": CAMPAIGN_COMMANDS,
        "On every page": EVERYWHERE,
        **{tab.title: tab.page.commands for tab in TABS},
    }
    page = "# Keys\n\n`?` shows the keys of the screen that you are on, and `K` changes one. "
    page += "Changes are kept by id under `keys` in `settings.json`.\n"
    for title, commands in groups.items():
        page += f"\n## {title}\n\n| key | does | id |\n|---|---|---|\n"
        page += "".join(
            f"| {f'`{c.default_key}`' if c.default_key else 'palette'} | {c.help} | `{c.id}` |\n" for c in commands
        )
    return page


def test_the_keys_page_is_current():
    assert_current("keys.md", keys_page())


async def test_the_readmes_picture_is_current():
    with Campaign.open(demos()[0].create()) as campaign:
        async with playing(campaign, (100, 26)) as gm:
            await gm.press("down", "down")
            assert gm.controller.selected.name == "Éloïse"
            await gm.text()
            picture = gm.app.export_screenshot(simplify=True)
    # Web fonts cannot load inside a README, and the generated ids change from run to run.
    picture = re.sub(r"@font-face {.*?}\s*", "", picture, flags=re.DOTALL)
    picture = picture.replace("<svg ", '<svg xml:space="preserve" ', 1)
    assert_current("table.svg", re.sub(r"terminal-[0-9]+", "terminal", picture))


@pytest.mark.parametrize("page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []
