"""What stands around sentences."""

import pytest

from misparse.core.formats.surroundings import between_backticks, flattened, is_markup


@pytest.mark.parametrize(
    "line",
    ['<s id="1">', "</S>", "<DOCID>7</DOCID>", "<!-- x -->", "```conllu", "=====", "|---|:-:|"],
)
def test_markup(line):
    assert is_markup(line)


@pytest.mark.parametrize("line", ["<\tSYM", "<3\tSYM", "<b>\tX", "Here it is:", "```(S (X a))```"])
def test_not_markup(line):
    assert not is_markup(line)


@pytest.mark.parametrize(
    ("line", "inside"),
    [
        ("The parse is `(S (`` ``) (X a))`.", "(S (`` ``) (X a))"),
        ("```(S (X a))```", "(S (X a))"),
        ("7\t(S (`` ``) (X a))", None),
    ],
)
def test_backticks(line, inside):
    assert between_backticks(line) == inside


def test_a_comment_over_several_lines_keeps_its_number_of_lines():
    chunks = ["a\n<!-- b\n\n", "c -->\nd\n"]
    assert "".join(flattened(chunks)) == "a\n" + "<!-- -->\n" * 3 + "d\n"


def test_words_that_look_like_a_comment_survive():
    text = "<!--\tSYM\nhello\tUH\n-->\tSYM\n"
    assert "".join(flattened([text])) == text
