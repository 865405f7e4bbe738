"""Pieces of sentences that the events of every game, and the chronicle, share."""

from collections.abc import Iterable, Mapping

from sequelae.i18n import N_, _, labelled, ngettext
from sequelae.rules.body import WHOLE, Body
from sequelae.rules.calendar import Calendar
from sequelae.rules.clock import DAY, HOUR, MINUTE, format_day, format_every, spell_duration
from sequelae.rules.damage import Protection
from sequelae.rules.dice import Die, Roll
from sequelae.rules.events import Arithmetic, Attempt, Event, PointsChange
from sequelae.rules.game import Game
from sequelae.rules.state import Character
from sequelae.rules.terms import Terms, total
from sequelae.rules.vocabulary import ORIGINS
from sequelae.text import capitalised

_TERMS = {
    "skill": N_("skill"),
    "helper": N_("helper's penalty"),
    "penalty": N_("penalty"),
    "sequelae": N_("sequelae"),
    "prostheses": N_("prostheses"),
    "conditions": N_("conditions"),
    "virulence": N_("virulence"),
    "to_hit": N_("to hit"),
    "supply": N_("supply"),
    "wound": N_("wound"),
    "modifier": N_("modifier"),
    "damage": N_("damage"),
    "difficulty": N_("difficulty"),
}
# Each location has its own phrase, because French needs its article. Any other location is put in brackets.
_PLACES = {
    "head": N_("in the head"),
    "trunk": N_("in the trunk"),
    "chest": N_("in the chest"),
    "abdomen": N_("in the abdomen"),
    "left-arm": N_("in the left arm"),
    "right-arm": N_("in the right arm"),
    "left-leg": N_("in the left leg"),
    "right-leg": N_("in the right leg"),
    "left-wing": N_("in the left wing"),
    "right-wing": N_("in the right wing"),
    "left-foreleg": N_("in the left foreleg"),
    "right-foreleg": N_("in the right foreleg"),
    "left-hind-leg": N_("in the left hind leg"),
    "right-hind-leg": N_("in the right hind leg"),
    "tail": N_("in the tail"),
}


def place(game: Game, location: str) -> str:
    """Say where on the body, as in `in the head`. A location that a house rule has renamed is given in brackets.

    The words are empty in a game that has no anatomy, so use `placed` to put them in a sentence.
    """
    label = game.anatomy.label(location)
    if not label:
        return ""
    words = _(_PLACES[location]) if location in _PLACES else ""
    return words if words.endswith(label) else f"({label})"


def placed(form: str, **values: object) -> str:
    """Fill in a message that has a `{where}`. An empty place takes its space and its brackets away with it."""
    if not values.get("where"):
        form = form.replace(" ({where})", "").replace(" {where}", "")
    return form.format(**values)


def wound_name(event: Event, game: Game, own_name: str = "") -> str:
    """Name the wound that an event is about, as in `wound in the head`, or by its own name if it has one."""
    if own_name:
        return _("wound “{name}”").format(name=own_name)
    return placed(_("wound {where}"), where=place(game, event.location))


def counted_points(count: int, game: Game) -> str:
    """Write a number of points with the game's own unit, as in `2 points`."""
    return f"{count} {_(game.words.points_unit[count != 1])}"


def damage_rate(damage: int, seconds: int, game: Game, damage_type: str) -> str:
    """Say how much damage an exposure of that type deals, and how often."""
    if not damage and (dice := game.exposures.types[damage_type].dice):
        return f"{dice} {format_every(seconds)}"
    form = ngettext("{count} point of {damage} {every}", "{count} {damage} {every}", damage)
    return form.format(count=damage, damage=_(game.words.damage), every=format_every(seconds))


def marked(words: str, origin: str | None) -> str:
    """Return one term of a sum, followed by the origin of its rule if one is given."""
    return f"{words} ({_(ORIGINS[origin])})" if words and origin else words


def roll_text(roll: Roll, game: Game, bonus: int = 0) -> str:
    """Write a test as in `death 41 > 40`, and any other roll as in `delay: 7 on 2d6 (3, 4)`.

    A test with a `bonus` is written as in `save 12 + 3 = 15 ≥ 13`. The roll's own target is for the die alone.
    """
    faces = f" ({', '.join(map(str, roll.faces))})" if roll.faces else ""
    purpose = _(game.words.purpose(roll.purpose))
    if roll.target is None:
        dice = Die.parse(roll.dice).words if roll.dice.endswith(("kh", "kl")) else roll.dice
        return _("{purpose}: {value} on {dice}").format(purpose=purpose, value=roll.value, dice=dice) + faces
    passing, failing = ("≥", "<") if roll.over else ("≤", ">")
    sign = passing if roll.passes else failing
    added = f" {'+' if bonus > 0 else '-'} {abs(bonus)} = {roll.value + bonus}" if bonus else ""
    return f"{purpose} {roll.value}{faces}{added} {sign} {roll.target + bonus}"


def rolls_text(rolls: Iterable[Roll], game: Game) -> Arithmetic:
    return Arithmetic(" · ".join(roll_text(roll, game) for roll in rolls))


def marked_rolls(rolls: Iterable[Roll], event: Event, game: Game) -> Arithmetic:
    """Write some of an event's rolls, each followed by its origin if that differs from the event's."""
    return Arithmetic(joined(*(marked(roll_text(roll, game), event.origin_of(roll.purpose)) for roll in rolls)))


def term_label(key: str, game: Game) -> str:
    """Return the translated name of a term in a sum."""
    label = game.words.terms.get(key, _TERMS.get(key))
    return game.sheet.label(key) if label is None else _(label)


def sum_text(terms: Terms, game: Game, origins: Mapping[str, str] | None = None) -> Arithmetic:
    """Write a sum, as in `skill 70 - wound 35 = 35`. Terms of zero are left out, except the first."""
    words: list[str] = []
    shown = [*terms[:1], *(term for term in terms[1:] if term[1])]
    for key, value in shown:
        label = term_label(key, game)
        sign = "-" if value < 0 else "+"
        term = f"{sign} {label} {abs(value)}" if words else f"{label} {value}"
        words.append(marked(term, (origins or {}).get(key)))
    result = f" = {total(terms)}" if len(shown) > 1 else ""
    return Arithmetic(" ".join(words) + result)


def die_bonus(terms: Terms | None, game: Game) -> int:
    """Return what the terms of a test add to its die. It is 0 in a game where they make its target."""
    return total(terms or []) if game.sheet.adds_to_die else 0


def test_text(terms: Terms | None, event: Event, game: Game) -> Arithmetic:
    """Write the sum of a test's chance, if the reader is given it, and then its roll."""
    bonus = die_bonus(terms, game)
    rolls = (roll_text(roll, game, bonus) for roll in event.rolls)
    return Arithmetic(joined(sum_text(terms or [], game, event.term_origins), *rolls))


def special_result(event: Attempt, game: Game) -> str:
    """Name a special success or failure. Return an empty string for an ordinary result."""
    if not event.special:
        return ""
    return _(game.words.special_success if event.success else game.words.special_failure)


def with_asides(words: str, *asides: str) -> str:
    """Return the words, followed in brackets by the asides that are not empty."""
    return f"{words} ({inside})" if (inside := ", ".join(filter(None, asides))) else words


def with_result(attempt: str, event: Attempt, game: Game) -> str:
    """Return the words for an attempt, followed by whether it worked."""
    form = _("{attempt}, and it works") if event.success else _("{attempt}, in vain")
    return with_asides(form.format(attempt=attempt), special_result(event, game))


def column_label(column: str, game: Game) -> str:
    """Return the name of an armour column, or of the damage type that stands in for one."""
    return _(game.armour.columns[column]) if column in game.armour.columns else game.harm.type_label(column)


def protection_text(protection: Protection, game: Game, origins: Mapping[str, str]) -> str:
    """Explain the armour that a hit met, as in `ballistic 6 [vest 5 + coat 1 (house rule)]`."""
    figure = f"{column_label(protection.column, game)} {protection.total}"
    layers = protection.layers
    if len(layers) == 1:
        return f"{figure} [{layers[0][0]}]"
    pieces = marked(" + ".join(f"{name} {value}" for name, value in layers), origins.get("layers"))
    return f"{figure} [{pieces}]" if layers else figure


def covers_text(game: Game, locations: Iterable[str], body: Body | None = None) -> str:
    """List locations, grouping them where possible, as in `trunk, arms`.

    The groups are those of `body`, which defaults to the game's first body that has all these locations.
    """
    keys = list(locations)
    body = body or next(
        (shape for shape in game.anatomy.bodies.values() if set(keys) <= set(shape.locations)), game.anatomy.body()
    )
    words = {key: game.anatomy.label(key) for key in keys}
    for group, members in reversed(body.groups.items()):
        if set(members) <= set(words) and (len(members) > 1 or group == WHOLE):
            words = {key: word for key, word in words.items() if key not in members[1:]} | {members[0]: _(group)}
    return ", ".join(words.values())


def by_location(game: Game, target: Character, formulas: Mapping[str, str]) -> list[str]:
    """Return one line for each distinct formula, labelled with the locations that share it."""
    sharing: dict[str, list[str]] = {}
    body = game.anatomy.body(target)
    missing = game.anatomy.missing_limbs(target)
    own_points = {track.key: track for track in game.sheet.tracks(target) if track.is_location}
    for location, formula in formulas.items():
        if location in missing:
            formula = _("missing, so the blow lands on the {location}")
            formula = formula.format(location=game.anatomy.label(body.landing(location, missing)))
        elif game.anatomy.is_artificial(target, location):
            formula = joined(formula, _("prosthesis: no wound, but it can break"))
        elif track := own_points.get(location):
            points = _("{points}/{maximum} points").format(points=track.value_for(target), maximum=track.maximum)
            formula = joined(formula, points)
        sharing.setdefault(formula, []).append(location)
    return [labelled(covers_text(game, locations, body), formula) for formula, locations in sharing.items()]


def unusual_type(event: Event, game: Game) -> str:
    """Name the event's type of damage. Return an empty string if it is the game's default type."""
    return "" if event.type == game.harm.usual_type else game.harm.type_label(event.type)


def rolls_for(purpose: str, event: Event, game: Game) -> Arithmetic:
    """Write the rolls that an event made for one purpose."""
    return marked_rolls((roll for roll in event.rolls if roll.purpose == purpose), event, game)


def points_text(points: PointsChange, event: Event, game: Game) -> str:
    """Write a change of points, as in `points 7 → 5`."""
    change = f"{_(game.words.points_unit[1])} {points.before} → {points.after}"
    return marked(change, event.origin_of("points"))


def costs_text(costs: list[int], game: Game) -> str:
    """Write a series of losses, as in `points lost: 1 + 1 + 2 = 4`. The middle of a long series is left out."""
    if not any(costs):
        return ""
    terms = [str(cost) for cost in costs]
    series = " + ".join(terms if len(terms) <= 12 else [*terms[:8], "…", *terms[-2:]])
    added = f"{series} = {sum(costs)}" if len(costs) > 1 else series
    return _("{unit} lost: {sum}").format(unit=_(game.words.points_unit[1]), sum=added)


def joined(*parts: str) -> str:
    """Join the parts that are not empty, with a middle dot between them."""
    return " · ".join(filter(None, parts))


def with_commas(*parts: str) -> str:
    """Join the parts that are not empty, with a comma between them."""
    return ", ".join(filter(None, parts))


def listed(names: Iterable[str], most: int = 5) -> str:
    """List names, as in `Ada, Bo and Cy`. If there are more than `most`, the last ones are only counted."""
    words = list(names)
    if len(words) > most:
        rest = len(words) - most + 1
        words[most - 1 :] = [ngettext("{count} other", "{count} others", rest).format(count=rest)]
    if len(words) < 2:
        return "".join(words)
    return _("{first} and {last}").format(first=", ".join(words[:-1]), last=words[-1])


def rounded_duration(seconds: int) -> str:
    """Write a duration as a whole number of its largest unit, as in `8 days`."""
    unit = next((size for size in (DAY, HOUR, MINUTE) if seconds >= size), 1)
    return spell_duration(round(seconds / unit) * unit)


def days(first: int, last: int, calendar: Calendar) -> str:
    """Write the range of days between two times, or one day if both fall on it."""
    start = format_day(first, calendar)
    end = format_day(last, calendar)
    return start if start == end else f"{start} – {end}"


def sentence(words: str) -> str:
    """Capitalise the words, and add a full stop unless they already end a sentence."""
    return capitalised(words) + ("" if words.rstrip('"”» )').endswith((".", "!", "?", "…")) else ".")
