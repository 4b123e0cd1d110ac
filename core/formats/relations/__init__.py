"""Grammatical relations and Stanford dependencies."""
