"""The fixed words that describe an error: its class, its direction and who is to blame."""

from typing import Self

from misparse.core.support.enums import PlainEnum


class ErrorClass(PlainEnum):
    """The built-in classes of error. Each has an id, which is its value, and a `meaning`."""

    meaning: str

    def __new__(cls, value: str, meaning: str) -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.meaning = meaning
        return member

    PP_ATTACHMENT = "pp-attachment", "A prepositional phrase on the wrong head"
    RELATIVE_CLAUSE_GENITIVE = (
        "relative-clause-genitive",
        "A relative clause on the wrong noun of a genitive",
    )
    RELATIVE_CLAUSE = "relative-clause", "Any other misattached relative clause"
    CLAUSE_ATTACHMENT = "clause-attachment", "A clause on the wrong head"
    MODIFIER_ATTACHMENT = "modifier-attachment", "An adverb or adjective phrase on the wrong head"
    NP_ATTACHMENT = "np-attachment", "A noun phrase on the wrong head"
    VP_ATTACHMENT = "vp-attachment", "A verb phrase joined to the wrong subject or verb"
    COORDINATION = "coordination", "Wrong scope, conjunct or conjunction"
    NP_INTERNAL = "np-internal", "Wrong structure among a noun's premodifiers, or inside a name"
    NP_BOUNDARY = "np-boundary", "One noun phrase cut in two, or a neighbouring word drawn into it"
    APPOSITION = "apposition", "An appositive on the wrong noun, missed or invented"
    PARENTHETICAL = "parenthetical", "A parenthesis, citation or list marker in the wrong place"
    PARATAXIS = "parataxis", "Clauses or list items set side by side, linked wrongly"
    ADJUNCTION_LEVEL = (
        "adjunction-level",
        "A dependent on the right head, but in the wrong layer of its phrase",
    )
    FIXED_EXPRESSION = "fixed-expression", "Words that act as one, missed or invented"
    AUXILIARY = "auxiliary", "An auxiliary or copula missed, invented or read the wrong way"
    MISTAGGED_VERB = "mistagged-verb", "A verb taken for another part of speech, or the reverse"
    CLAUSE_OR_PHRASE = "clause-or-phrase", "A clause taken for a noun phrase, or the reverse"
    MAIN_CLAUSE = "main-clause", "The wrong one of two clauses taken for the main one"
    NP_HEAD = "np-head", "The wrong word heads a noun phrase or a name"
    SENTENCE_TYPE = "sentence-type", "A heading, fragment, question or statement taken for another"
    CLAUSE_TYPE = "clause-type", "One kind of dependent clause taken for another"
    CORE_ARGUMENT = "core-argument", "One argument taken for another, such as subject for object"
    MODIFIER_TYPE = "modifier-type", "One kind of modifier taken for another"
    HEAD_INVERSION = "head-inversion", "Any other word made the head of its own head"
    ROOT = "root", "Any other wrong head of the sentence"
    FUNCTION_WORD = "function-word", "A function word on the wrong head, missed or invented"
    PUNCTUATION = "punctuation", "Punctuation on the wrong head"
    LABEL = "label", "Any other wrong label or relation on the right structure"
    UNARY = "unary", "A missing or extra bracket over one phrase"
    SINGLE_WORD_PHRASE = "single-word-phrase", "A missing or extra bracket over one word"
    TAG = "tag", "A wrong part of speech"
    ARGUMENT_ADJUNCT = (
        "argument-adjunct",
        "An argument taken for an adjunct of the same head, or the reverse",
    )
    FEATURE = "feature", "A CCG category that is wrong only in a feature"
    SUPERTAG = "supertag", "Any other wrong CCG category, with all that follows from it"
    DERIVATION_ORDER = "derivation-order", "The same CCG dependencies, derived in another order"
    PASSIVE = "passive", "A passive subject taken for an active one, or the reverse"
    MOVED_CORE_ARGUMENT = "moved-core-argument", "A core role given to other words"
    MERGE = "merge", "One argument cut into several, which need merging"
    SPLIT = "split", "Several arguments run into one, which needs splitting"
    BOUNDARY = "boundary", "An argument with the right role that starts or ends in the wrong place"
    EXTRA = "extra", "An argument, predicate or relation that has nothing to answer it in gold"
    MISSING = "missing", "An argument, predicate or relation that the system has nothing for"
    NEAR_MISS = "near-miss", "An item's label that is wrong in only a few characters"
    SENSE = "sense", "A predicate with the wrong sense or lemma"
    TOKENIZATION = "tokenization", "Words split, joined, dropped or added"
    SENTENCE_BOUNDARY = "sentence-boundary", "A sentence split, or joined to its neighbour"
    FAILED_PARSE = "failed-parse", "A parse that is missing, empty or malformed"
    OTHER = "other", "None of these"


class Direction(PlainEnum):
    """Where the system attached a phrase, seen from the head that gold gives it."""

    HIGH = "high"
    LOW = "low"


class Blame(PlainEnum):
    """Whether an error comes from a conversion of the treebank, from the parser, or from both."""

    CONVERSION = "conversion"
    BOTH = "both"
    PARSER = "parser"


CLASSES: dict[str, str] = {member.value: member.meaning for member in ErrorClass}
BLAME = tuple(member.value for member in Blame)
