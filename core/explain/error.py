"""An error: one cause, with all the wrong items that it produced."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from misparse.core.align.pairs import Pair
from misparse.core.explain.wording import Direction, quote
from misparse.core.model import NOWHERE, Item, Tag

CLASSES = {
    "pp-attachment": "A prepositional phrase on the wrong head",
    "relative-clause-genitive": "A relative clause on the wrong noun of a genitive",
    "relative-clause": "Any other misattached relative clause",
    "clause-attachment": "A clause on the wrong head",
    "modifier-attachment": "An adverb or adjective phrase on the wrong head",
    "np-attachment": "A noun phrase on the wrong head",
    "vp-attachment": "A verb phrase joined to the wrong subject or verb",
    "coordination": "Wrong scope, conjunct or conjunction",
    "np-internal": "Wrong structure among a noun's premodifiers, or inside a name",
    "np-boundary": "One noun phrase cut in two, or a neighbouring word drawn into it",
    "apposition": "An appositive on the wrong noun, missed or invented",
    "parenthetical": "A parenthesis, citation or list marker in the wrong place",
    "parataxis": "Clauses or list items set side by side, linked wrongly",
    "adjunction-level": "A dependent on the right head, but in the wrong layer of its phrase",
    "fixed-expression": "Words that act as one, missed or invented",
    "head-inversion": "A word made the head of its own head",
    "root": "The wrong word heads the sentence",
    "function-word": "A function word on the wrong head",
    "punctuation": "Punctuation on the wrong head",
    "label": "Right structure, wrong label or relation",
    "unary": "A missing or extra bracket over one phrase",
    "single-word-phrase": "A missing or extra bracket over one word",
    "tag": "A wrong part of speech",
    "argument-adjunct": "An argument taken for an adjunct of the same head, or the reverse",
    "feature": "A CCG category that is wrong only in a feature",
    "supertag": "Any other wrong CCG category, with all that follows from it",
    "derivation-order": "The same CCG dependencies, derived in another order",
    "passive": "A passive subject taken for an active one, or the reverse",
    "moved-core-argument": "A core role given to other words",
    "merge": "One argument cut into several, which need merging",
    "split": "Several arguments run into one, which needs splitting",
    "boundary": "An argument with the right role that starts or ends in the wrong place",
    "extra": "An argument, predicate or relation that has nothing to answer it in gold",
    "missing": "An argument, predicate or relation that the system has nothing for",
    "near-miss": "An item's label that is wrong in only a few characters",
    "sense": "A predicate with the wrong sense or lemma",
    "tokenization": "Words split, joined, dropped or added",
    "sentence-boundary": "A sentence split, or joined to its neighbour",
    "failed-parse": "A parse that is missing, empty or malformed",
    "other": "None of these",
}

BLAME = ("conversion", "both", "parser")


class Site(NamedTuple):
    """What one side says of an error's word or phrase, in that side's own word numbers."""

    label: str | None = None
    word: int = NOWHERE  # the word, or the phrase's head word
    head: int = NOWHERE  # the word that it attaches to
    head_label: str | None = None  # that word's relation, or the phrase that it attaches in


@dataclass(slots=True)
class Error:
    """`class_` is a key of CLASSES, or a class of the user's own."""

    class_: str
    explanation: str
    start: int  # the gold words that it is about
    end: int
    gold: Site = Site()  # noqa: RUF009
    system: Site = Site()  # noqa: RUF009
    direction: Direction | None = None  # where the system attached it, seen from gold
    missing: Sequence[Item] = ()  # the gold items of the main metric that it owns
    extra: Sequence[Item] = ()  # and the system's
    tags: tuple[Tag, Tag] | None = None  # for a wrong tag: gold's and the system's
    supertags: Sequence[tuple[Tag, Tag]] = ()  # the wrong ones that it follows from
    id: str = ""
    sentence: int = 0
    sent_id: str | None = None
    text: str = ""  # of the words from `start` to `end`, shortened
    cost: float = 0.0  # the points of the main metric that repairing it wins back
    linked: Sequence[str] = ()  # ids of the tag and token errors on the same word
    blame: str | None = None  # one of BLAME, given an oracle

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "sentence": self.sentence,
            "sent_id": self.sent_id,
            "word": (self.gold.word if self.gold.word >= 0 else self.start) + 1,
            "class": self.class_,
            "missing": len(self.missing),
            "extra": len(self.extra),
            "cost": round(self.cost, 6),
            "direction": self.direction,
            "text": self.text,
            "gold": self.gold.label,
            "system": self.system.label,
            "explanation": self.explanation,
            "linked": " ".join(self.linked),
            "blame": self.blame,
        }


def tag_error(pair: Pair, word: int, system_word: int, layer: str) -> Error:
    gold, system = pair.gold.layer(layer)[word], pair.system.layer(layer)[system_word]
    text = f"{quote(pair.gold.words, word)} is {gold}. The parser tagged it {system}."
    sites = Site(gold, word), Site(system, system_word)
    tags = Tag(gold, word), Tag(system, system_word)
    return Error("tag", text, word, word + 1, *sites, tags=tags)
