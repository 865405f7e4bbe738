"""What players are shown of other people's sheets, and of the journal."""

import msgspec

from sequelae.campaign.journal.entries import Entry, entry_of
from sequelae.campaign.views.sheets import CharacterView
from sequelae.i18n import _
from sequelae.rules.dice import Roll
from sequelae.rules.events import Arithmetic, Event, Tone
from sequelae.rules.events.characters import Carried
from sequelae.rules.events.harm import HitTaken
from sequelae.rules.events.storage import secret_fields
from sequelae.rules.game import Game
from sequelae.rules.state import Care, Character
from sequelae.rules.world import World
from sequelae.store.journal import Recorded
from sequelae.value import replace


def without_npc_skill(world: World, character: Character) -> Character:
    """Return the character without the skill that the GM typed for their doctor, if the doctor is an NPC."""
    care = character.care
    doctor = world.characters.get(care.helper or 0)
    if care.helper is None or (doctor and not doctor.npc):
        return character
    options = {key: value for key, value in care.options.items() if key != "skill"}
    return replace(character, care=replace(care, helper=doctor.id if doctor else None, options=options))


def without_hidden_payer(world: World, character: Character) -> Character:
    """Return the character without the id of whoever pays for their care, unless the players can see that payer."""
    payer = world.characters.get(character.care.payer or 0)
    if character.care.payer is None or (payer and not payer.hidden):
        return character
    return replace(character, care=replace(character.care, payer=None))


def party_member(view: CharacterView) -> CharacterView:
    """Return what a player sees of another player's character: their state and wounds, but not their sheet."""
    totals = {location: dict.fromkeys(columns, 0) for location, columns in view.totals.items()}
    return replace(
        view,
        known="state",
        notes="",
        attributes=[],
        skills=[],
        lists={},
        armour=[],
        weapons=[],
        usual_defence="",
        totals=totals,
        items=[],
        money=0,
        xp=0,
    )


def _state_in_words(view: CharacterView) -> tuple[str, Tone]:
    """Return the word and the tone for an NPC's state, as an onlooker would judge it."""
    if not view.active:
        return view.state, view.tone
    if view.status == "unconscious":
        return _("unconscious"), "grave"
    if any(wound.state != "healed" for wound in view.wounds):
        return _("wounded"), "bad"
    if exposure := next((harm for harm in view.ongoing if harm.is_exposure), None):
        return exposure.state, "grave"
    if view.is_hurt:
        return _("hurt"), "plain"
    # Anyone can see that a limb is missing or artificial. Conditions are the GM's to reveal.
    lost = next((sequela for sequela in view.disabilities if sequela.takes_limb), None)
    return (lost.marked_name, "plain") if lost else (_("unhurt"), "good")


def npc_in_words(view: CharacterView) -> CharacterView:
    """Return what players see of an NPC: their state in a word, with no numbers, wounds or conditions."""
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
        tracks=[],
        penalty=0,
        deadline=None,
        conditions=[],
        side=None,
        crisis_due_in=None,
        wakes_in=None,
        treatment_ends_in=None,
        treated_wound=None,
        care=Care(level=""),
        care_text="",
        care_payer=None,
        wounds=[],
        sequelae=[],
        former_sequelae=[],
    )


def public_event(event: Event) -> Event | None:
    """Return a copy of the event with only what players may know, or None if they may not know of it at all.

    This depends on who was hidden when it happened, and not on who is hidden now.
    """
    about_npc = event.audience == "npc"
    if event.audience == "gm" or event.shown == "never" or (about_npc and event.shown != "of anyone"):
        return None
    if isinstance(event, Carried):
        retold = public_event(event.retold)
        if retold is None or retold.audience != "all":
            return None
        event = replace(event, event=retold)
    by_npc = event.by is not None and event.by.npc
    secret = secret_fields(type(event), about_npc=about_npc, by_npc=by_npc)
    public = msgspec.structs.replace(event.redacted(), **dict.fromkeys(secret))
    by = None if event.by and event.by.hidden else event.by
    by_side = event.by_side if by else None
    return replace(public, by=by, by_side=by_side, rolls=() if about_npc else _public_rolls(event, by_npc=by_npc))


def _public_rolls(event: Event, *, by_npc: bool) -> tuple[Roll, ...]:
    """Return the rolls of an event about a player character, without the targets that reveal an NPC's skills."""
    if not by_npc:
        return event.rolls
    return tuple(
        roll if roll.purpose in ("location", "defence") else replace(roll, target=None) for roll in event.rolls
    )


def public_entry(source: Event | Recorded, game: Game) -> Entry | None:
    """Return an entry as players read it, or None if they may not. Only the public copy is put into words."""
    if isinstance(source, Recorded) and source.undone:
        return None  # It may have been undone because it gave something away.
    event = public_event(source.event if isinstance(source, Recorded) else source)
    if event is None:
        return None
    entry = entry_of(replace(source, event=event) if isinstance(source, Recorded) else event, game)
    author = _("GM") if entry.by_gm and entry.author else entry.author
    if event.audience == "npc":
        entry = replace(entry, details=(Arithmetic(event.damage_text(game)),) if isinstance(event, HitTaken) else ())
    return replace(entry, author=author)
