"""Errors in CCG supertags, dependencies and derivations."""
