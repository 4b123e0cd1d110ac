"""A line by which each format of roles, derivations and relations is recognised."""

# What may stand before a record on its line: a bullet, a tag, a quote, or prose and a backtick.
BEFORE = r'^[ \t]*+(?:[-*•] |\d++[.)] |<\w[^<>\n]*+>|"|[^`#\n]*+`++)?'
STAR = r"(?:\([^\s*]*+)?\*(?:\S*\))?"
PROPS = (
    rf"^ *+[^\s(](?>.*[ \t]\(V\*)\S*+(?:[ \t]++{STAR}(?!\S))*+(?:[ \t]++[-(\d)|]++)?[ \t]*+$"
    r"|^\S++[ \t]++\d++[ \t]++0[ \t]++\S++[ \t]++\S++[ \t]++\((?>\S*\*)\)*+[ \t]"
)
POINTERS = rf"{BEFORE}(?:\S++[ \t])?\d++[ \t]\d++[ \t].*\d:\d++-rel\b"
AUTO = rf"{BEFORE}\(<[TL]\s|^\w[^:\n]*+: ++\(<[TL] "
PARG = r'^["`]?<\\s>|^<s id="[^"\n]*+"> *+\d++\n *+\d++\s++\d++\s'
CANDC = rf"{BEFORE}[^\s`]+_\d++[ \t]\S++[ \t]\d++[ \t]\S+_\d++(?:[ \t`\"]|$)"
RASP_HEADER = r"\((?>.*\) -?\d++ ;)(?: *+\([-\d. ]*+\))?"
RELATION = (
    r"(?:rasp\(\s*+)?(?:[\d.]++ ++)?\(\|?[a-z][\w:]*+\|?"
    r"(?: ++[^\s(]\S*| ++\(_\d+){1,4} ?\)[ \t]*+(?:;.*|<!--.*)?"
)
GR = (
    rf'{BEFORE}(?:{RASP_HEADER}|{RELATION})(?:`.*|</\w++>|[",;\t ]*+)$|^rasp\($'
    # These come first where the first sentence has failed, or its first bracket is not closed.
    r"|^\d++\n\(X [^\s()]++ [^\s(]|^\((?:ncsubj|ncmod|dobj|det|aux|conj) [^\s()]++ [^\s()]"
)
STANFORD = rf"{BEFORE}\[?[^\s(`]++\(\S+-\d++'*+[,;\t] \S+-\d++'*+\)"
