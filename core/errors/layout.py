"""Lays the analyses of a sentence out as a picture: what is shown, folded away and marked."""

from collections.abc import Sequence

from misparse.core.errors.error import Error
from misparse.core.errors.picture import (
    Arcs,
    Band,
    Bands,
    Label,
    Link,
    Mark,
    Picture,
    Tags,
    Token,
    TokenRow,
)
from misparse.core.errors.positions import Position, fold, positions_of, words_at
from misparse.core.errors.views import Marks, View
from misparse.core.model.items import Arc, Item, Span, extent, words_of
from misparse.core.model.sentence import Sentence
from misparse.core.model.tree import main_layer

# A tag is judged by its neighbours, so this many words are shown on either side of it.
NEIGHBOURS_AMONG_TAGS = 3
NEIGHBOURS_AMONG_ARCS = 2


class Layout:
    """Lays out any analysis that is made of tags, spans and arcs.

    A formalism overrides `picture` to choose a shape, and the smaller methods to adjust one.

    In every method, `views` holds gold first, then the system if there is one, then any further
    systems. `focus` is the first system's error to which the picture is folded; with None, the
    whole sentence is shown.
    """

    layers = ("upos", "xpos", "lemma", "feats")  # shown beside the arcs of a sentence on its own

    def picture(self, views: Sequence[View], focus: Error | None) -> Picture:
        """Return the picture of some analyses of one sentence."""
        picture: Picture = []
        if any(view.sentence.all_arcs() for view in views):
            picture.append(self.arcs(views, focus))
        if any(view.sentence.all_spans() for view in views):
            picture.append(self.bands(views, focus))
        return picture or [self.tags(views, focus)]

    def tags(self, views: Sequence[View], focus: Error | None) -> Tags:
        """Return the words with each view's tags."""
        positions = positions_of(views)
        if focus:
            positions = around(focus, positions, len(views[0].sentence.words))
        rows = [
            TokenRow(view.name, tokens_of(view, words, Marks(view)))
            for view, words in zip(views, words_at(positions, views))
        ]
        return Tags(rows)

    def arcs(self, views: Sequence[View], focus: Error | None) -> Arcs:
        """Return the words with each view's arcs."""
        positions = positions_of(views)
        if focus:
            positions = fold(positions, self.words_in_focus(views, focus), ends_of(focus.extra))
        words = words_at(positions, views)
        rows = [self.arc_row(view, own, focus) for view, own in zip(views[:2], words)]
        rows += [self.arc_row(view, own, None) for view, own in zip(views[2:], words[2:])]
        if len(views) == 1:
            return Arcs(rows, layers=[views[0].sentence.layer(name) for name in self.layers])
        further = [self.beside_gold(view, positions, focus) for view in views[2:]]
        return Arcs(rows, self.needs_tags(focus), further=further)

    def beside_gold(self, view: View, shown: Sequence[Position], focus: Error | None) -> Arcs:
        """Return a further system's arcs beside gold's, for the gold words that are `shown`."""
        views = [View("gold", view.pair, "gold"), view]
        positions = positions_of(views)
        if focus:
            gold_words = {position.gold for position in shown if position.gold >= 0}
            extra = [item for error in view.selected for item in error.extra]
            positions = fold(positions, gold_words, ends_of(extra))
        words = words_at(positions, views)
        return Arcs([self.arc_row(each, own, None) for each, own in zip(views, words)])

    def words_in_focus(self, views: Sequence[View], focus: Error) -> set[int]:
        """Return the gold words that a picture of arcs must show."""
        words = ends_of(focus.missing)
        if len(words) <= 1 and focus.gold.head < 0:
            first = max(focus.start - NEIGHBOURS_AMONG_ARCS, 0)
            words.update(range(first, focus.end + NEIGHBOURS_AMONG_ARCS))
        for view in views[2:]:  # where the further systems attach the words that are wrong
            to_system = view.pair.to_system()
            dependents = {to_system[extent(item)[0]] for item in focus.missing}
            for arc in view.sentence.all_arcs():
                if arc.dependent in dependents and arc.head >= 0:
                    words.add(view.gold_word(arc.head))
        return words

    def arc_label(self, arc: Arc) -> str:
        """Return the text on an arc: its label, and whichever of its slots are filled."""
        return ":".join([arc.label, *(slot for slot in arc.slots if slot.strip("_'"))])

    def needs_tags(self, focus: Error | None) -> bool:
        """Return whether tags that differ must be shown beside the arcs even if room is short."""
        return focus is None or focus.tags is not None

    def arc_row(self, view: View, words: Sequence[int], focus: Error | None) -> TokenRow:
        """Return some of a view's words with their arcs. Further systems are given no `focus`."""
        marks = Marks(view)
        links = self.links(view, words, view.sentence.all_arcs(), marks)
        return TokenRow(view.name, tokens_of(view, words, marks), links)

    def links(
        self, view: View, words: Sequence[int], arcs: Sequence[Arc], marks: Marks
    ) -> list[Link]:
        """Return those of the arcs that lead into some of a view's words."""
        position_of = {word: position for position, word in enumerate(words) if word >= 0}
        links = []
        for arc in arcs:
            if arc.dependent in position_of:
                label = Label(self.arc_label(arc), marks.take(arc))
                gold_head = view.gold_word(arc.head) if arc.head >= 0 else arc.head
                head = position_of.get(arc.head)
                links.append(Link(label, position_of[arc.dependent], head, gold_head))
        return links

    def bands(self, views: Sequence[View], focus: Error | None) -> Bands:
        """Return the words with each view's spans and wrong tags."""
        groups = []
        for view in views:
            spans = self.marked_spans(view)
            if focus:
                spans = [(s, mark) for s, mark in spans if mark.is_selected or overlaps(s, focus)]
            # A span with a gap gets a band to itself, to make plain which pieces belong together.
            lines = [[(span, mark)] for span, mark in spans if span.gaps]
            unbroken = [(span, mark) for span, mark in spans if not span.gaps]
            if unbroken or not lines:
                lines.insert(0, unbroken)
            groups.append([Band(view.name if len(views) > 1 else "", lines[0])])
            groups += [[Band("", line)] for line in lines[1:]]
        return Bands(views[0].sentence.words, groups, is_folded=focus is not None)

    def marked_spans(self, view: View) -> list[tuple[Span, Mark]]:
        """Return a view's wrong tags and its spans, over gold's words, each with its mark."""
        sentence, marks = view.sentence, Marks(view)
        spans: list[tuple[Span, Mark]] = []
        for word, tag in enumerate(sentence.layer(main_layer(view.pair.gold))):
            if (mark := marks.of_tag(tag, word)) is not Mark.PLAIN:
                spans.append((Span(tag, word, word + 1), mark))
        for span in sentence.all_spans():
            if shown := self.shown_span(sentence, span):
                spans.append((shown, marks.take(span)))
        return [(over_gold_words(view, span), mark) for span, mark in spans]

    def shown_span(self, sentence: Sentence, span: Span) -> Span | None:
        """Return a span as it is drawn, or None if it is not drawn."""
        return span


def tokens_of(view: View, words: Sequence[int], marks: Marks) -> list[Token | None]:
    """Return some of a view's words with their tags, from the layer that has gold's main tags."""
    forms = view.sentence.words
    tags = view.sentence.layer(main_layer(view.pair.gold))
    return [
        Token(forms[word], Label(tags[word], marks.of_tag(tags[word], word))) if word >= 0 else None
        for word in words
    ]


def around(focus: Error, positions: list[Position], gold_length: int) -> list[Position]:
    """Return the positions of an error's words and their neighbours."""
    start, end = focus.start - NEIGHBOURS_AMONG_TAGS, focus.end + NEIGHBOURS_AMONG_TAGS
    system_words = ends_of(focus.extra)
    if focus.system.word >= 0:
        system_words.add(focus.system.word)
    near = [
        index
        for index, (gold, system) in enumerate(positions)
        if max(start, 0) <= gold < end or system in system_words
    ]
    # At either end of the sentence, the words that only the system has are shown too.
    first = near[0] if start > 0 else 0
    after = near[-1] + 1 if end < gold_length else len(positions)
    return positions[first:after]


def ends_of(items: Sequence[Item]) -> set[int]:
    """Return the words at the ends of some items."""
    return {word for item in items for word in words_of(item) if word >= 0}


def overlaps(span: Span, error: Error) -> bool:
    """Return whether a span over gold's words has any of an error's words between its edges."""
    return span.start < error.end and error.start < span.end


def over_gold_words(view: View, span: Span) -> Span:
    """Return a view's span in gold's word numbers, cut off where the sentence ends."""
    length = len(view.sentence.words)
    pieces = [
        (view.gold_word(start), view.gold_word(min(end, length) - 1) + 1)
        for start, end in span.pieces()
    ]
    anchor = None if span.anchor is None else view.gold_word(span.anchor)
    return Span.of(span.label, pieces, anchor)
