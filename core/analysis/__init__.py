"""Corpora, evaluations and studies, with their tables and queries."""
