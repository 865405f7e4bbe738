from sequelae import i18n
from sequelae.campaign import actions
from sequelae.tui.widgets.drawing import LocationStyle, abridged, drawing_of, drawings
from sequelae.tui.widgets.figure import small_body
from tests.support import play
from tests.tui.driver import playing


def test_every_label_is_level_with_its_part_and_the_right_side_is_on_the_left():
    for drawing in drawings():
        for location, level in drawing.levels.items():
            columns = [x for x, cell in enumerate(drawing.cells[level]) if location in cell]
            assert columns, location
            assert not location.startswith("right") or max(columns) < drawing.width / 2


def test_a_long_name_keeps_its_side():
    assert [abridged("patte avant droite", width) for width in (18, 15, 13)] == [
        "patte avant droite",
        "patte avant dr.",
        "patte av. dr.",
    ]
    assert [abridged("jambe droite", width) for width in (9, 7)] == ["jambe dr.", "jambe D"]


async def test_signs_and_lost_limbs_touch_only_their_own_part(street):
    async with playing(street) as gm:
        assert all(drawing_of(body, 5, 11) for body in gm.controller.game.anatomy.bodies.values())
        for drawing in (one for one in drawings() if one.height > 5):
            sound = dict.fromkeys(drawing.levels, LocationStyle("good"))
            whole = [line.plain for line in drawing.draw(sound)]
            for place in sound:
                for look in (LocationStyle("grave", signs="▲" * 9), LocationStyle("grave", missing=True)):
                    drawn = [line.plain for line in drawing.draw(sound | {place: look})]
                    spots = [(y, x) for y, line in enumerate(whole) for x in range(len(line)) if drawn[y][x] != line[x]]
                    assert spots
                    assert all(place in drawing.cells[y][x] for y, x in spots)


async def test_the_small_body_names_what_differs_and_never_outgrows_its_width(street):
    play(street, actions.EnterWound("Éloïse", "left-arm", "piercing", {"gravity": 4}), "delay=2")
    async with playing(street):
        eloise = street.views.character("Éloïse")
        labels = [" ".join(line[7:].split()) for line in small_body(eloise, 44).plain.splitlines()]
        assert labels == ["head 0/0/0", "trunk 2/5/1", "right arm 0/0/0", "left arm 0/0/0 ▲ gravity 4", "legs 0/0/0"]
        for width in (10, 22, 30):
            assert {len(line) for line in small_body(eloise, width).plain.splitlines()} == {width}
        play(street, actions.EnterWound("Éloïse", "left-leg", "piercing", {"gravity": 4}, "stable"))
        play(street, actions.AddSequela("Éloïse", "limp", "left-leg"))
        i18n.set_language("fr")
        assert "jambe G 0/0/0●‡" in small_body(street.views.character("Éloïse"), 24).plain
