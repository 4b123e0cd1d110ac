"""Groups and explains the wrong arcs of a graph, in which a word may have several heads.

Grammatical relations and CCG's dependencies point in different directions and name things
differently. Each is first put as links from a dependent to its head, with a scheme's roles.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

from misparse.core.align.pairs import Pair
from misparse.core.explain import wording
from misparse.core.explain.causes import Causes
from misparse.core.explain.error import Error, Site
from misparse.core.model import NOWHERE, ROOT, Arc
from misparse.core.schemes import Scheme

BY_ROLE = {  # the first of these that a misattached word has on either side names the class
    "punctuation": "punctuation",
    "relative": "relative-clause",
    "conjunct": "coordination",
    "conjunction": "coordination",
    "pp": "pp-attachment",
    "apposition": "apposition",
    "parenthetical": "parenthetical",
    "parataxis": "parataxis",
    "fixed": "fixed-expression",
    "function_word": "function-word",
    "premodifier": "np-internal",
    "clause": "clause-attachment",
    "modifier": "modifier-attachment",
    "np": "np-attachment",
    "genitive": "np-attachment",
}
RANK = {role: rank for rank, role in enumerate(BY_ROLE)} | {"punctuation": len(BY_ROLE)}


class Link(NamedTuple):
    """Its words are gold's, whichever side it is from."""

    in_gold: bool
    dependent: int
    head: int
    label: str
    roles: frozenset[str]
    arc: Arc
    serial: int  # a side may have an arc twice

    def rank(self) -> int:
        return min((RANK[role] for role in self.roles if role in RANK), default=len(RANK))


class Network:
    """All the links of one side."""

    def __init__(self, links: Iterable[Link], words: Sequence[str], scheme: Scheme) -> None:
        self.words, self.scheme = words, scheme
        self.below: dict[int, list[Link]] = {}
        for link in links:
            self.below.setdefault(link.head, []).append(link)

    def reach(self, word: int, allowed: Callable[[int], bool]) -> set[int]:
        found, waiting = {word}, [word]
        while waiting:
            for link in self.below.get(waiting.pop(), ()):
                if link.dependent not in found and allowed(link.dependent):
                    found.add(link.dependent)
                    waiting.append(link.dependent)
        return found

    def phrase(self, link: Link) -> tuple[int, int]:
        """A relative clause reaches back to its noun, so only words on its side of that count."""
        side = link.dependent > link.head
        words = self.reach(link.dependent, lambda w: w != link.head and (w > link.head) == side)
        return min(words), max(words) + 1

    def direction(self, link: Link, other: int) -> wording.Direction | None:
        """Where another head lies, seen from the link's own."""
        for name, top, bottom in (("high", other, link.head), ("low", link.head, other)):
            if bottom in self.reach(top, lambda word: word != link.dependent):
                return "high" if name == "high" else "low"
        return None

    def genitives(self, noun: int) -> Iterable[int]:
        for link in self.below.get(noun, ()):
            inner = self.below.get(link.dependent, ())
            if self._marks(link.dependent) or ("genitive" in link.roles and "case" in link.roles):
                yield from (each.dependent for each in inner)
            elif "genitive" in link.roles or any(
                "case" in each.roles and self._marks(each.dependent) for each in inner
            ):
                yield link.dependent

    def are_coordinated(self, one: int, other: int) -> bool:
        links = (*self.below.get(one, ()), *self.below.get(other, ()))
        return any("conjunct" in link.roles and link.dependent in (one, other) for link in links)

    def _marks(self, word: int) -> bool:
        return self.words[word].lower() in self.scheme.genitive_words

    def is_genitive_of(self, low: int, high: int) -> bool:
        nouns = {high}
        for _ in range(4):  # a longer chain of genitives is hardly met with
            if low in (nouns := {inner for noun in nouns for inner in self.genitives(noun)}):
                return True
        return False


def group(wrong: Sequence[Link], causes: Causes[Hashable]) -> None:
    """Join each wrong link to the other side's answer to it, and those that went the same way."""
    alone = set(wrong)
    confusions: dict[tuple[int, int], Link] = {}
    keys: list[Callable[[Link], Hashable]] = [
        lambda link: frozenset(link[1:3]),
        lambda link: (link.dependent, link.label),
        lambda link: (link.head, link.label),
        lambda link: link.dependent,
    ]
    for key in keys:
        waiting: dict[Hashable, list[Link]] = {}
        for link in wrong:
            if link in alone and not link.in_gold:
                waiting.setdefault(key(link), []).append(link)
        for link in wrong:
            if link.in_gold and link in alone and waiting.get(key(link)):
                answer = waiting[key(link)].pop(0)
                causes.join(link, answer)
                alone -= {link, answer}
                for confused in zip(link[1:3], answer[1:3]):
                    if confused[0] != confused[1]:
                        causes.join(link, confusions.setdefault(confused, link))
    # A link with no answer follows from an error on its dependent, or else on its head.
    owners = {link.dependent: link for link in reversed(wrong) if link not in alone}
    for link in wrong:
        if link in alone:
            causes.join(link, owners.get(link.head) or owners.setdefault(link.dependent, link))


class Describer:
    """Turns a group of wrong links into an error, which does not own anything yet."""

    def __init__(self, pair: Pair, links: Sequence[Link], scheme: Scheme) -> None:
        self.pair, self.words, self.scheme = pair, pair.gold.words, scheme
        self.gold = Network((link for link in links if link.in_gold), self.words, scheme)
        self.system = Network((link for link in links if not link.in_gold), self.words, scheme)

    def name(self, word: int) -> str:
        return wording.quote(self.words, word) if word >= 0 else "the root"

    def gloss(self, label: str) -> str:
        gloss = self.scheme.glosses.get(label.split(":")[0])
        return f"{gloss} ({label})" if gloss else label

    def principal(self, links: Sequence[Link]) -> tuple[Link | None, Link | None]:
        """The gold link that best stands for a group, and the system's in its place."""

        def distance(two: tuple[Link, Link]) -> tuple[int, ...]:
            gold, system = two
            apart = gold.dependent != system.dependent
            related = not apart or gold.head == system.head or gold[1:3] == system[2:0:-1]
            relinked = gold[1:3] != system[1:3]
            minor, rank = "punctuation" in gold.roles, min(gold.rank(), system.rank())
            return minor, not related, not relinked, apart, rank, gold.dependent

        golds, systems = ([k for k in links if k.in_gold == side][:40] for side in (True, False))
        if golds and systems:
            return min(((g, s) for g in golds for s in systems), key=distance)
        return min(golds, key=Link.rank, default=None), min(systems, key=Link.rank, default=None)

    def error(self, gold: Link | None, system: Link | None) -> Error:
        link, network = (gold, self.gold) if gold else (system, self.system)
        assert link
        start, end = network.phrase(link)
        error = Error("other", "", start, end, self._site(gold), self._site(system))
        phrase = wording.quote(self.words, start, end)
        truth = f"{phrase} is {self.gloss(link.label)} of {self.name(link.head)}."
        if not (gold and system):
            coordinated = not link.roles.isdisjoint(("conjunct", "conjunction", "shared"))
            error.class_ = "coordination" if coordinated else "missing" if gold else "extra"
            error.explanation = (
                f"{truth} The parser does not link them."
                if gold
                else f"{phrase} does not depend on {self.name(link.head)}. "
                f"The parser made it {self.gloss(link.label)}."
            )
        elif gold[1:3] == system[1:3]:
            error.class_ = relabelling(gold, system)
            error.explanation = f"{truth} The parser made it {self.gloss(system.label)}."
        elif gold[1:3] == system[2:0:-1]:
            error.class_ = "head-inversion"
            error.explanation = f"{truth} The parser made {self.name(gold.dependent)} the head."
        elif gold.dependent == system.dependent:
            self._attachment(error, gold, system, phrase)
        else:
            self._replacement(error, gold, system, truth)
        return error

    def _site(self, link: Link | None) -> Site:
        if not link:
            return Site()
        own = (lambda word: word) if link.in_gold else self.pair.system_word_at
        head = own(link.head) if link.head >= 0 else ROOT if link.head == ROOT else NOWHERE
        return Site(link.arc.label, own(link.dependent), head)

    def _class(self, gold: Link, system: Link, confused: tuple[int, int]) -> str:
        if ROOT in (gold.head, system.head):
            return "root"
        roles = gold.roles | (system.roles & {"conjunct"})
        is_genitive = self.gold.is_genitive_of(*confused) or self.gold.is_genitive_of(
            *confused[::-1]
        )
        if is_genitive and not roles.isdisjoint(("relative", "reduced")):
            return "relative-clause-genitive"
        if "relative" not in roles and self.gold.are_coordinated(*confused):
            return "coordination"
        return next((class_ for role, class_ in BY_ROLE.items() if role in roles), "other")

    def _attachment(self, error: Error, gold: Link, system: Link, phrase: str) -> None:
        error.class_ = self._class(gold, system, (gold.head, system.head))
        error.direction = self.gold.direction(gold, system.head)
        heads = self.name(gold.head), self.name(system.head)
        if heads[0] == heads[1]:
            heads = f"{heads[0]} (word {gold.head + 1})", f"{heads[1]} (word {system.head + 1})"
        error.explanation = wording.attachment(error.class_, phrase, *heads, error.direction) + "."

    def _replacement(self, error: Error, gold: Link, system: Link, truth: str) -> None:
        """Another word fills the place."""
        error.class_ = self._class(gold, system, (gold.dependent, system.dependent))
        if error.class_ == "relative-clause-genitive":
            high = self.gold.is_genitive_of(gold.dependent, system.dependent)
            error.direction = "high" if high else "low"
        same_place = gold.head == system.head
        place = "" if same_place else f" as {self.gloss(system.label)} of {self.name(system.head)}"
        error.explanation = f"{truth} The parser chose {self.name(system.dependent)}{place}."


def relabelling(gold: Link, system: Link) -> str:
    if gold.arc.label == system.arc.label and gold.arc.slots[1:] != system.arc.slots[1:]:
        return "passive" if "obj" in (*gold.arc.slots[1:], *system.arc.slots[1:]) else "label"
    cores = ["core" in link.roles for link in (gold, system)]
    adjunct = system if cores[0] else gold
    return "argument-adjunct" if sum(cores) == 1 and "adjunct" in adjunct.roles else "label"
