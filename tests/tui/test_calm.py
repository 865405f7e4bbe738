"""Sums and origins stay behind `=`, and a wide Table shows the fight."""

from sequelae.campaign import Invitations, Requests, actions, new_link_secret, summarise
from sequelae.campaign.views.describing import describe_heading
from sequelae.tui.widgets.form import Form
from tests.support import as_player, play, wound
from tests.tui.driver import players_app, playing


async def test_the_last_action_is_told_in_words_and_its_sum_is_behind_a_key(street):
    play(street, actions.Hit(["Éloïse"], {"damage": 10, "with": "firearm"}, location="trunk"), "damage=4")
    async with playing(street, (160, 45)) as gm:
        shown = await gm.text()
        assert "6 points lost, 1 left" in shown  # 10 - (3 + 5) + 4, out of 7.
        assert "= 6" not in shown
        assert "printed rule" not in shown
        await gm.press("=")
        shown = await gm.text()
        assert "= 6" in shown
        assert "printed rule" in shown


async def test_a_house_rule_keeps_a_sign_on_the_table(street):
    play(street, actions.DamageArmour("Éloïse", "Kevlar vest"))
    async with playing(street) as gm:
        shown = await gm.text()
        assert "Kevlar vest\xa0*" in shown
        assert "* house rule" in shown


async def test_a_form_shows_its_sum_on_demand_even_from_a_number_box(street):
    wound(street, "Bastien", 5, "delay=6")
    async with playing(street) as gm:
        await gm.press("f")
        assert "45 % to succeed" in await gm.text()
        assert "= 45" not in await gm.text()
        gm.dialog.focus_control("skill")
        await gm.press("=")
        assert "skill 70 - wound 25 = 45" in await gm.text()
        assert gm.dialog.edits() == {}


async def test_a_wide_table_has_cards_for_the_actor_the_target_and_what_is_urgent(street):
    wound(street, "Noor", 5, "delay=6")
    play(street, actions.StartFight())
    async with playing(street, (160, 45)) as gm:
        await gm.rest()
        assert gm.page.actor_pane.border_title.endswith("Éloïse")
        shown = await gm.text()
        assert "Likely target · Ganger" in shown
        assert "Noor" in "".join(line[107:] for line in shown.partition("Urgent")[2].splitlines())
        await gm.press("down")
        assert "Likely target" not in await gm.text()
        assert "Bastien" in gm.page.pane.border_title


async def test_every_copy_of_a_new_foe_gets_the_starter_gear(silicium):
    async with playing(silicium) as gm:
        await gm.run("add-foe")
        weapon = silicium.views.catalogue().weapons[0]
        await gm.fill(name="Thug", endurance="2", points="5", copies="3", **{"starting weapons": [weapon.id]})
        await gm.press("enter")
    thugs = silicium.views.table().characters
    assert [[held.name for held in thug.weapons] for thug in thugs] == [[weapon.name]] * 3


async def test_a_player_on_a_phone_proposes_an_armed_character_that_the_gm_accepts(street):
    Invitations(street).invite("ana", None, gm=False, characters=[], link_secret=new_link_secret())
    weapon = street.views.catalogue().weapons[0]
    async with playing(street, (50, 24), players_app(street, "ana")) as player:
        await player.run("add")
        await player.assert_dialog_fits()
        await player.fill(name="Ada", endurance="3", points="6", **{"starting weapons": [weapon.id]})
        await player.fill(money="20", **{"starting items": "3 rations"})
        await player.press("enter")
    async with playing(street) as gm:
        await gm.press("y")
    ada = street.views.character("Ada")
    assert (ada.money, [held.name for held in ada.weapons]) == (20, [weapon.name])
    assert [(item.name, item.count) for item in ada.items] == [("rations", 3)]


async def test_a_button_is_reached_by_tab_or_an_arrow_and_pressed_by_enter(street):
    async with playing(street) as gm:
        await gm.run("guests")
        guests = gm.dialog
        await gm.press("right", "right", "left")
        assert "[i Invite]" in await gm.text()
        await gm.press("enter")
        assert isinstance(gm.dialog, Form)
        await gm.press("x", "escape", "tab", "enter")  # This answers "Discard them", whose own key is y.
        assert gm.dialog is guests


async def test_the_menu_key_opens_a_list_in_a_form_and_an_arrow_ticks_its_rows(street):
    async with playing(street) as gm:
        await gm.press("h")
        form = gm.dialog
        form.control("targets").set([])
        form.focus_control("targets")
        await gm.press(".", "right", "down", "right", "enter")
        assert len(form["targets"]) == 2


async def test_a_waiting_request_heads_the_menu_of_any_page(street):
    with as_player(street, "ana", "Éloïse") as player:
        Requests(player).propose(actions.AddItem("Éloïse", "Rope"))
    async with playing(street) as gm:
        await gm.press("s", ".", "enter")
        assert [item.name for item in street.views.character("Éloïse").items] == ["Rope"]
        await gm.press(".")
        assert "Accept" not in await gm.text()


async def test_a_command_without_a_key_is_shown_as_being_in_the_menu(street):
    async with playing(street) as gm:
        await gm.press("s")
        assert ". Menu ▸ Limbs" in await gm.text()


def test_the_consequences_of_an_entry_keep_its_words_and_drop_its_rolls(street):
    play(street, actions.AddCondition("Éloïse", "dizzy", {"penalty": 10, "lasts": "1d6 days"}))
    condition = street.views.journal()[-1]
    assert "on d6" in condition.detail
    assert condition.consequences == "-10 to all tests"
    play(street, actions.CopyGear("weapons", None, "heavy-pistol", "Éloïse"))
    weapon = street.views.journal()[-1]
    assert weapon.consequences == weapon.detail != ""


def test_a_heading_names_the_wound_whose_timer_it_gives(street):
    play(street, actions.EnterWound("Éloïse", "trunk", "slashing", {"gravity": 5}, state="stable"))
    play(street, actions.EnterWound("Éloïse", "left-arm", "slashing", {"gravity": 1}, state="stable", since="12h"))
    heading = describe_heading(street.views.character("Éloïse"), street.game)
    assert "gravity 5" in heading.state
    assert heading.deadline.endswith("(left arm)")


async def test_a_large_healing_page_adds_the_body_and_what_is_coming(street):
    wound(street, "Noor", 5, "delay=6")
    async with playing(street, (160, 45)) as gm:
        gm.controller.select(street.views.character("Noor").id)
        await gm.press("c")
        await gm.rest()
        shown = await gm.text()
        assert "Body · Noor" in shown
        assert "Noor in " in shown.partition("Agenda")[2]


def test_the_summary_of_a_campaign_names_its_party_and_its_sessions(silicium):
    for name, is_npc in (("Ada", False), ("Thug", True)):
        play(silicium, actions.AddCharacter(name, {"endurance": 3, "points": 6, "npc": is_npc}))
    play(silicium, actions.StartSession("The docks"))
    summary = summarise(silicium.path)
    assert summary.party == ["Ada"]
    assert summary.sessions == [(1, "The docks")]
