"""Lays analyses out as pictures."""


class Layout:
    """Lays analyses out as pictures."""
