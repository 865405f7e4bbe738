"""The commands, a theme to a module. A new theme joins `THEMES`, in the order of the help."""

from sequelae.cli.commands import (
    afflictions,
    archive,
    campaigns,
    care,
    characters,
    exchange,
    gear,
    harm,
    odds,
    record,
    report,
    sharing,
    time,
)

THEMES = (
    campaigns.theme,
    characters.theme,
    gear.theme,
    harm.theme,
    care.theme,
    afflictions.theme,
    time.theme,
    odds.theme,
    record.theme,
    report.theme,
    archive.theme,
    exchange.theme,
    sharing.theme,
)
