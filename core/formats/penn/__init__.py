"""Bracketed trees."""
