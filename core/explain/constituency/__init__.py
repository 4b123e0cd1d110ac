"""Errors in constituency trees."""
