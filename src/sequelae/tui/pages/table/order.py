"""The order of turns: a line for each character, and one for each group of those who are beaten, away or dead."""

from collections.abc import Collection, Mapping
from typing import Literal, get_args

from rich.cells import cell_len
from rich.text import Text

from sequelae.campaign import CharacterView, Dangers, DangerView, TableView, TrackView, TurnView, WeaponChance
from sequelae.i18n import _, ngettext
from sequelae.rules.clock import format_briefly, format_due, format_duration
from sequelae.rules.game import Game
from sequelae.rules.tracks import POINTS
from sequelae.rules.vocabulary import SIDES, STATUSES
from sequelae.rules.wording.phrases import with_commas
from sequelae.text import capitalised
from sequelae.tui.widgets.styled_text import TextPart, fitted, points_bar, text
from sequelae.tui.widgets.theme import StyleName
from sequelae.value import Value

Fold = Literal["beaten", "away", "dead"]
"""A group of characters who share one line until it is unfolded."""
Key = tuple[int, int] | Fold
"""A row's key: a character's id and the number of their action, or a folded group."""

_ROOMY = 70
_LONGEST_GEAR = 26
_LONGEST_NAME = 24
_LONGEST_NARROW_NAME = 11
_MARKS: dict[str, TextPart] = {"now": ("▶", "accent"), "done": ("✓", "dim")}
_LOST_MARK: TextPart = ("-", "bad")
_BETWEEN = " · "


def fold_of(character: CharacterView) -> Fold | None:
    """Return the collapsed group in which a character is listed, or None if the character has their own line.

    Any inactive NPC counts as beaten, because a player's view does not say which side an NPC is on.
    """
    if character.beaten or (character.npc and not character.active):
        return "beaten"
    if character.status == "dead":
        return "dead"
    return "away" if character.away else None


def folded(table: TableView, fold: Fold) -> list[CharacterView]:
    """Return the characters of a folded group, in their order of turns."""
    return [character for character in table.acting_order if fold_of(character) == fold]


def fold_title(fold: Fold, count: int) -> str:
    forms = {
        "beaten": ngettext("{count} down", "{count} down", count),
        "away": ngettext("{count} away", "{count} away", count),
        "dead": ngettext("{count} dead", "{count} dead", count),
    }
    return forms[fold].format(count=count)


def time_left(seconds: int, round_seconds: int | None) -> str:
    """Return a duration in words. In a fight, up to twenty rounds are counted in rounds."""
    if round_seconds is None or (rounds := -(-seconds // round_seconds)) > 20:
        return format_briefly(seconds)
    return ngettext("{count} round", "{count} rounds", rounds).format(count=rounds)


class _Fact(Value):
    """One part of a character's state, with its wordings from the fullest to the shortest."""

    style_name: StyleName
    forms: tuple[str, ...]


def _urgency(character: CharacterView, danger: DangerView | None) -> list[_Fact]:
    """Return the time until a character's death if it is known, or else until the next thing that is due."""
    style_name: StyleName
    if danger and danger.untreated.on_time and (seconds := danger.untreated.soonest):
        label = _("death")
        style_name = "grave"
    elif character.deadline:
        label = character.deadline.label
        seconds = character.deadline.seconds
        style_name = "bad" if character.tone == "grave" else "dim"
    else:
        return []
    brief = format_duration(seconds, units=1)
    kept = 1 if style_name == "dim" else 2  # What can kill outlasts the wound's severity.
    return [_Fact(style_name, (format_due(label, seconds), *[f"{label} {brief}"] * kept, ""))]


def _sequelae(character: CharacterView) -> list[_Fact]:
    """Return the name of the gravest sequela, or only a sign if they are all cosmetic."""
    if not character.disabilities:
        return [_Fact("dim", (sequela.sign, "")) for sequela in character.sequelae[:1]]
    gravest = character.disabilities[0]
    return [_Fact("plain", (gravest.marked_name, gravest.sign, gravest.sign, ""))]


def _gauge(character: CharacterView) -> TrackView | None:
    """Return the track that has a column of its own: the points, or the first track of a game without any."""
    first = next(iter(character.tracks), None)
    if first and first.track.key == POINTS:
        return first
    return None if any(shown.track.is_health for shown in character.tracks) else first


def _track_fact(shown: TrackView) -> _Fact:
    style_name: StyleName = "bad" if shown.track.is_health else "plain"
    fullest = f"{shown.label} {shown.boxes or shown.figures}"
    brief = f"{shown.label} {shown.value}"
    if not (sign := shown.track.sign):
        return _Fact(style_name, (fullest, min(fullest, brief, key=len), brief, ""))
    briefest = f"{sign}{shown.value}"
    return _Fact(style_name, (fullest, f"{sign} {shown.boxes or shown.figures}", briefest))


def _facts(character: CharacterView, danger: DangerView | None, round_seconds: int | None) -> list[_Fact]:
    """Return the parts of a character's state, the most pressing first."""
    facts = [_Fact("aside", (_("hidden"),))] if character.hidden else []
    if not character.active or character.known == "words":
        facts.append(_Fact(character.tone if character.presence == "in-play" else "dim", (character.state,)))
        return facts + [_Fact("grave", (harm.state,)) for harm in character.ongoing if harm.state != character.state]
    if character.crisis_due_in is not None:
        facts.append(_Fact("grave", (character.crisis_names.state,)))
    gauge = _gauge(character)
    tracks = [shown for shown in character.pressing_tracks if shown != gauge]
    if critical := [shown for shown in tracks if shown.track.shown_in_crisis]:
        wordings = zip(*(_track_fact(shown).forms for shown in critical), strict=False)
        facts.append(_Fact("grave", tuple(" ".join(forms) for forms in wordings)))
    unhealed = [wound for wound in character.wounds if wound.state != "healed"]
    worst = max(unhealed, key=lambda wound: (wound.state == "unstable", wound.urgency), default=None)
    unstable = worst is not None and worst.state == "unstable"
    if worst:
        sign = "▲" if unstable else "●"
        more = f" (+{len(unhealed) - 1})" if unhealed[1:] else ""
        where = worst.location_label or worst.description
        severity = worst.severity
        forms = (
            f"{sign} {with_commas(where, severity)}{more}",
            f"{sign} {severity}",
            f"{sign} {min(severity, where or severity, key=len)}",
            sign,
        )
        if points := character.points_at(worst.location):
            located = f"{sign} {points.text}"
            forms = (f"{located}, {severity}{more}", located, located, f"{sign} {points.figures}")
            tracks = [shown for shown in tracks if shown != points]
        facts.append(_Fact("grave" if unstable else "bad", forms))
    facts += [
        _Fact("grave", (state,))
        for state in dict.fromkeys(harm.state for harm in character.ongoing if harm.is_exposure)
    ]
    if character.status == "unconscious":
        facts.append(_Fact("bad", (*[_(STATUSES["unconscious"])] * 2, _("KO"))))
    for condition in character.conditions:
        left = condition.starts_in or condition.ends_in
        timed = [] if left is None else [f"{condition.label}, {time_left(left, round_seconds)}"]
        facts.append(_Fact("bad", (*timed, condition.label)))
    if character.treating:
        treating = _("treating {name}").format(name=character.treating)
        facts.append(_Fact("plain", (_("self-treating") if character.treating == character.name else treating,)))
    facts += _urgency(character, danger)
    has_news = len(facts) > (1 if character.hidden else 0)
    if not has_news and (character.is_hurt or not character.disabilities):
        facts.append(_Fact("dim", (character.state,)))
    return facts + [_track_fact(shown) for shown in tracks if shown not in critical] + _sequelae(character)


def _state(facts: list[_Fact], width: int) -> Text:
    """Join the facts so that they fit the width.

    Facts are shortened, starting with the last, until all fit. Any room left over is used to lengthen them again.
    """
    shown = [fact.forms[0] for fact in facts]

    def fits(index: int, form: str) -> bool:
        return cell_len(_BETWEEN.join(filter(None, [*shown[:index], form, *shown[index + 1 :]]))) <= width

    for step in (1, 2, 3):
        for index in reversed(range(len(facts))):
            if not fits(index, shown[index]):
                shown[index] = facts[index].forms[: step + 1][-1]
    for index, fact in enumerate(facts):
        shown[index] = next((form for form in fact.forms if fits(index, form)), shown[index])
    parts = (text((words, fact.style_name)) for words, fact in zip(shown, facts, strict=True) if words)
    return text((_BETWEEN, "dim")).join(parts)


class TurnOrder:
    """The lines of the order of turns at one width. Its columns do not move as states change."""

    def __init__(
        self,
        table: TableView,
        dangers: Dangers,
        width: int,
        game: Game,
        chances: Mapping[int, WeaponChance] | None = None,
    ) -> None:
        """If the `chances` of the weapons are given, there are columns for weapons and armour too."""
        self._chances = chances
        self._dangers = dangers
        self._table = table
        self._width = width
        self._roomy = width >= _ROOMY
        self._round_seconds = game.tables.round_seconds if table.round else None
        gauges = list(filter(None, map(_gauge, table.characters)))
        self._digits = max((len(str(gauge.track.maximum)) for gauge in gauges), default=1)
        self._bar = 10 if self._roomy else 4
        gauge_title = _("Points")
        gauge_width = self._bar + 2 * self._digits + 2 if game.sheet.has_points else 0
        if gauges and not game.sheet.has_points:
            gauge_title = capitalised(gauges[0].label)
            gauge_width = max(len(gauge_title), *(len(self._track_cell(gauge)) for gauge in gauges))
        longest = max((cell_len(character.name) for character in table.characters), default=0)
        initiatives = [len(str(turn.initiative)) for turn in table.turns if turn.initiative is not None]
        sides = [len(_(SIDES[character.side])) for character in table.characters if character.side and self._roomy]
        widths = {
            _("Init."): max(2, *initiatives) + 2 if initiatives else 1,
            _("Name"): max(len(_("Name")), min(longest, _LONGEST_NAME if self._roomy else _LONGEST_NARROW_NAME)),
            _("Side"): max(sides, default=0),
            gauge_title: gauge_width,
            _("Penalty"): len(_("Penalty")) if self._roomy else 0,
        }
        self._titles = [*widths, _("Weapon"), _("Armour")]
        self._widths = list(widths.values())
        gear = [self._gear_cells(character) for character in table.characters]
        for column, title in enumerate(self._titles[-2:]):
            longest = max((cells[column].cell_len for cells in gear), default=0)
            self._widths.append(max(len(title), min(longest, _LONGEST_GEAR)) if longest else 0)
        self._gap = 2 if self._roomy else 1
        self._room = width - sum(cell + self._gap for cell in self._widths if cell)

    def _gear_cells(self, character: CharacterView) -> tuple[Text, Text]:
        """Return a character's first weapon with its chance to hit, and the armour that they wear."""
        if self._chances is None or not character.active:
            return Text(), Text()
        weapon = Text()
        for held in character.weapons[:1]:
            chance = self._chances.get(held.id)
            weapon = text(held.name, (f" {chance.figure}" if chance else "", "dim"))
        return weapon, text((", ".join(piece.name for piece in character.armour if piece.worn), "dim"))

    def _line(self, cells: list[TextPart], state: TextPart) -> Text:
        columns = (
            text(fitted(cell, width), " " * self._gap) for cell, width in zip(cells, self._widths, strict=True) if width
        )
        return text(*columns, fitted(state, self._room))

    def heading(self) -> Text:
        initiative = self._titles[0].rstrip(".") if self._widths[0] > 1 else ""
        return self._line([initiative.rjust(self._widths[0]), *self._titles[1:]], _("State"))

    def _track_cell(self, gauge: TrackView) -> str:
        return f"{gauge.boxes} {gauge.figures}".strip() if self._roomy else gauge.boxes or gauge.figures

    def _gauge_cell(self, character: CharacterView) -> TextPart:
        gauge = _gauge(character)
        if gauge is None:
            return ""
        if not character.max_points:
            return self._track_cell(gauge), "plain" if character.active else "dim"
        bar = points_bar(character.points, character.max_points, self._bar)
        return text(
            bar if character.active else (bar.plain, "dim"),
            f" {character.points:>{self._digits}}/{character.max_points}",
        )

    def _turn(self, turn: TurnView, character: CharacterView) -> Text:
        now = turn.state == "now"
        number = "" if turn.initiative is None else str(turn.initiative).rjust(self._widths[0] - 1)
        is_lost = turn.state == "skipped" and character.able and not character.away
        mark = text(_LOST_MARK if is_lost else _MARKS.get(turn.state, " "), (number, "accent" if now else "dim"))
        if turn.action:
            again = _("action {number}").format(number=turn.action + 1)
            return self._line([mark, (character.name, "accent" if now else "dim"), *[""] * 5], (again, "dim"))
        style_name: StyleName = (
            "accent" if now else "dim" if not character.active else "plain" if character.npc else "strong"
        )
        side = _(SIDES[character.side]) if character.side else ""
        side_style: StyleName = "bad" if character.side == "foe" else "good" if character.side == "ally" else "dim"
        facts = _facts(character, self._dangers.get(character.id), self._round_seconds)
        if is_lost:
            facts.insert(0, _Fact("bad", (_("turn lost"),)))
        if character.npc and side and not self._roomy:
            facts.append(_Fact(side_style, (side, "") if character.side == "foe" else (side,)))
        penalty = str(character.penalty).rjust(len(_("Penalty"))) if character.penalty and character.active else ""
        cells: list[TextPart] = [mark, (character.name, style_name), (side, side_style)]
        cells += [self._gauge_cell(character), (penalty, "bad"), *self._gear_cells(character)]
        return self._line(cells, _state(facts, self._room))

    def _fold(self, fold: Fold, members: list[CharacterView], is_open: bool) -> Text:
        names = "" if is_open else f"  {', '.join(character.name for character in members)}"
        sign = ("-" if is_open else "+").rjust(self._widths[0]) + " " * self._gap
        line = text((sign, "accent"), fold_title(fold, len(members)), (names, "dim"))
        line.truncate(self._width, overflow="ellipsis", pad=True)
        return line

    def rows(self, opened: Collection[Fold]) -> dict[Key, list[TextPart]]:
        """Return the rows by key. A second action has a row only in a fight, for a character who can take it."""
        table = self._table
        groups = dict[Fold | None, dict[Key, list[TextPart]]]()
        for turn in table.turns:
            character = table.character(turn.character)
            if character is None or (turn.action and (turn.state == "skipped" or not table.round)):
                continue
            if (fold := fold_of(character)) is None or fold in opened:
                groups.setdefault(fold, {})[turn.character, turn.action] = [self._turn(turn, character)]
        rows = groups.get(None, {})
        for name in get_args(Fold):
            if members := folded(table, name):
                rows |= {name: [self._fold(name, members, name in opened)], **groups.get(name, {})}
        return rows
