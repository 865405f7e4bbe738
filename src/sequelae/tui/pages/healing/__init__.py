"""The Healing screen."""
