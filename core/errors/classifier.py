"""Names the class of a structural error, whatever the notation.

Each formalism describes an error as a `Difference`: what changed, and what each side takes the
phrase for. `classify` sees only that description. To add a class, add a member to `ErrorClass` and
a rule to one of the functions below. The first rule that matches names the class.
"""

from collections.abc import Set
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from misparse.core.errors.classes import ErrorClass

NOMINAL_UPOS = frozenset({"NOUN", "PROPN", "PRON", "NUM", "SYM", "X"})
VERBAL_UPOS = frozenset({"VERB", "AUX"})


class Kind(StrEnum):
    """What a phrase is, or does. Where schemes have a role for it, the value is that role."""

    PP = "pp"
    NP = "np"
    VP = "vp"
    CLAUSE = "clause"
    RELATIVE = "relative"
    MODIFIER = "modifier"
    PREMODIFIER = "premodifier"
    GENITIVE = "genitive"
    CONJUNCT = "conjunct"
    CONJUNCTION = "conjunction"
    APPOSITIVE = "apposition"
    PARENTHETICAL = "parenthetical"
    PARATAXIS = "parataxis"
    FIXED = "fixed"
    FUNCTION_WORD = "function_word"
    PUNCTUATION = "punctuation"
    ARGUMENT = "core"
    ADJUNCT = "adjunct"
    SUBJECT = "subject"
    PREDICATE = "predicate"  # a verb, or a word with a subject or a copula
    SHARED = "shared"  # one of several conjuncts that fill the same slot


class Change(Enum):
    """How the system's analysis of a phrase differs from gold's."""

    MOVED = auto()  # it has another head, or another phrase has taken its place
    INVERTED = auto()  # a head and its dependent have changed places
    RELABELLED = auto()  # it has the right head and the wrong label
    MISSING = auto()  # only gold has the relation
    EXTRA = auto()  # only the system has the relation


@dataclass(slots=True)
class Reading:
    """What one side takes a phrase for. In an inversion, the phrase is that side's dependent."""

    kinds: Set[str] = frozenset()  # members of Kind; any other role is ignored
    inside_np: bool = False  # it is a premodifier of a noun, or part of a name
    is_root: bool = False  # it heads the sentence
    has_head: bool = True
    upos: str = ""  # of its head word, where the notation tells

    def coordinates(self) -> bool:
        """Return whether the phrase is a conjunct or a conjunction."""
        return Kind.CONJUNCT in self.kinds or Kind.CONJUNCTION in self.kinds

    def is_in_np(self) -> bool:
        """Return whether the phrase is a noun, or stands before one in its phrase."""
        return self.inside_np or self.upos in NOMINAL_UPOS


@dataclass(slots=True)
class Difference:
    """An error in the terms that all formalisms share.

    The "two heads" are the word that gold attaches the phrase to, and the system's choice.
    """

    change: Change
    gold: Reading
    system: Reading
    heads_form_genitive: bool = False  # in gold; it need only be set for a relative clause
    heads_are_coordinated: bool = False  # it need only be set for a premodifier
    voice_differs: bool = False  # one side marks a subject as passive, and the other does not
    # A word is an auxiliary or a copula on one side only, or a copula's two phrases are swapped.
    auxiliary_differs: bool = False
    verb_differs: bool = False  # a word at the heart of the error is a verb on one side only

    def either(self, kind: Kind) -> bool:
        """Return whether at least one side takes the phrase for a kind of thing."""
        return kind in self.gold.kinds or kind in self.system.kinds

    def both(self, *kinds: Kind) -> bool:
        """Return whether each side takes the phrase for one of some kinds of thing."""
        return not self.gold.kinds.isdisjoint(kinds) and not self.system.kinds.isdisjoint(kinds)

    def opposes(self, one: Kind, other: Kind) -> bool:
        """Return whether one side has the first kind, and the other side the second."""
        gold, system = self.gold.kinds, self.system.kinds
        return (one in gold and other in system) or (other in gold and one in system)


def is_verb_on_one_side(gold_upos: str, system_upos: str) -> bool:
    """Return whether one of a word's two tags is a main verb's, and the other is no verb's."""
    tags = {gold_upos, system_upos}
    return "VERB" in tags and "_" not in tags and not tags <= VERBAL_UPOS


def classify(difference: Difference) -> ErrorClass:
    """Return the class of an error."""
    if difference.auxiliary_differs:
        return ErrorClass.AUXILIARY
    if difference.verb_differs:
        return ErrorClass.MISTAGGED_VERB
    match difference.change:
        case Change.MOVED:
            return class_of_move(difference)
        case Change.INVERTED:
            return class_of_inversion(difference)
        case Change.RELABELLED:
            return class_of_relabelling(difference)
        case Change.MISSING:
            return class_of_unmatched(difference.gold, ErrorClass.MISSING)
        case Change.EXTRA:
            return class_of_unmatched(difference.system, ErrorClass.EXTRA)


# When no more particular rule matches, the first of these that gold's phrase is names the class.
CLASS_OF_KIND = {
    Kind.FUNCTION_WORD: ErrorClass.FUNCTION_WORD,
    Kind.PARATAXIS: ErrorClass.PARATAXIS,
    Kind.CLAUSE: ErrorClass.CLAUSE_ATTACHMENT,
    Kind.VP: ErrorClass.VP_ATTACHMENT,
    Kind.MODIFIER: ErrorClass.MODIFIER_ATTACHMENT,
    Kind.NP: ErrorClass.NP_ATTACHMENT,
    Kind.PREMODIFIER: ErrorClass.NP_ATTACHMENT,
    Kind.GENITIVE: ErrorClass.NP_ATTACHMENT,
}


def class_of_move(difference: Difference) -> ErrorClass:
    """Return the class for a phrase on the wrong head."""
    gold, system = difference.gold, difference.system
    if Kind.PUNCTUATION in gold.kinds:
        return ErrorClass.PUNCTUATION
    if gold.is_root or system.is_root:
        return ErrorClass.ROOT
    if not system.has_head:
        return ErrorClass.OTHER
    if Kind.PARENTHETICAL in gold.kinds:
        return ErrorClass.PARENTHETICAL
    if Kind.RELATIVE in gold.kinds:
        if difference.heads_form_genitive and not system.coordinates():
            return ErrorClass.RELATIVE_CLAUSE_GENITIVE
        return ErrorClass.RELATIVE_CLAUSE
    if gold.coordinates() or Kind.CONJUNCT in system.kinds:
        return ErrorClass.COORDINATION
    if Kind.PP in gold.kinds:
        # If the system took the phrase's words into a noun phrase, it has no PP to attach.
        return ErrorClass.NP_BOUNDARY if system.inside_np else ErrorClass.PP_ATTACHMENT
    if Kind.APPOSITIVE in gold.kinds or (Kind.APPOSITIVE in system.kinds and Kind.NP in gold.kinds):
        return ErrorClass.APPOSITION
    if Kind.FIXED in gold.kinds or Kind.FIXED in system.kinds:
        return ErrorClass.FIXED_EXPRESSION
    # A stranded preposition stands in for its noun, so its label does not say what it is.
    if gold.upos == "ADP" and Kind.FUNCTION_WORD in system.kinds:
        return ErrorClass.FUNCTION_WORD
    if gold.inside_np and difference.heads_are_coordinated:
        return ErrorClass.COORDINATION  # the scope of "old" in "old nets and sails"
    if gold.inside_np and system.inside_np:
        return ErrorClass.NP_INTERNAL
    if gold.inside_np or (system.inside_np and Kind.NP in gold.kinds):
        return ErrorClass.NP_BOUNDARY
    for kind, class_ in CLASS_OF_KIND.items():
        if kind in gold.kinds:
            return class_
    return ErrorClass.OTHER


# The relations that join equals, of which the head is only the first.
CLASS_OF_LINK = {
    Kind.CONJUNCT: ErrorClass.COORDINATION,
    Kind.PARATAXIS: ErrorClass.PARATAXIS,
    Kind.FIXED: ErrorClass.FIXED_EXPRESSION,
}
LINKS = frozenset(CLASS_OF_LINK)


def class_of_inversion(difference: Difference) -> ErrorClass:
    """Return the class for a head that the system hung below its own dependent."""
    gold, system = difference.gold, difference.system
    for kind, class_ in CLASS_OF_LINK.items():
        if kind in gold.kinds:
            return class_
    if Kind.FUNCTION_WORD in gold.kinds and not gold.inside_np:
        return ErrorClass.FUNCTION_WORD
    if difference.both(Kind.PREDICATE):
        return ErrorClass.MAIN_CLAUSE
    if is_clause_on_one_side(gold, system) or is_clause_on_one_side(system, gold):
        return ErrorClass.CLAUSE_OR_PHRASE
    if Kind.FIXED in system.kinds:
        return ErrorClass.FIXED_EXPRESSION
    if gold.is_in_np() and system.is_in_np():
        return ErrorClass.NP_HEAD
    if difference.either(Kind.FUNCTION_WORD):
        return ErrorClass.FUNCTION_WORD
    for kind, class_ in CLASS_OF_LINK.items():
        if kind in system.kinds:
            return class_
    return ErrorClass.ROOT if system.is_root else ErrorClass.HEAD_INVERSION


def is_clause_on_one_side(noun: Reading, predicate: Reading) -> bool:
    """Return whether a noun is in a predicate's clause on one side, and its head on the other."""
    if noun.upos not in NOMINAL_UPOS or Kind.PREDICATE in noun.kinds:
        return False
    if Kind.PREDICATE in predicate.kinds:
        return True
    # A clause may have no verb, as in "Service great".
    return Kind.SUBJECT in noun.kinds and predicate.is_in_np()


def class_of_relabelling(difference: Difference) -> ErrorClass:
    """Return the class for a phrase with the right head and the wrong label."""
    if difference.voice_differs:
        return ErrorClass.PASSIVE
    if difference.either(Kind.FIXED):
        return ErrorClass.FIXED_EXPRESSION
    if difference.either(Kind.APPOSITIVE):
        return ErrorClass.APPOSITION
    if difference.either(Kind.CONJUNCT):
        return ErrorClass.COORDINATION
    if difference.either(Kind.PARENTHETICAL):
        return ErrorClass.PARENTHETICAL
    if difference.either(Kind.FUNCTION_WORD):
        return ErrorClass.FUNCTION_WORD
    if difference.opposes(Kind.SUBJECT, Kind.PREMODIFIER):
        return ErrorClass.CLAUSE_OR_PHRASE
    if difference.opposes(Kind.ARGUMENT, Kind.ADJUNCT):
        return ErrorClass.ARGUMENT_ADJUNCT
    if difference.both(Kind.CLAUSE, Kind.RELATIVE, Kind.PARATAXIS):
        return ErrorClass.CLAUSE_TYPE
    if difference.both(Kind.ARGUMENT):
        return ErrorClass.CORE_ARGUMENT
    if difference.both(Kind.ADJUNCT, Kind.PREMODIFIER, Kind.RELATIVE):
        return ErrorClass.MODIFIER_TYPE
    if difference.either(Kind.PARATAXIS):
        return ErrorClass.PARATAXIS
    if difference.opposes(Kind.CLAUSE, Kind.NP):
        return ErrorClass.CLAUSE_OR_PHRASE
    return ErrorClass.LABEL


def class_of_unmatched(reading: Reading, otherwise: ErrorClass) -> ErrorClass:
    """Return the class for a relation that only one side has."""
    if reading.coordinates() or Kind.SHARED in reading.kinds:
        return ErrorClass.COORDINATION
    return otherwise
