"""Tagged text and lists of labelled items."""
