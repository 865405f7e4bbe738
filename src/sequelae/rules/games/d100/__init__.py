"""d100 hit locations: percentile skills, points for each location, and wounds that can take months to heal."""

from sequelae.rules.games.d100.game import HitLocations

GAME = HitLocations
