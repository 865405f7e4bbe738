"""The shared table over SSH."""
