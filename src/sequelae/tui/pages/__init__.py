"""The pages of an open campaign, with one folder for each."""
