"""Cuts gold and system into pieces, and has them scored in parallel."""
