"""Names and notes for the values of Fer et Verbe's tables."""

from sequelae.i18n import N_

NAMES = {
    "tests": N_("test rolls"),
    "always_succeeds": N_("always succeeds up to"),
    "days": N_("days"),
    "recovery": N_("points a night"),
    "dice_per_metre": N_("dice per metre"),
    "sheet": N_("sheet"),
    "sheet.default": N_("characteristic if none is given"),
    "vigour": N_("vigour"),
    "points": N_("points"),
    "grades.points": N_("points lost at once"),
    "power": N_("power"),
    "blows": N_("blows"),
    "power_percent": N_("% of power"),
    "protection_against_hands": N_("protection against bare hands, times"),
    "thresholds": N_("thresholds"),
    "knocks_out_from": N_("knocks out from"),
    "frozen_breaks_as": N_("a frozen part breaks as"),
    "crushing_kills_from": N_("crushing kills from"),
    "breaks_prosthesis_from": N_("a prosthesis breaks from"),
    "stump": N_("wound left by an amputation"),
    "effort_spares_percent": N_("% left that effort spares"),
    "up_to": N_("up to, in % of vigour"),
    "loss": N_("regular loss"),
    "loss_seconds": N_("seconds between losses"),
    "stabilising": N_("stabilising"),
    "grades.days": N_("days to heal"),
    "defence": N_("defence"),
    "default_dodge": N_("dodge if none is given"),
    "narrow_parry": N_("a parry is narrow up to a margin of"),
    "parry_power_percent": N_("% of power that a narrow parry holds"),
}
NOTES = {
    "enabled": N_("Yes: wounds can have this sixth grade, between light and serious."),
}
