"""Errors in semantic roles."""
