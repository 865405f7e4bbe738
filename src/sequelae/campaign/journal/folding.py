"""Entries that come again and again as time passes, told once."""

from collections.abc import Hashable, Iterable

from sequelae.campaign.journal.wording import Entry
from sequelae.i18n import _
from sequelae.rules.events import Event
from sequelae.rules.game import Game
from sequelae.rules.wording.descriptions import condition_name
from sequelae.rules.wording.phrases import counted_points
from sequelae.value import replace


def _run_of(event: Event) -> Hashable:
    """What it is one of, if it recurs: a night's recovery, a condition's loss or a failure to resist."""
    if event.kind not in ("recovered", "condition-loss", "resisted") or event.data.get("success"):
        return None
    return event.kind, event.character, *(event.data.get(key) for key in ("condition", "label", "since"))


def _one_line(run: list[Entry], game: Game) -> Entry:
    last, count = run[-1].event, len(run)
    if count == 1 or last.kind == "resisted":
        return run[-1]
    if last.kind == "recovered":
        form, gain = _("{name} regains {points} over {count} nights"), sum(one.event["gain"] for one in run)
        words = form.format(name=last.name, points=counted_points(gain, game), count=count)
        return replace(run[-1], text=f"{words} ({last['points']}/{last['maximum']})")
    form, loss = _("{name} loses {points} in {count} goes ({condition})"), sum(one.event["loss"] for one in run)
    condition = condition_name(game, last["condition"], last["label"])
    return replace(
        run[-1],
        text=form.format(name=last.name, points=counted_points(loss, game), count=count, condition=condition),
        detail="",
    )


def folded(entries: Iterable[Entry], game: Game) -> list[Entry]:
    """What comes again and again is one line, the last time."""
    runs: dict[Hashable, list[Entry]] = {}
    for index, entry in enumerate(entries):
        key = _run_of(entry.event) or index
        runs[key] = runs.pop(key, [])
        runs[key].append(entry)
    return [_one_line(run, game) for run in runs.values()]
