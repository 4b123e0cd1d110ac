import json
from pathlib import Path

from browsing import browsing
from helpers import flat, penn, run

from misparse import evaluate, sample_data

GOLD = "[S [NP [NML sea/NN wall/NN] gate/NN] [VP fell/VBD [PP at/IN [NP dawn/NN]]]]"
CONVERTED = GOLD.replace("[NML sea/NN wall/NN]", "sea/NN wall/NN")


def test_each_error_is_put_down_to_the_conversion_the_parser_or_both():
    system = [
        CONVERTED.replace("[PP", "[ADVP"),
        CONVERTED.replace("wall/NN gate/NN", "[NML wall/NN gate/NN]"),
    ]
    result = evaluate([penn(GOLD)] * 2, list(map(penn, system)), oracle=[penn(CONVERTED)] * 2)
    blame = [(error.class_, error.blame) for error in result.errors]
    assert blame == [("np-internal", "conversion"), ("label", "parser"), ("np-internal", "both")]
    assert [error.class_ for error in result.where("blame:parser")] == ["label"]
    split = next(total for total in result.errors.by_class() if total.class_ == "np-internal")
    assert split.blame == {
        "conversion": result.errors[0].cost,
        "both": result.errors[2].cost,
        "parser": 0,
    }
    assert "converted" in result.draw(result.errors[0])


def test_above_95_is_strict_and_includes_the_lossless():
    def tower(word, brackets):
        return "(S " * brackets + f"(NN {word})" + ")" * brackets + "\n"

    # F1 is 100, then exactly 95, then 95.2.
    Path("gold").write_text(
        flat("gulls followed us") + tower("herring", 21) + tower("mackerel", 11)
    )
    Path("oracle").write_text(
        flat("gulls followed us") + tower("herring", 19) + tower("mackerel", 10)
    )
    document = json.loads(
        run("score", "gold", "gold", "--oracle", "oracle", "--format", "json").stdout
    )
    oracle = document["systems"][0]["oracle"]
    subsets = [
        (oracle[n]["sentences"], oracle[n]["metrics"]["brackets"]["correct"])
        for n in ("lossless", "above_95")
    ]
    assert (oracle["metrics"]["brackets"]["correct"], subsets) == (31, [(1, 2), (2, 13)])


def test_the_constructions_that_a_converter_loses_most():
    result = evaluate(sample_data.FOLDER / "gold.mrg", sample_data.FOLDER / "gold.converted.mrg")
    assert result.by("construction")["value"][:2].to_list() == ["S → VP", "NML → NN NN"]


async def test_the_demo_splits_the_classes_and_draws_a_third_analysis():
    assert (
        "upper bound" in (printed := run("demo", "conversion").stdout)
        and "conversion  both  parser" in printed
    )
    paths, options = map(str, sample_data.paths("conversion")), sample_data.options("conversion")
    async with browsing(*paths, size=(160, 48), query="blame:conversion", **options) as user:
        await user.sees("% by conversion", "100%", "blame: conversion", "S✓", " converted ")
