"""Bracketed trees: the Penn Treebank's, and the formats that resemble it."""
