"""What tests of every kind do to a campaign."""

from sequelae.campaign import Campaign, Viewer, actions
from sequelae.rules.events.storage import to_stored
from sequelae.rules.questions import Answers
from sequelae.rules.rolling import parse_rolls


def play(campaign, action, *rolls):
    return campaign.perform(action, Answers(parse_rolls(rolls)))


def wound(campaign, name, gravity, *rolls, **more):
    play(campaign, actions.EnterWound(name, "trunk", "piercing", {"gravity": gravity}, **more), *rolls)


def names(views):
    return [character.name for character in views.table().characters]


def changed_rules(campaign):
    return {rule.key: rule.value for rule in campaign.views.rules() if rule.origin == "table"}


def as_player(campaign, user=None, *played):
    """Another connection to it. With no user, Alice plays the first player character."""
    first = [one.id for one in campaign.views.table().characters if not one.npc][:1]
    own = [campaign.views.character(name).id for name in played] if user else first
    return Campaign.open(campaign.path, author=user or "alice", viewer=Viewer(characters=frozenset(own)))


def facts(event):
    """Return the data of an event, as the journal stores it and the JSON gives it."""
    return to_stored(event).data
