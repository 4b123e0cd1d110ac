"""A line by which each format of roles, derivations and relations is recognised."""

STAR = r"(?:\([^\s*]*)?\*(?:\S*\))?"
PROPS = (
    rf"^ *[^\s(].*[ \t]\(V\*\S*(?:[ \t]+{STAR})*(?:[ \t]+[-(\d)|]+)?[ \t]*$"
    r"|^\S+[ \t]+\d+[ \t]+0[ \t]+\S+[ \t]+\S+[ \t]+\(\S*\*\)*[ \t]"
)
AUTO = r"^[ \t]*\(<[TL] "
PARG = r"^<\\s>"
CANDC = r"^\S+_\d+ \S+ \d+ \S+_\d+(?: |$)"
GR = (
    r"^\(.*\) \d+ ;.*\ngr-list:|^[ \t]*(?:rasp\(\s*)?(?:[\d.]+ +)?\(\|?[a-z][\w:]*\|?"
    r"(?: +[^\s(]\S*| +\(_\d+){1,4} ?\)[ \t]*(?:;.*)?$"
)
STANFORD = r"^\[?[^\s(]+\(\S+-\d+'*, \S+-\d+'*\)"
