"""Making a campaign of many years.

One game session is played, and its rows are then copied with their ids and their clock moved on.
"""

import json
import sqlite3
from contextlib import closing

from sequelae.campaign import actions as do
from sequelae.campaign.campaign import Campaign
from tests.store.support import add, shoot

MOOKS = 10
"""In each game session, which then has 334 actions."""
TABLES = ("game_sessions", "characters", "wounds", "actions", "events", "changes")


def play_session(campaign):
    campaign.perform(do.StartSession("Rain", "2026-01-10"))
    for number in range(MOOKS):
        name = f"Ganger {number}"
        add(campaign, name, npc=True, points=25)
        for worn in (False, True):
            campaign.perform(do.EditArmour("Kira", "Vest", {"worn": worn}))
        for blow in range(24):
            shoot(campaign, 1, name, ("trunk", "head", "left-arm")[blow % 3])
        for _round in range(4):
            campaign.perform(do.Advance("6s"))
        shoot(campaign, 2, name)
        campaign.perform(do.SetPresence(name, "retired"))
    campaign.perform(do.WriteNote("The rain has stopped."))
    campaign.perform(do.EndSession())
    campaign.perform(do.WriteNote("A quiet week."))


def _moved(name, row, turn, last, step):
    """The row of the first game session, as it would be `turn` sessions later."""
    row = dict(row)
    links = {"id": name, "action_id": "actions", "character_id": "characters", "row_id": row.get("table_name")}
    for column, target in links.items():
        if target in last and (row.get(column) or 0) > last[target]:
            row[column] += turn * step[target]
    shifts = dict.fromkeys(("at", "clock", "started_at", "ended_at"), step["clock"]) | {"attacks": step["attacks"]}
    shifts |= {"session": 1} | ({"number": 1} if name == "game_sessions" else {})
    row |= {column: row[column] + turn * shift for column, shift in shifts.items() if row.get(column) is not None}
    if "dice_key" in row:
        row["dice_key"] += f"/{turn}"
    if name == "changes":
        for side in ("before", "after"):
            if row[side] and (row["table_name"] != "characters" or "dice_key" in row[side]):
                row[side] = json.dumps(_moved(row["table_name"], json.loads(row[side]), turn, last, step))
    return row


def _last_ids(connection):
    return {name: connection.execute(f"SELECT coalesce(max(id), 0) FROM {name}").fetchone()[0] for name in TABLES}


def generate(path, sessions):
    with Campaign.create(path, "silicium", seed=1, author="gm") as campaign, closing(sqlite3.connect(path)) as file:
        add(campaign)
        campaign.perform(do.AddArmour("Kira", "Vest", "trunk", "2/5/1"))
        last = _last_ids(file)
        play_session(campaign)
        file.row_factory = sqlite3.Row
        step = {name: highest - last[name] for name, highest in _last_ids(file).items()}
        step |= dict(file.execute("SELECT clock, attacks FROM campaign").fetchone())
        for name in TABLES:
            rows = file.execute(f"SELECT * FROM {name} WHERE id > ?", (last[name],)).fetchall()
            copies = (
                tuple(_moved(name, row, turn, last, step).values()) for turn in range(1, sessions) for row in rows
            )
            file.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * len(rows[0]))})", copies)
        file.execute("UPDATE campaign SET clock = clock * ?, attacks = attacks * ?", (sessions, sessions))
        file.commit()
