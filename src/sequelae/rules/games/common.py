"""The damage types and sources that the games share. They come from Fer et Verbe."""

from pathlib import Path

from sequelae.i18n import N_
from sequelae.rules.damage import DamageType, Lingering
from sequelae.rules.fields import ChoiceField

DAMAGE_TYPES = {
    "slashing": DamageType(N_("slashing"), severs=True),
    "piercing": DamageType(N_("piercing")),
    "blunt": DamageType(N_("blunt"), lingers=Lingering(N_("crushed or choked"), N_("break free"))),
    "fire": DamageType(
        N_("fire"), scars=True, lingers=Lingering(N_("burning"), N_("put out"), "unless fed", spreads=True)
    ),
    "acid": DamageType(N_("acid"), scars=True, lingers=Lingering(N_("eaten by acid"), N_("wash"), "always")),
    "cold": DamageType(N_("cold"), lingers=Lingering(N_("freezing"), N_("warm up"), slow=True)),
    "electric": DamageType(N_("electric"), scars=True),
}
LOOKS = Path(__file__).with_name("looks.toml")
SOURCES = {"claws": N_("claws"), "bite": N_("bite"), "horns": N_("horns"), "tail": N_("tail")}
SOURCE_TYPES = {"claws": "slashing", "bite": "piercing", "horns": "piercing", "tail": "blunt"}
"""The damage type that each source deals, unless another is given."""

DAMAGE_TYPE = ChoiceField(
    "type",
    N_("Type"),
    choices={key: kind.label for key, kind in DAMAGE_TYPES.items()},
)
SOURCE = ChoiceField("source", N_("Source"), choices=SOURCES, hint=N_("a weapon"))
