"""Sentences, and the tags, spans and arcs on their words.

Words are numbered from 0 throughout the core; only output adds 1.
"""
