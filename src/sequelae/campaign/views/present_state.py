"""Summing up how a character is now: their state in a few words, the harm that goes on, and their next deadline."""

from collections.abc import Iterator

from sequelae.campaign.views.sheets import (
    ConditionView,
    Deadline,
    Ongoing,
    SequelaView,
    WoundView,
    disabilities,
)
from sequelae.i18n import _
from sequelae.rules import turns
from sequelae.rules.clock import format_duration
from sequelae.rules.events import Tone
from sequelae.rules.game import Game
from sequelae.rules.state import Character, Wound
from sequelae.rules.timers import Timer, timers
from sequelae.rules.tracks import is_hurt
from sequelae.rules.vocabulary import STATUSES
from sequelae.rules.wording.phrases import damage_rate, with_asides
from sequelae.rules.world import World
from sequelae.value import replace


def ongoing_harm(game: Game, character: Character, wounds: list[WoundView], now: int) -> list[Ongoing]:
    """Return the harm that goes on until someone acts: a crisis, then the exposures, then the wounds' losses."""
    if not character.active:
        return []
    found = []
    if character.crisis_due_at is not None:
        text = game.crisis.describe(character, character.crisis_due_at - now)
        if wait := max(0, (character.crisis_retry_from or 0) - now):
            text += ", " + _("next try in {time}").format(time=format_duration(wait))
        remedy = _("wait") if wait else _(game.crisis.remedy)
        found.append(Ongoing(game.crisis.key, text, remedy, must_wait=bool(wait), is_crisis=True))
    for exposure in character.exposures:
        lingering = game.exposures.types[exposure.type]
        rate = damage_rate(exposure.damage, exposure.every, game, exposure.type)
        text = f"{with_asides(_(lingering.state), game.anatomy.label(exposure.location))}, {rate}"
        harm = Ongoing(exposure.type, text, _(lingering.remedy), exposure.location, _(lingering.state))
        found.append(replace(harm, damage=exposure.damage, every=exposure.every))
    for wound in sorted(wounds, key=lambda wound: -wound.urgency):
        if wound.ongoing:
            remedy = _("treat") if wound.treatable else _("wait")
            text = with_asides(wound.ongoing, wound.location_label)
            harm = Ongoing("loss", text, remedy, wound.location, must_wait=not wound.treatable)
            if character.crisis_due_at is not None:  # No wound can be treated during a crisis.
                harm = replace(harm, remedy=found[0].remedy, must_wait=found[0].must_wait)
            found.append(harm)
    return found


def _timer_label(game: Game, character: Character, timer: Timer) -> tuple[str, bool]:
    """Return what happens when a timer runs out, and whether that can kill. A timer not worth showing has no label."""
    if timer.kind == "wound" and isinstance(timer.subject, Wound):
        return game.wounds.outlook(character, timer.subject).next_step, timer.subject.state == "unstable"
    return {
        "crisis": (_(game.crisis.next_step), True),
        "treatment": (_("aid ends"), True),
        "strike": (_(game.words.damage), True),
        "condition-loss": (_("loss"), False),
        "waking": (_("wakes"), False),
        "neglect": (_("turns grave"), False),
    }.get(timer.kind, ("", False))


def shown_timers(game: Game, world: World, character: Character) -> Iterator[Timer]:
    """Yield a character's timers as the reader is told of them: a crisis is timed by its next roll."""
    roll_at = turns.crisis_roll_at(game, world, character)
    for timer in timers(game, character, world.clock):
        yield replace(timer, at=roll_at) if timer.kind == "crisis" and roll_at is not None else timer


def next_deadline(game: Game, world: World, character: Character) -> Deadline | None:
    """Return the next timer that can kill or, if there is none, the next of the others."""
    if not character.active:
        return None
    found = []
    for timer in shown_timers(game, world, character):
        label, pressing = _timer_label(game, character, timer)
        if label:
            rank = (not pressing, timer.at, timer.kind != "crisis")
            found.append((rank, Deadline(label, timer.at - world.clock)))
    return min(found, key=lambda pair: pair[0])[1] if found else None


def state_in_words(
    game: Game,
    character: Character,
    wounds: list[WoundView],
    conditions: list[ConditionView],
    sequelae: list[SequelaView],
    treating: str | None,
) -> tuple[str, Tone]:
    """Return a few words on how a character is. Nobody with a condition or a disability is called unhurt."""
    if character.dead:
        return _("dead"), "grave"
    if character.presence != "in-play":
        return {"out": _("out"), "retired": _("retired"), "template": _("template")}[character.presence], "plain"
    words = [_(STATUSES["unconscious"])] if character.status == "unconscious" else []
    tone: Tone = "bad" if words else "plain"
    unhealed = [wound for wound in wounds if wound.state != "healed"]
    if worst := max(unhealed, key=lambda wound: (wound.state == "unstable", wound.urgency), default=None):
        words.insert(0, f"{'▲' if worst.state == 'unstable' else '●'} {worst.severity}")
        tone = "grave" if worst.state == "unstable" else "bad"
        if len(words) == 1 and not treating and game.wounds.has_course:
            words.append(_("unstable") if worst.state == "unstable" else _("stable"))
    if treating:
        words.append(_("self-treating") if treating == character.name else _("treating {name}").format(name=treating))
    if character.exposures or character.crisis_due_at is not None:
        tone = "grave"
        words = words or [_(game.exposures.types[character.exposures[0].type].state)]
    if conditions:
        words += [condition.label for condition in conditions]
        tone = "grave" if tone == "grave" else "bad"
    if words:
        return ", ".join(words), tone
    if is_hurt(game, character):
        return _("hurt"), "plain"
    if disabling := disabilities(sequelae):
        return disabling[0].marked_name, "plain"
    return _("unhurt"), "good"
