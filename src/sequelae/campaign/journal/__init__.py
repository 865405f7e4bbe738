"""The journal: its entries in words, and finding them."""
