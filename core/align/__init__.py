"""Pairs a system's sentences and words with gold's, by their characters."""
