"""Whether two stretches of text are the same but for a few words."""

# Out of 100. Unrelated English sentences come to about 45, and seldom pass 60.
ALIKE = 66
NEARLY_EQUAL = 85
SHORT = 15  # a text shorter than this is found inside too many others
TAIL = 30


def ratio(one: str, other: str) -> float:
    from rapidfuzz import fuzz  # files with equal text never pay for the import

    return fuzz.ratio(one, other)


def alike(one: str, other: str) -> float:
    """A score up to 100 if one text is roughly the other or a part of it, and otherwise 0."""
    from rapidfuzz import fuzz

    if not one or not other:
        return 0
    one, other = one[:2000], other[:2000]
    whole = ratio(one, other)
    if whole >= ALIKE:
        return whole
    if min(len(one), len(other)) < SHORT:
        part = one.startswith(other) or other.startswith(one)
    else:
        part = fuzz.partial_ratio(one, other, score_cutoff=ALIKE + 10) > 0
    return ALIKE if part else 0


def begin_alike(one: str, other: str) -> bool:
    length = min(len(one), len(other), 2 * TAIL)
    return length > 0 and ratio(one[:length], other[:length]) >= ALIKE


def overhang(one: str, other: str) -> tuple[str, str]:
    """What is left of each text after the point where the first of them ends."""
    if one.startswith(other) or other.startswith(one):
        return one[len(other) :], other[len(one) :]

    def fit(cut: tuple[int, int]) -> tuple[float, int]:
        a, b = cut
        return ratio(one[max(a - TAIL, 0) : a], other[max(b - TAIL, 0) : b]), -abs(a - b)

    def near(text: str, end: int) -> range:
        return range(max(end - 200, 1), min(end + 200, len(text)) + 1)

    cuts = [(len(one), len(other))]
    cuts += [(len(one), b) for b in near(other, len(one))]
    cuts += [(a, len(other)) for a in near(one, len(other))]
    a, b = max(cuts, key=fit)
    return one[a:], other[b:]
