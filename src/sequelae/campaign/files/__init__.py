"""Whole campaign files: a glance at one, and its rows out and in."""
