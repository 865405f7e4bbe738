"""Who pays for whose care."""

from sequelae.campaign.views.reading import Views
from sequelae.rules.care import payer_of
from sequelae.value import Value


class DailyBill(Value):
    """What one patient's care costs each day, and who pays it."""

    patient: int
    payer: int
    payers_name: str
    cost: int


def daily_bills(views: Views) -> list[DailyBill]:
    """Return the bill of every patient in play whose care has a price. Players are not told what an NPC pays alone."""
    bills = []
    with views.now() as context:
        for patient in context.world.on_table:
            payer = payer_of(context.world, patient)
            is_known = context.viewer.gm or not (patient.npc and payer.npc)
            if patient.active and patient.care.cost and is_known:
                bills.append(DailyBill(patient.id, payer.id, payer.name, patient.care.cost))
    return bills
