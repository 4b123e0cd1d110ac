"""Errors, their classes and their wording, and what a formalism must provide."""
