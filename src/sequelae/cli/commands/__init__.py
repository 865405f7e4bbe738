"""The commands, a theme to a module. A new theme joins `THEMES`, in the order of the help."""

from sequelae.cli.commands import afflictions, campaigns, care, characters, gear, harm, record, time

THEMES = (
    campaigns.theme,
    characters.theme,
    gear.theme,
    harm.theme,
    care.theme,
    afflictions.theme,
    time.theme,
    record.theme,
)
