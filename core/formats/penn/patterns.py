"""A line by which each format of bracketed trees is recognised."""

PENN = r"^[ \t]*\(|\([^\s()]*+\s*+\([^\s()]++\s++(?:[^\s()]++\)|\()"
# A tree at the start of a line or of a cell. Such a line is not a word with its columns.
TREE_IN_A_ROW = r"""(?:(?m:^)|[\t,;|])[ "`]*+\((?:[^\s()|]*+\s?\()++[^\s()|]++\s[^\s()]++[ )]"""
# Every word of the line has an index, and one of those is 0.
DISCBRACKET = r"^[^(\n]*+\((?=[^\n]* 0=)(?![^\t\n]*? (?!\d+=)[^\s()]++\))[^\s()]*+ ?\("
SQUARE = (
    r"^[^\[(\n]*+(?:\[ ?)?\[\.?(?:TOP|ROOT|S1?|SQ|SBARQ|SINV|FRAG|IP|CP|TP|NP)\s*+"
    r"\[\.?[A-Z][^\s\[\]]*+\s"
)
SINICA = r"^(?:#\S++ )?[^\s():|]++\([^\s():|]++:[^\s():|]++[:(]\S*\)(?:#.*)?[ \t]*$"
