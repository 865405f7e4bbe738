"""Work of several steps, or choices made for the GM, written once for every front end."""
