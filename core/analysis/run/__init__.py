"""Cuts a comparison into pieces, and has them worked on in parallel."""
