"""Harm that goes on until someone acts, in the order in which it calls for attention."""

from sequelae.campaign.views.danger import Dangers
from sequelae.campaign.views.reading import TableView
from sequelae.campaign.views.sheets import CharacterView, Ongoing
from sequelae.rules.clock import MINUTE
from sequelae.value import Value


class Emergency(Value):
    character: CharacterView
    harm: Ongoing


def _urgency(emergency: Emergency, dangers: Dangers) -> tuple[object, ...]:
    """Higher is more urgent. An exposure that strikes less than once a minute, as cold does, comes after bleeding."""
    character = emergency.character
    harm = emergency.harm
    damage_a_second = harm.damage / harm.every if harm.is_exposure else 0
    danger = dangers.get(character.id)
    wounds = [wound for wound in character.wounds if wound.state == "unstable"]
    return (
        character.known == "all",  # A player's own characters. The GM knows all about everyone.
        harm.kind == "heart",
        not character.npc,
        -(character.heart_fails_in or 0) if harm.kind == "heart" else 0,
        damage_a_second if harm.every < MINUTE else 0,
        harm.kind == "loss",
        damage_a_second,
        danger.rank if danger else (),
        max((wound.urgency for wound in wounds), default=0),
    )


def emergencies(table: TableView, dangers: Dangers) -> list[Emergency]:
    """The viewer's own come first, then the most urgent. A beaten foe counts only for a stopped heart."""
    found = [
        Emergency(character, harm)
        for character in table.acting_order
        for harm in character.ongoing
        if harm.kind == "heart" or not character.beaten
    ]
    return sorted(found, key=lambda emergency: _urgency(emergency, dangers), reverse=True)


def first_to_release(table: TableView, selected: CharacterView | None, dangers: Dangers) -> CharacterView | None:
    """The selected character if they suffer an exposure, or else whoever suffers the most urgent one."""
    urgent = [emergency.character for emergency in emergencies(table, dangers) if emergency.harm.is_exposure]
    candidates = [selected, *urgent, *table.acting_order]
    return next((c for c in candidates if c and any(harm.is_exposure for harm in c.ongoing)), None)
