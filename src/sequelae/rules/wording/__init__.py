"""Events, wounds and sums in the reader's language."""
