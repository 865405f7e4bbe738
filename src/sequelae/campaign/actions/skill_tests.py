"""Rolling a test of a skill or an attribute."""

from typing import Annotated

import msgspec

from sequelae.campaign.actions.base import Action, Number
from sequelae.campaign.actions.inputs import Argument, GameOptions, Option, Subject
from sequelae.campaign.actions.offers import CommandLine, Topic
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.dice import TestRule
from sequelae.rules.events.characters import SkillTested
from sequelae.rules.fields import MODIFIER, RawValues
from sequelae.rules.skills import SKILL_NAME, own_terms, value_key
from sequelae.rules.terms import Terms, total
from sequelae.rules.wording.descriptions import options_text
from sequelae.rules.wording.phrases import joined


class RollTest(Action):
    """Roll a test of a skill or an attribute, with the character's penalty applied."""

    kind = "test"
    command = CommandLine("test", Topic.CHARACTERS, N_("Roll a test, with the penalty applied."))
    players = "directly"
    personal = True

    character: Annotated[Ref, Subject()]
    skill: Annotated[str, Argument(SKILL_NAME, N_("A skill or an attribute on their sheet."))]
    modifier: Annotated[Number | None, Option(MODIFIER)] = None
    options: Annotated[RawValues, GameOptions(lambda game: game.sheet.test_fields)] = msgspec.field(
        default_factory=dict
    )

    def terms(self, context: CampaignContext) -> Terms:
        """Return the terms whose sum is the chance of success."""
        game = context.game
        character = context.active(self.character)
        if not character.able:
            raise Refused(_("{name} is unconscious.").format(name=character.name), field="name")
        key = value_key(game, self.skill, character)
        testable = [
            key for key in (*game.sheet.test_keys, *character.skills) if game.sheet.value(character, key) is not None
        ]
        if key not in testable:
            message = _("{name} has no “{skill}” to test.").format(name=character.name, skill=game.sheet.label(key))
            hint = _("There are: {candidates}.").format(candidates=", ".join(map(game.sheet.label, testable)))
            raise Refused(f"{message} {hint}" if testable else message, field="skill")
        modifier = MODIFIER.parse(self.modifier)
        terms = own_terms(game, character, key) + ([("modifier", modifier)] if modifier else [])
        return game.sheet.scaled(character, terms, context.options(lambda game: game.sheet.test_fields, self.options))

    def rule(self, context: CampaignContext) -> TestRule:
        """Return the die to roll, and the number that it needs."""
        options = context.options(lambda game: game.sheet.test_fields, self.options)
        return context.game.sheet.chosen_test_rule(total(self.terms(context)), options)

    def apply(self, context: CampaignContext) -> None:
        character = context.character(self.character)
        terms = self.terms(context)
        context.narrate(character, context.game.sheet.label(terms[0][0]))
        test = context.test(character, "test", self.rule(context))
        event = SkillTested(terms, success=test.success, special=test.special)
        context.record(event, character, rolls=[test.roll], rule="rule.test")

    def describe(self, context: CampaignContext, proposer: Ref | None) -> tuple[str, str]:
        skill = context.game.sheet.label(self.skill)
        summary = _("{name} tests {skill}").format(name=context.seen_name(proposer), skill=skill)
        modifier = f"{_('Modifier')} {int(self.modifier):+}" if self.modifier else ""
        options = context.options(lambda game: game.sheet.test_fields, self.options)
        return summary, joined(options_text(context.game.sheet.test_fields, options), modifier)
