"""Tasks that take several steps, and default choices for the GM, shared by all the front ends."""
