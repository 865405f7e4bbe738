"""What the inputs of an action offer in one campaign: the fields of a form, and the words that a shell completes."""

from sequelae.campaign.actions import Action
from sequelae.campaign.actions.inputs import FieldInput, GameOptions, Group
from sequelae.campaign.views.reading import Views
from sequelae.rules.fields import Field


def form_fields(views: Views, action_type: type[Action], subject_id: int | None) -> dict[str, list[Field]]:
    """Return the fields that the viewer may fill in, by the name of their input. An input for a character has none."""
    gm = views.viewer.gm
    fields: dict[str, list[Field]] = {}
    with views.now() as context:
        game = context.game
        subject = None if subject_id is None else context.character(subject_id)
        for declared in action_type.inputs():
            match declared.input:
                case FieldInput() as single if gm or not single.gm_only:
                    fields[declared.name] = [single.field_for(game, subject)]
                case Group(members=members):
                    allowed = (member for member in members if gm or not member.gm_only)
                    useful = (member for member in allowed if game.sheet.has_points or not member.needs_points)
                    fields[declared.name] = [member.field_for(game, subject) for member in useful]
                case GameOptions(fields_of=fields_of):
                    fields[declared.name] = list(fields_of(game)) if gm else action_type.player_options(game)
    return fields


def suggestions(views: Views, wanted: FieldInput) -> list[str]:
    """Return the words that a shell may offer for an input."""
    with views.now() as context:
        return list(wanted.suggest(context) if wanted.suggest else wanted.field_for(context.game, None).choices)
