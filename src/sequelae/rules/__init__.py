"""The rules of wounds: state and dice in, new state and events out. No screen and no database."""
