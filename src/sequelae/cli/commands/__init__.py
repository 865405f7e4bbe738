"""The commands, a theme to a module. A new theme joins `THEMES`, in the order of the help."""

from sequelae.cli.commands import (
    afflictions,
    archive,
    campaigns,
    care,
    characters,
    exchange,
    fights,
    gear,
    harm,
    limbs,
    odds,
    record,
    report,
    requests,
    sharing,
    time,
)

TOPICS = (
    campaigns.topic,
    characters.topic,
    gear.topic,
    fights.topic,
    harm.topic,
    care.topic,
    afflictions.topic,
    limbs.topic,
    time.topic,
    odds.topic,
    record.topic,
    report.topic,
    archive.topic,
    exchange.topic,
    sharing.topic,
    requests.topic,
)
