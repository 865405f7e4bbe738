"""The rule values of a campaign, named for the reader."""
