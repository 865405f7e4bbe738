"""The commands, on every page, by which the players take part and the GM answers them."""

from sequelae.i18n import N_
from sequelae.tui import flows, suiting
from sequelae.tui.commands import Command
from sequelae.tui.controller import Controller
from sequelae.tui.widgets.base_app import current_app

PLAYER_COMMANDS: tuple[Command[Controller], ...] = (
    Command(
        "accept",
        "y",
        N_("Accept"),
        N_("Accept the oldest request of a player, or give the die that is awaited"),
        lambda controller: flows.requests.answer_next(controller),
        who="player",
        suits=lambda controller: bool(suiting.requests_due(controller)),
        is_awaited=True,
        words=N_("approve, allow, yes"),
    ),
    Command(
        "week",
        "",
        N_("Your week"),
        N_("Read how your character is, what has changed, and what you can do"),
        lambda controller: flows.week.show_week(controller),
        when=lambda controller: not controller.views.viewer.gm,
        who="player",
        words=N_("news, what happened, how am I"),
    ),
    Command(
        "requests",
        "Q",
        N_("Requests"),
        N_("See the players' requests, and the dice that are awaited"),
        lambda controller: flows.requests.show_queue(controller),
        who="player",
        words=N_("proposals, pending, queue, refuse, inbox"),
    ),
    Command(
        "ask",
        "",
        N_("Ask for a test"),
        N_("Ask one player, or all, to roll a test"),
        lambda controller: flows.own_dice.ask_test(controller),
        words=N_("call for a roll, skill check, group check, saving throw"),
    ),
    Command(
        "switches",
        "",
        N_("What players may do"),
        N_("Let players roll their own dice, and let some requests through at once"),
        lambda controller: flows.requests.set_switches(controller),
        words=N_("permissions, rights, trust, auto accept"),
    ),
    Command(
        "buy",
        "",
        N_("Buy or ask for gear"),
        N_("Get an item or other gear, for a price or for nothing; a player proposes it"),
        lambda controller: flows.purchases.buy(controller),
        who="player",
        about="character",
        suits=suiting.selected_who(lambda character: character.active and not character.npc),
        words=N_("shop, purchase, market, merchant, equipment, buy armor, buy armour, buy a weapon"),
    ),
    Command(
        "improve",
        "",
        N_("Improve"),
        N_("Spend experience on an attribute or a skill; a player proposes it"),
        lambda controller: flows.purchases.improve(controller),
        who="player",
        about="character",
        suits=suiting.selected_who(lambda character: character.active and character.xp > 0),
        words=N_("level up, spend xp, advance, train, learn"),
    ),
    Command(
        "talk",
        "M",
        N_("Talk"),
        N_("Speak to the table, or whisper"),
        lambda controller: flows.talk.talk(controller),
        who="player",
        words=N_("chat, message, say, whisper"),
    ),
    Command(
        "guests",
        "G",
        N_("Guests"),
        N_("Invite people to the shared table, and see who is connected"),
        lambda controller: flows.guests.show_guests(controller),
        words=N_(
            "invite, invite a player, invitation, link, join, share the table, online, multiplayer, host, kick, qr "
            "code, new player"
        ),
    ),
    Command(
        "add_key",
        "",
        N_("Add my SSH key"),
        N_("Paste a public key, to log in with no passphrase"),
        lambda controller: flows.guests.add_own_key(controller),
        when=lambda controller: current_app().own_keys is not None,
        who="player",
        words=N_("login, password"),
    ),
)
