"""Sums that can show their arithmetic."""

Terms = list[tuple[str, int]]
"""A sum kept as a list of (key, value) terms, so that the arithmetic can be shown to the user."""


def total(terms: Terms) -> int:
    return sum(value for _key, value in terms)
