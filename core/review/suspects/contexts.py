"""The circumstances by which decisions are compared. `decisions.py` describes the columns."""

from typing import NamedTuple

from misparse.core.errors.syntax import Decision


class Context(NamedTuple):
    """Circumstances in which a decision usually comes out the same way."""

    columns: tuple[str, ...]  # two decisions are in the same context if they agree in these
    phrase: str  # how a reason names them

    @property
    def is_lexical(self) -> bool:
        """Whether the context includes the word or words themselves."""
        return "form" in self.columns


CONTEXTS: dict[str, list[Context]] = {
    Decision.TAG: [
        Context(("form",), "the same word"),
        Context(("form", "label"), "the same word {role}"),
        Context(("xpos", "feats"), "a word that is {xpos} with these features"),
        Context(("form", "before", "after"), "the same word between the same neighbours"),
        Context(("form", "head_form"), 'the same word under "{head_form}"'),
        Context(("label", "head_tag", "markers"), "a word {role} under {head_tag}"),
    ],
    Decision.LABEL: [
        Context(("form", "head_form", "side"), 'the same word under "{head_form}"'),
        Context(("form", "head_tag", "side"), "the same word under {head_tag}"),
        Context(("tag", "head_form", "markers"), 'such a {tag} under "{head_form}"'),
        Context(("tag", "head_tag", "side"), "{tag} under {head_tag}"),
        Context(("tag", "head_tag", "markers"), "{tag} with such function words under {head_tag}"),
    ],
    Decision.HEAD: [
        Context(("form", "before", "after"), "the same word between the same neighbours"),
        Context(("form", "tag", "after"), 'the same word before "{after}"'),
        Context(("form", "tag", "before"), 'the same word after "{before}"'),
    ],
    Decision.BRACKET: [
        Context(("form", "before", "after"), "the same string between the same neighbours"),
        Context(("form", "before"), 'the same string after "{before}"'),
        Context(("form", "after"), 'the same string before "{after}"'),
        Context(("children", "parent"), "{children} inside {parent}"),
    ],
}
# A word or phrase is rare if few others agree with it in all these columns.
WORD_CONFIGURATION = ("tag", "head_tag", "label", "repeated")
PHRASE_CONFIGURATION = ("bracket", "children")
