"""From a pair of analyses to its errors, each with a class, an explanation and a cost."""

from zlib import crc32

from misparse.core.align.pairs import Pair
from misparse.core.explain.arcs import ArcExplainer
from misparse.core.explain.brackets import BracketExplainer
from misparse.core.explain.error import Error, Site
from misparse.core.explain.tags import TagExplainer
from misparse.core.explain.wording import excerpt, quote
from misparse.core.model import Arc, Tag
from misparse.core.schemes import Scheme
from misparse.core.score.convention import Convention, Metric
from misparse.core.score.parseval import Parseval
from misparse.core.score.ud import Attachment


class Explainer:
    """`total` is the main metric over the whole treebank, against which costs are reckoned."""

    def __init__(self, convention: Convention, scheme: Scheme, total: Metric) -> None:
        self.scheme = scheme
        self.total = total
        self.structure: ArcExplainer | BracketExplainer | TagExplainer = TagExplainer()
        if isinstance(convention, Parseval):
            self.structure = BracketExplainer(convention, scheme)
        elif isinstance(convention, Attachment):
            self.structure = ArcExplainer(convention, scheme)

    def errors(self, pair: Pair) -> list[Error]:
        """A sentence's errors from left to right. Each wrong item has exactly one owner."""
        errors, wrong_tags = self.structure.explain(pair)
        errors += [self._tag_error(pair, gold, system) for gold, system in wrong_tags]
        errors.sort(key=lambda error: (error.start, error.end))
        ids: set[str] = set()
        early: dict[int, list[str]] = {}  # tag and token errors, by gold word
        sent_id = pair.gold.comment("sent_id") if errors else None
        for error in errors:
            error.sentence, error.sent_id = pair.number, sent_id
            error.text = excerpt(pair.gold.words, error.start, error.end)
            error.cost = self.total.gain(len(error.missing), len(error.extra))
            error.id = identify(error, ids)
            if error.class_ in ("tag", "tokenization"):
                for word in range(error.start, error.end):
                    early.setdefault(word, []).append(error.id)
        for error in errors if early else ():
            if error.class_ not in ("tag", "tokenization", "sentence-boundary"):
                words = {
                    error.gold.word,
                    *(a.dependent for a in error.missing if isinstance(a, Arc)),
                }
                error.linked = [id for word in sorted(words) for id in early.get(word, ())]
        return errors

    def _tag_error(self, pair: Pair, word: int, system_word: int) -> Error:
        gold = pair.gold.layer(self.scheme.tag_layer)[word]
        system = pair.system.layer(self.scheme.tag_layer)[system_word]
        text = f"{quote(pair.gold.words, word)} is {gold}. The parser tagged it {system}."
        sites, tags = (
            (Site(gold, word), Site(system, system_word)),
            (Tag(gold, word), Tag(system, system_word)),
        )
        error = Error("tag", text, word, word + 1, *sites, tags=tags)
        if isinstance(self.structure, TagExplainer):  # here tags are the main metric
            error.missing, error.extra = tags[:1], tags[1:]
        return error


def identify(error: Error, taken: set[str]) -> str:
    """An id made from the gold items owned, so that two systems' same error has the same one."""
    owned = [item[:3] for item in error.missing] or (error.start, error.end, error.class_)
    checksum = crc32(repr(owned).encode())
    while (id := f"{error.sentence}-{checksum % 16**5:05x}") in taken:
        checksum += 1
    taken.add(id)
    return id
