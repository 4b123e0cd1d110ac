"""Errors in dependency trees."""
