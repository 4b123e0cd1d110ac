"""Describes words and items for tables and queries."""


class Syntax:
    """Describes words and items for tables and queries."""
