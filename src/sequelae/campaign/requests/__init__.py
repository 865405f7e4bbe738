"""Players act by request: this package checks proposals, runs them, asks players for their dice, and keeps the talk."""
