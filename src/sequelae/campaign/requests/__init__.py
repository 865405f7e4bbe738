"""Players' requests to the GM: checking them, running them and asking players for dice. Table talk is here too."""
