"""What players are shown of other people's sheets, and of the journal."""

from collections.abc import Callable

from sequelae.campaign.journal.wording import Entry, entry_of, event_kinds
from sequelae.campaign.views.sheets import CharacterView
from sequelae.i18n import _
from sequelae.rules.events import Event, Tone
from sequelae.rules.game import Game
from sequelae.rules.state import Care, Character, World
from sequelae.rules.wording.phrases import joined
from sequelae.store.journal import Recorded
from sequelae.value import replace

# Of an event about an NPC, the data that anyone at the table could see for themselves.
_PLAIN_FACTS = (
    *("location", "type", "by", "by_id", "by_npc", "weapon", "targets"),
    *("presence", "npc", "cause", "condition", "key", "label", "harmless", "change"),
)
_SEEN_IN_A_FIGHT = ("hits", "wounds", "care", "conditions", "sequelae")


def without_npc_skill(world: World, character: Character) -> Character:
    """The skill that the GM typed for an NPC doctor is one of that NPC's numbers."""
    care = character.care
    doctor = world.characters.get(care.helper or 0)
    if care.helper is None or (doctor and not doctor.npc):
        return character
    options = {key: value for key, value in care.options.items() if key != "skill"}
    return replace(character, care=Care(level=care.level, helper=doctor.id if doctor else None, options=options))


def party_member(view: CharacterView) -> CharacterView:
    """Another player's character: their state and their wounds, but not their sheet."""
    totals = {location: dict.fromkeys(columns, 0) for location, columns in view.totals.items()}
    return replace(view, known="state", notes="", attributes=[], skills=[], armour=[], weapons=[], totals=totals)


def _state_in_words(view: CharacterView) -> tuple[str, Tone]:
    if not view.active:
        return view.state, view.tone
    if view.status == "unconscious":
        return _("unconscious"), "grave"
    if any(wound.state != "healed" for wound in view.wounds):
        return _("wounded"), "bad"
    if exposure := next((harm for harm in view.ongoing if harm.is_exposure), None):
        return exposure.state, "grave"
    if view.points < view.max_points:
        return _("hurt"), "plain"
    # Anyone can see that a limb is missing or artificial. Conditions and other sequelae are the GM's to reveal.
    lost = next((sequela for sequela in view.disabilities if sequela.takes_limb), None)
    return (lost.marked_name, "plain") if lost else (_("unhurt"), "good")


def npc_in_words(view: CharacterView) -> CharacterView:
    state, tone = _state_in_words(view)
    ongoing = [replace(harm, text=harm.state) for harm in view.ongoing if harm.is_exposure]
    return replace(
        party_member(view),
        known="words",
        state=state,
        tone=tone,
        ongoing=ongoing,
        points=0,
        max_points=0,
        penalty=0,
        deadline=None,
        conditions=[],
        side=None,
        heart_fails_in=None,
        wakes_in=None,
        treatment_ends_in=None,
        treated_wound=None,
        care=Care(level=""),
        care_text="",
        wounds=[],
        sequelae=[],
        former_sequelae=[],
    )


def unveiled(event: Event, game: Game, seen_as: Callable[[int, str], str | None]) -> Event:
    """The event as if those hidden in it had been in sight, if `seen_as` gives a name for their id and hidden name."""
    data = event.data
    if data.get("by_hidden") and (name := seen_as(data["by_id"], data["by"])):
        data = data | {"by": name, "by_hidden": False}
    if any(target["hidden"] for target in data.get("targets", ())):
        seen = ((one, one["hidden"] and seen_as(one["id"], one["name"])) for one in data["targets"])
        data = data | {"targets": [one | {"name": name, "hidden": False} if name else one for one, name in seen]}
    if event.audience == "gm" and event.character is not None:
        part_of_it = event_kinds(game)[event.kind].group in _SEEN_IN_A_FIGHT or event.kind in ("died", "presence")
        if part_of_it and (name := seen_as(event.character, event.name)):
            return replace(event, data=data, name=name, audience="npc")
    return event if data is event.data else replace(event, data=data)


def _without_secrets(event: Event) -> Event:
    data, rolls = dict(event.data), event.rolls
    if data.get("by_npc"):
        # The chances of an NPC's rolls are their skills.
        rolls = tuple(roll if roll.purpose in ("location", "defence") else replace(roll, target=None) for roll in rolls)
        data |= {key: blank for key, blank in (("terms", []), ("working", None)) if key in data}
        if "options" in data:
            data["options"] = {key: value for key, value in data["options"].items() if key != "skill"}
    if data.get("by_hidden"):
        data = {key: value for key, value in data.items() if not key.startswith("by") and key != "weapon"}
    if "targets" in data:
        data["targets"] = [one for one in data["targets"] if not one["hidden"]]
    if event.kind == "rerolled":  # It speaks of an attempt that players cannot read, and may name who made it.
        data["reason"] = ""
    if "notes" in data:
        data["notes"] = ""
    if "notes" in data.get("changes", {}):
        data["changes"] = data["changes"] | {"notes": ["", ""]}
    return replace(event, data=data, rolls=rolls)


def _blow_in_words(entry: Entry) -> str:
    """What a player character sees their own blow do to an NPC."""
    if entry.tone == "plain":
        return _("it does no harm")
    return _("it hurts") if entry.event.data.get("after", 1) > 0 else _("a terrible blow")


def public_entry(source: Event | Recorded, game: Game) -> Entry | None:
    """An entry as players read it, or None if they may not. It depends on who was hidden then, not now."""
    event = source.event if isinstance(source, Recorded) else source
    about_npc = event.audience == "npc"
    if isinstance(source, Recorded) and source.undone:
        return None  # It may have been undone because it gave something away.
    public = event_kinds(game)[event.kind].public
    if event.audience == "gm" or public == "never" or (about_npc and public != "always"):
        return None
    if old := event.quoted:  # It has secrets of its own.
        quoted = public_entry(old, game)
        if quoted is None or quoted.event.audience != "all":
            return None
        event = replace(event, data=event.data | {"event": quoted.event.as_data()})
    event = _without_secrets(event)
    entry = entry_of(replace(source, event=event) if isinstance(source, Recorded) else event, game)
    if entry.by_gm and entry.author:
        entry = replace(entry, author=_("GM"))
    if not about_npc:
        return entry
    if event.kind == "hit" and event.data.get("by") and not event.data.get("by_npc"):
        entry = replace(entry, text=joined(entry.text, _blow_in_words(entry), event.data.get("described", "")))
    facts = {key: event.data[key] for key in _PLAIN_FACTS if key in event.data}
    if prosthesis := event.data.get("prosthesis"):
        facts["prosthesis"] = {"key": prosthesis["key"], "label": prosthesis["label"]}
    return replace(entry, detail="", event=replace(event, data=facts, rolls=(), origin=None))
