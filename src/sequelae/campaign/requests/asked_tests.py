"""Choosing who makes a test that the GM asks of the players."""

from sequelae.campaign.actions import RollTest
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.fields import MODIFIER, RawValues


def tests_to_ask(
    whole: CampaignContext, characters: list[Ref] | None, skill: str, modifier: int | str | None, options: RawValues
) -> dict[int, RollTest]:
    """Return each character's test by their id. Refuse if one who is named cannot make it, or if nobody can.

    If `characters` is None, every player character who is there and can make the test is asked.
    """
    checked = whole.options(lambda game: game.sheet.test_fields, options)
    tests = {}
    refusal = Refused(_("Nobody is there to be asked."))
    party = [member for member in whole.world.on_table if not member.npc and not member.away]
    for character in party if characters is None else map(whole.character, characters):
        if character.npc:
            raise Refused(_("{name} is an NPC: roll their test yourself.").format(name=character.name))
        try:
            skill_key, _level = RollTest(character.id, skill, modifier).terms(whole)[0]
            tests[character.id] = RollTest(character.id, skill_key, MODIFIER.parse(modifier), checked)
        except Refused as error:
            if characters is not None:
                raise
            refusal = error
    if not tests:
        raise refusal
    return tests
