"""What the user can do from any page. Write `flows.aid.give_aid` to import a flow only when it is first used."""

from typing import TYPE_CHECKING

from sequelae.lazy import submodule_loader

if TYPE_CHECKING:
    from sequelae.tui.flows import (
        agenda,
        aid,
        attack,
        awards,
        bestiary,
        care,
        conditions,
        death,
        declared,
        documents,
        exchange,
        game_actions,
        giving,
        guests,
        handout,
        hazards,
        history,
        hit,
        importing,
        invitation_message,
        looting,
        loss,
        newcomers,
        notes,
        opening,
        own_defence,
        own_dice,
        place_comparison,
        planner,
        proposing,
        purchases,
        recap,
        remedy,
        requests,
        roster,
        sending,
        sessions,
        site,
        striking,
        surgery,
        talk,
        timeline,
        tracks,
        treating,
        turns,
        waiting,
        weapon_figures,
        week,
    )
else:
    __getattr__ = submodule_loader(__name__)
