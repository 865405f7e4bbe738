"""Format 3 records which wounds an older amputation closed. `amputation-2.sequelae` was made in format 2 by:

new --rules silicium --seed 1 --title Stump
add Kira endurance=3 points=7
wound Kira --location left-leg --type slashing --gravity 1 --stable
correct Kira --wound 1 state=healed --reason Rested
advance 1d
wound Kira --location left-leg --type slashing --gravity 2 --stable
wound Kira --location left-leg --type piercing --gravity 4 --stable
amputate Kira --location left-leg --gravity 3 --skill 80 --roll surgery=33
"""

from sequelae import run
from tests.store.formats.make import kept


def test_the_wounds_that_went_with_the_limb_are_known_and_can_be_undone(tmp_path):
    path = kept("amputation-{}", 2, tmp_path)

    def lost():
        return [wound["lost_with_limb"] for wound in run(path, "show", "Kira")["wounds"]]

    assert lost() == [False, True, True, False]  # The last wound is the surgery's.
    run(path, "undo")
    assert lost() == [False, False, False]
    run(path, "redo")
    assert lost() == [False, True, True, False]
    assert run(path, "check")["ok"]
