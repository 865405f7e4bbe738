"""d100 hit locations: percentile skills, points for each location, and wounds that can take months to heal."""

from .game import HitLocations

GAME = HitLocations
