"""Turns each group of wrong links into an error, with its class and explanation."""

from collections.abc import Sequence
from itertools import product

from misparse.core.align.pairs import Pair
from misparse.core.errors import wording
from misparse.core.errors.classes import Direction, ErrorClass
from misparse.core.errors.classifier import Change, Difference, Kind, Reading, classify
from misparse.core.errors.error import Error, Site
from misparse.core.formalisms.graph.links import Graph, Link
from misparse.core.model.items import NOWHERE, ROOT
from misparse.core.model.quoting import quote
from misparse.core.schemes import Scheme

# A link stands for its group the better, the earlier one of its roles comes here.
TELLING_ROLES = (
    "relative",
    "conjunct",
    "conjunction",
    "pp",
    "apposition",
    "parenthetical",
    "parataxis",
    "fixed",
    "function_word",
    "premodifier",
    "clause",
    "modifier",
    "np",
    "genitive",
)
MOST_COMPARED = 40  # links on each side of a group, since each is compared with each


def rank(link: Link) -> int:
    """Return a sort key that puts first the link whose role says most about an error."""
    for position, role in enumerate(TELLING_ROLES):
        if role in link.roles:
            return position
    return len(TELLING_ROLES)


def main_links(links: Sequence[Link]) -> tuple[Link | None, Link | None]:
    """Return the gold link that best stands for a group, and the system's link in its place."""
    gold_links = [link for link in links if link.in_gold][:MOST_COMPARED]
    system_links = [link for link in links if not link.in_gold][:MOST_COMPARED]
    if gold_links and system_links:
        return min(product(gold_links, system_links), key=lambda pair: precedence(*pair))
    return min(gold_links, key=rank, default=None), min(system_links, key=rank, default=None)


def precedence(gold: Link, system: Link) -> tuple[int, ...]:
    """Return a sort key that puts first the pair of links most likely to have caused the rest."""
    same_dependent = gold.dependent == system.dependent
    related = same_dependent or gold.head == system.head or gold.reverses(system)
    return (
        "punctuation" in gold.roles,
        not related,
        gold.ends == system.ends,
        not same_dependent,
        min(rank(gold), rank(system)),
        gold.dependent,
    )


def voice_differs(gold: Link, system: Link) -> bool:
    """Return whether one side alone marks a relation as an underlying object, as in a passive."""
    # The first slot is a relation's subtype, and the rest are its underlying relation.
    gold_marks, system_marks = gold.arc.slots[1:], system.arc.slots[1:]
    if gold.arc.label != system.arc.label or gold_marks == system_marks:
        return False
    return "obj" in gold_marks or "obj" in system_marks


class Describer:
    """Describes the errors of one sentence, given all the links of both sides."""

    def __init__(self, pair: Pair, links: Sequence[Link], scheme: Scheme) -> None:
        self.pair = pair
        self.words = pair.gold.words
        self.scheme = scheme
        self.gold = Graph((link for link in links if link.in_gold), self.words, scheme)
        self.system = Graph((link for link in links if not link.in_gold), self.words, scheme)

    def error(self, gold: Link | None, system: Link | None) -> Error:
        """Return the error for a gold link, a system link, or one of each. It owns no items yet."""
        link = gold or system
        assert link
        start, end = self.gold.phrase(link) if gold else self.system.phrase(link)
        phrase = quote(self.words, start, end)
        head, relation = self._name(link.head), self._gloss(link.label)
        truth = f"{phrase} is {relation} of {head}."
        difference = Difference(Change.MOVED, self._reading(gold), self._reading(system))
        direction = None
        if not gold:
            difference.change = Change.EXTRA
            text = f"{phrase} does not depend on {head}. The parser made it {relation}."
        elif not system:
            difference.change = Change.MISSING
            text = f"{truth} The parser does not link them."
        elif gold.ends == system.ends:
            difference.change = Change.RELABELLED
            difference.voice_differs = voice_differs(gold, system)
            text = f"{truth} The parser made it {self._gloss(system.label)}."
        elif gold.reverses(system):
            difference.change = Change.INVERTED
            text = f"{truth} The parser made {self._name(gold.dependent)} the head."
        elif gold.dependent == system.dependent:
            self._relate_confused_words(difference, gold.head, system.head)
            direction = self.gold.direction(gold, system.head)
            heads = wording.told_apart(head, gold.head, self._name(system.head), system.head)
            text = f"{wording.attachment(classify(difference), phrase, *heads, direction)}."
        else:
            direction = self._describe_replacement(difference, gold, system)
            text = f"{truth} The parser chose {self._name(system.dependent)}"
            if gold.head != system.head:
                text += f" as {self._gloss(system.label)} of {self._name(system.head)}"
            text += "."
        sites = self._site(gold), self._site(system)
        return Error(classify(difference), text, start, end, *sites, direction)

    def _reading(self, link: Link | None) -> Reading:
        """Return what one side takes a link's dependent for."""
        if not link:
            return Reading()
        roles = link.roles
        is_bare_noun = "np" in roles and roles.isdisjoint(("core", "unique", "pp"))
        precedes_noun = link.dependent < link.head and self.gold.is_noun(link.head)
        is_premodifier = "premodifier" in roles and not self.gold.is_verb(link.head)
        inside_np = "name" in roles or is_premodifier or (is_bare_noun and precedes_noun)
        reading = Reading(roles, inside_np, is_root=link.head == ROOT)
        if self.gold.is_verb(link.dependent):
            reading.kinds = {*roles, Kind.PREDICATE}
        elif self.gold.is_noun(link.dependent):
            reading.upos = "NOUN"
        return reading

    def _relate_confused_words(self, difference: Difference, one: int, other: int) -> None:
        """Note how gold relates the two words of which the system chose the wrong one."""
        difference.heads_are_coordinated = self.gold.are_coordinated(one, other)
        kinds = difference.gold.kinds
        if "relative" not in kinds and "participle" not in kinds:
            return
        if self.gold.is_genitive_of(one, other) or self.gold.is_genitive_of(other, one):
            difference.heads_form_genitive = True
            # A participle that could belong to either noun of a genitive is a reduced relative.
            difference.gold.kinds = {*kinds, Kind.RELATIVE}

    def _describe_replacement(
        self, difference: Difference, gold: Link, system: Link
    ) -> Direction | None:
        """Fill in the difference where another word fills a slot, and return its direction."""
        self._relate_confused_words(difference, gold.dependent, system.dependent)
        if difference.heads_are_coordinated:
            difference.gold.kinds = {*difference.gold.kinds, Kind.CONJUNCT}
        if classify(difference) != ErrorClass.RELATIVE_CLAUSE_GENITIVE:
            return None
        chose_head_noun = self.gold.is_genitive_of(gold.dependent, system.dependent)
        return Direction.HIGH if chose_head_noun else Direction.LOW

    def _name(self, word: int) -> str:
        return quote(self.words, word) if word >= 0 else "the root"

    def _gloss(self, label: str) -> str:
        """Return a relation in words, as in "the subject (ncsubj)"."""
        gloss = self.scheme.glosses.get(label.split(":")[0])
        return f"{gloss} ({label})" if gloss else label

    def _site(self, link: Link | None) -> Site:
        """Return what a link says, in the word numbers of its own side."""
        if not link:
            return Site()
        word, head = link.ends
        if not link.in_gold:
            word = self.pair.system_word_at(word)
            if head >= 0:
                head = self.pair.system_word_at(head)
        return Site(link.arc.label, word, head if head >= ROOT else NOWHERE)
