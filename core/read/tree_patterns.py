"""A line by which each format of bracketed trees is recognised."""

PENN = r"^[ \t]*\(|\([^\s()]*\s*\([^\s()]+ [^\s()]+\)"
