"""Comparisons of several systems: changed errors, significance and gates."""
