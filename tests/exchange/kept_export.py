"""Write the export that every later release must restore: `python -m tests.exchange.kept_export`.

Run it once for each format, before that format is released. The file of a released format is never written again.
"""

import tempfile
from pathlib import Path

from sequelae.campaign import actions
from sequelae.campaign.campaign import Campaign
from sequelae.campaign.files.transfer import FORMAT_VERSION
from sequelae.exchange import document
from tests.store.support import add, shoot

FOLDER = Path(__file__).with_name("exports")


def play(campaign):
    """Kira takes a critical of gravity 2 in session 1; in session 2, the arrival of Zoé is undone."""
    campaign.perform(actions.ChangeRules({"armour.only_best_counts": True}))
    add(campaign, secret="Owes the Éclipse a favour", first_aid=40)
    add(campaign, "Sniper", npc=True, hidden=True)
    campaign.perform(actions.AddArmour("Kira", "Helmet", "head", "2/3/4"))
    campaign.perform(actions.AddWeapon("Sniper", "Rifle", {"damage": 9, "with": "firearm"}))
    campaign.perform(actions.StartSession("Rain", "2025-01-31"))
    shoot(campaign, 8)
    campaign.perform(actions.AddSequela("Kira", "limp", location="left-leg"))
    campaign.perform(actions.EndSession())
    campaign.perform(actions.StartSession("Fog", "2025-02-07"))
    add(campaign, "Dropped")
    campaign.undo()
    campaign.perform(actions.EditCharacter("Kira", {"points": 9}))
    add(campaign, "Zoé")
    campaign.undo()


def make():
    with (
        tempfile.TemporaryDirectory() as folder,
        Campaign.create(Path(folder, "kept.sequelae"), "silicium", seed=1, title="Kept", author="gm") as campaign,
    ):
        play(campaign)
        return document.render(campaign)


def kept(version):
    """Return the export of a format. That of a format which is not released yet is made afresh."""
    path = FOLDER / f"format-{version}.json"
    if version == FORMAT_VERSION and not path.exists():
        return make()
    return path.read_bytes()


def main():
    (FOLDER / f"format-{FORMAT_VERSION}.json").write_bytes(make())


if __name__ == "__main__":
    main()
