"""A GM and two players, each with the real OpenSSH client."""

from sequelae.campaign import Invitations, actions
from tests.players.test_requests import OWN_DICE, dice
from tests.ssh.table import Server, eventually


def test_players_attack_defend_treat_and_roll_for_their_lives(fight, gm, keys):
    Invitations(fight).invite("gm", (keys / "gm.pub").read_text(), gm=True, characters=[])
    gm.set_switches(OWN_DICE)

    def see(terminal, words):
        def shown():
            for one in (table, ana, ben):  # A client whose output is not read sends nothing either.
                for _chunk in range(20):
                    one.read(0)
            return words in terminal.text()

        eventually(shown)

    def roll(player, purpose, value):
        see(player, f"Roll for: {purpose}")
        player.send(f"{value}\r")

    with Server(fight, keys) as server:
        table, ana, ben = server.connect("gm"), server.connect("ana", size=(50, 24)), server.connect("ben")
        see(ana, "It is your turn")
        assert b"\a" in ana.output
        ana.send("a\r")
        see(table, "ana: Éloïse attacks")
        ana.process.kill()
        table.send("y")
        see(table, "Éloïse to roll")
        ana = server.connect("ana", size=(50, 24))
        roll(ana, "attack", 98)
        see(ben, "misses")

        shot = actions.Attack(["Éloïse"], {"damage": 14, "with": "firearm"}, "Ganger", defend="dodge")
        gm.perform(shot, dice("attack=21", "location=40", "damage=5", "delay=1", "unconscious=99"))
        roll(ana, "defence", 98)
        see(ben, "critical")
        ben.send("f\r")
        see(table, "ben: Noor gives aid")
        table.send("yWwr")
        roll(ben, "aid", 98)
        roll(ana, "worsening", 98)
        see(ana, "worsening 98: it does not happen")
        roll(ana, "unconsciousness", 98)
        roll(ana, "death", 98)
        see(table, "Time passes · done")

        assert [request.state for request in gm.all()] == ["done"] * 4
        typed = [roll.purpose for entry in fight.views.journal() for roll in entry.event.rolls if roll.value == 98]
        assert typed == ["attack", "defence", "aid", "worsen", "unconscious", "death"]
