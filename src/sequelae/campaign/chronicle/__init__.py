"""The journal told as a story: chapters, lives, the memorial and the records."""
