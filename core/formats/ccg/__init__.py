"""CCG derivations and dependencies."""
