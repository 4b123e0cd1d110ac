"""An error: one cause, with all the wrong items that it produced."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from misparse.core.align.pairs import Pair
from misparse.core.errors.classes import Blame, Direction, ErrorClass
from misparse.core.model.items import NOWHERE, Item, Tag
from misparse.core.model.quoting import quote


class Site(NamedTuple):
    """What one side says of an error's word or phrase, in that side's own word numbers."""

    label: str | None = None
    word: int = NOWHERE  # the word, or the phrase's head word
    head: int = NOWHERE  # the word that it attaches to
    head_label: str | None = None  # that word's relation, or the phrase that it attaches in


NO_SITE = Site()


@dataclass(slots=True)
class Error:
    """One mistake in one sentence, with its class, its explanation and the items that it owns."""

    class_: str  # an ErrorClass, or the name of a class of the user's own
    explanation: str
    start: int  # the gold words that it is about
    end: int
    gold: Site = NO_SITE
    system: Site = NO_SITE
    direction: Direction | None = None
    missing: Sequence[Item] = ()  # the gold items of the main metric that it owns
    extra: Sequence[Item] = ()  # the system's items of the main metric that it owns
    tags: tuple[Tag, Tag] | None = None  # for a wrong tag: gold's and the system's
    supertags: Sequence[tuple[Tag, Tag]] = ()  # the wrong supertags that it follows from
    id: str = ""
    sentence: int = 0
    sent_id: str | None = None
    text: str = ""  # the words from `start` to `end`, shortened
    cost: float = 0.0  # the points of the main metric that repairing it wins back
    linked: Sequence[str] = ()  # ids of the tag and token errors on the same word
    blame: Blame | None = None  # known only if an oracle is given

    def to_dict(self) -> dict[str, Any]:
        """Return the error as one row of output, in which words are numbered from 1."""
        word = self.gold.word if self.gold.word >= 0 else self.start
        return {
            "id": self.id,
            "sentence": self.sentence,
            "sent_id": self.sent_id,
            "word": word + 1,
            "class": str(self.class_),
            "missing": len(self.missing),
            "extra": len(self.extra),
            "cost": round(self.cost, 6),
            "direction": str(self.direction) if self.direction else None,
            "text": self.text,
            "gold": self.gold.label,
            "system": self.system.label,
            "explanation": self.explanation,
            "linked": " ".join(self.linked),
            "blame": str(self.blame) if self.blame else None,
        }


def tag_error(pair: Pair, word: int, system_word: int, layer: str) -> Error:
    """Return the error for a word whose tag in one layer is wrong."""
    gold = pair.gold.layer(layer)[word]
    system = pair.system.layer(layer)[system_word]
    text = f"{quote(pair.gold.words, word)} is {gold}. The parser tagged it {system}."
    sites = Site(gold, word), Site(system, system_word)
    tags = Tag(gold, word), Tag(system, system_word)
    return Error(ErrorClass.TAG, text, word, word + 1, *sites, tags=tags)
