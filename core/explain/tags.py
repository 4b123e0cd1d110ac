"""The errors in tagged text, other than the wrong tags themselves."""

from misparse.core.align.pairs import Pair
from misparse.core.explain.error import Error
from misparse.core.explain.segmentation import Segmentation, failed_parse
from misparse.core.model import Tag


class TagExplainer:
    def explain(self, pair: Pair) -> tuple[list[Error], list[tuple[int, int]]]:
        """The errors that own the tags of unaligned words, and the words with wrong tags."""
        gold, system = pair.gold.layer("xpos"), pair.system.layer("xpos")
        if pair.system.problem:
            return [failed_parse(pair, [Tag(tag, w, "xpos") for w, tag in enumerate(gold)])], []
        segmentation = Segmentation(pair)
        for word, error in segmentation.of_gold_word.items():
            segmentation.charge(error, Tag(gold[word], word, "xpos"), None)
        for word, error in segmentation.of_system_word.items():
            segmentation.charge(error, None, Tag(system[word], word, "xpos"))
        wrong = [(g, s) for s, g in enumerate(pair.to_gold()) if g >= 0 and gold[g] != system[s]]
        return segmentation.errors, wrong
