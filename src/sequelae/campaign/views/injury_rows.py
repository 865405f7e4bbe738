"""Puts one wound or one sequela into words, as a row for a sheet, a list of past injuries or a page of the site."""

from sequelae.campaign.views.description import (
    Detail,
    InjuryKind,
    InjuryRow,
    non_empty,
)
from sequelae.campaign.views.sheets import (
    SEVERED,
    CharacterView,
    SequelaView,
    WoundView,
)
from sequelae.i18n import _, labelled
from sequelae.rules.clock import format_day, format_due
from sequelae.rules.events import Tone
from sequelae.rules.game import Game
from sequelae.rules.state import WoundState
from sequelae.rules.vocabulary import WOUND_STATES, wound_number
from sequelae.rules.wording.phrases import joined, with_asides
from sequelae.text import capitalised
from sequelae.value import replace

_WOUND_SIGNS: dict[WoundState, str] = {"unstable": "▲", "stable": "●", "healed": "✓"}
_WOUND_TONES: dict[WoundState, Tone] = {"unstable": "grave", "stable": "bad", "healed": "plain"}


def _details(*details: Detail) -> tuple[Detail, ...]:
    """Return the details that are not empty."""
    return tuple(detail for detail in details if detail.text)


def penalty_text(penalty: int) -> str:
    """Return a penalty in words, or nothing if there is none."""
    return f"{_('penalty')} {penalty}" if penalty else ""


def describe_wound(wound: WoundView, character: CharacterView, game: Game, outlook: str = "") -> InjuryRow:
    """Return the row of one of a character's wounds. `outlook` says what lies ahead for it."""
    calendar = game.calendar
    look = wound.description or ("" if wound.look in (wound.severity, wound.type_label) else capitalised(wound.look))
    row = InjuryRow(
        title=f"{wound_number(wound.number)} {capitalised(wound.location_label or look)}".rstrip(),
        sign=_WOUND_SIGNS[wound.state],
        tone=_WOUND_TONES[wound.state],
        subject="wound",
        number=wound.number,
        kind=wound.state,
        location=wound.location,
        since=format_day(wound.taken_at, calendar),
    )
    if not wound.location_label:
        look = ""  # The title already says it.
    state = _(WOUND_STATES[wound.state])
    if wound.state == "healed":
        if wound.lost_with_limb:
            state = _("lost with the limb")
            row = replace(row, sign=SEVERED)
        elif wound.healed_at is not None:
            state = _("healed on {day}").format(day=format_day(wound.healed_at, calendar))
        facts = non_empty(wound.type_label, wound.worst_severity, state)
        return replace(row, facts=facts, details=_details(Detail(look, "description")))
    complication = joined(wound.complication.marked_name, wound.complication.description) if wound.complication else ""
    shows_state = game.wounds.has_course and character.status != "dead"
    return replace(
        row,
        facts=non_empty(wound.type_label, wound.severity, state if shows_state else ""),
        extras=non_empty(
            penalty_text(wound.penalty),
            format_due(wound.deadline.label, wound.deadline.seconds) if wound.deadline else "",
        ),
        details=_details(
            Detail(look, "description"),
            Detail(complication and labelled(_("Complication"), complication), "fact"),
            # An outlook already says what the warning would.
            Detail(labelled(_("Outlook"), outlook), "outlook") if outlook else Detail(wound.warning, "warning"),
        ),
    )


def describe_sequela(sequela: SequelaView, game: Game) -> InjuryRow:
    """Return the row of a sequela. A sound prosthesis is described in place of the sequela that it makes up for."""
    kind: InjuryKind
    tone: Tone
    if fitted := sequela.sound_prosthesis:
        kind = "prosthesis"
        tone = "good"
        facts = non_empty(fitted.summary)
        description = capitalised(_("in place of: {sequela}").format(sequela=sequela.label))
    else:
        kind = "severed" if sequela.takes_limb else "scar"
        tone = "bad" if sequela.prosthesis else "grave" if sequela.takes_limb else "plain"
        broken = _("broken prosthesis: {name}").format(name=sequela.prosthesis.label) if sequela.prosthesis else ""
        facts = non_empty(sequela.effects_text, broken)
        description = sequela.description
    return InjuryRow(
        title=with_asides(capitalised((fitted or sequela).label), sequela.location_label),
        facts=facts if sequela.removed_at is None else (_("gone since"),),
        extras=(_("from wound #{number}").format(number=sequela.wound),) if sequela.wound else (),
        details=_details(Detail(description, "description")),
        sign=sequela.sign,
        tone=tone,
        reference=wound_number(sequela.number),
        subject="sequela",
        number=sequela.number,
        kind=kind,
        location=sequela.location,
        since=format_day(sequela.since, game.calendar),
    )


def describe_injuries(character: CharacterView, game: Game) -> list[InjuryRow]:
    """Return a row for every sequela that a character has ever had, then for every wound from the newest."""
    sequelae = [describe_sequela(sequela, game) for sequela in (*character.sequelae, *character.former_sequelae)]
    newest_first = sorted(character.wounds, key=lambda wound: -wound.number)
    wounds = [describe_wound(wound, character, game) for wound in newest_first]
    return [*sequelae, *wounds]
