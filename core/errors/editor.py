"""Makes corrections to an analysis."""


class Editor:
    """Makes corrections to an analysis."""
