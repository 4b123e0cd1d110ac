"""Annotation rules, and what obeying them would do."""
