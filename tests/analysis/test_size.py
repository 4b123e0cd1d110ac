"""Folders, pieces, processes and clusters: the result is that of one plain pass."""

import json
import os
import random
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import DEPS, TREES, compare, counts, flat, run

from misparse import MisparseError, evaluate, sample_data
from misparse.core.analysis import aligned
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.analysis.run import pair_store, pieces, workers
from misparse.core.analysis.run.scoring_run import collect_nothing
from misparse.core.analysis.settings import Settings
from misparse.core.support import source


@pytest.fixture
def small_pieces(monkeypatch):
    """So that the samples count as large."""

    def shrink():
        monkeypatch.setattr(pieces, "SIZE", 2_000)
        monkeypatch.setattr(source, "CHUNK", 256)
        monkeypatch.setattr(pair_store, "BLOCK_SIZE", 3)
        for module in (workers, aligned):
            monkeypatch.setattr(module, "LARGE_INPUT", 1_000)

    return shrink


def troubled(paths):
    """Four copies of a sample, whose system lacks sentences, has others, and a log line."""
    gold, system = (Path(path).read_text("utf-8") for path in paths[:2])
    end = "\n" if system.startswith("(") else "\n\n"
    blocks = [block + end for block in system.strip().split(end)]
    copies = [blocks, blocks[:7] + blocks[9:], [*blocks[:20], "Done" + end, *blocks[20:]], blocks]
    Path("gold").write_text(gold * 4, "utf-8")
    Path("system").write_text("".join(block for copy in copies for block in copy), "utf-8")


def everything(**options):
    result = evaluate("gold", "system", **options)
    tables = result.errors.frame.to_dicts(), result.by("label").to_dicts()
    return result.score, sorted(result.notes), *tables


@pytest.mark.parametrize("paths", [TREES, DEPS], ids=["trees", "conllu"])
def test_pieces_and_processes_change_nothing(paths, small_pieces):
    troubled(paths)
    expected, table = everything(), run("score", "gold", "system").output
    small_pieces()
    assert len(Settings(jobs=1).scoring("gold", "system").run(collect_nothing)) > 8
    assert everything(jobs=1) == expected
    assert everything(jobs=3) == expected
    output = run("score", "gold", "system", "--jobs", 2).output
    assert sorted(output.splitlines()) == sorted(table.splitlines())


@pytest.mark.parametrize(
    "demo", ["ccg", "ccg-dependencies", "stanford", "roles", "head-roles", "labels", "rules"]
)
def test_other_formats_are_cut_too(demo, small_pieces):
    for name, path in zip(("gold", "system"), sample_data.paths(demo)):
        Path(name).write_text(re.sub("# Inv.*\n\n", "", path.read_text("utf-8")) * 40, "utf-8")
    expected = everything()
    small_pieces()
    assert len(Settings(jobs=1).scoring("gold", "system").run(collect_nothing)) > 2
    assert everything(jobs=2) == expected


def test_files_that_cannot_be_cut_are_streamed(small_pieces):
    rows = [flat(" ".join(map(str, random.Random(n).sample(range(999), 6)))) for n in range(600)]
    small_pieces()
    comparison = compare("".join(rows), "".join(rows[:100] + rows[500:]), jobs=2)
    assert counts(comparison) == (400, 1200, 400)


def test_a_workers_refusal_names_its_line(small_pieces):
    small_pieces()
    text = Path(TREES[2]).read_text("utf-8") * 3
    with pytest.raises(MisparseError, match="gold:133: the tree ends"):
        compare(text + "(S (NN a)\n" + text, text * 2, jobs=2)


def test_folders_pair_by_name():
    files = {
        "gold/a/1.mrg": flat("a b"),
        "gold/a/10.mrg": flat("c d", "e f"),
        "gold/b.v2.mrg": flat("g h"),
        "gold/README": "These are trees.\n",
        "system/a/1.mrg.parsed": flat("a b").replace("NP", "VP"),
        "system/a/10.PRED.txt": flat("c d", "e f"),
        "system/0.mrg": flat("x y"),
    }
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
    done = run("score", "gold", "system", "--format", "json")
    (score,) = json.loads(done.stdout)["systems"]
    rows = [
        (Path(f["name"]).name, f["failed"], f["metrics"]["brackets"]["f1"]) for f in score["files"]
    ]
    assert rows == [("1.mrg", 0, 50), ("10.mrg", 0, 100), ("b.v2.mrg", 1, 0)]
    assert (score["metrics"]["brackets"]["correct"], score["sentences"]["unpaired"]) == (5, 1)
    assert "b.v2.mrg: the other folder has no file of this name" in done.stderr
    table = [line.split() for line in run("score", "gold", "system").stdout.splitlines()]
    assert ["b.v2.mrg", "1", "1", "0.00", "0.00", "0.00"] in table
    assert ["all", "4", "1", "83.33", "62.50", "71.43"] in table
    assert evaluate("gold", "system").by("file")["correct"].sum() == 5


def test_a_cluster_that_loses_a_worker(small_pieces):
    from distributed import LocalCluster

    troubled(DEPS)
    expected = everything()
    small_pieces()
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        address = cluster.scheduler_address
        assert everything(scheduler=address) == expected
        shares = []

        def kill_one(share):
            shares.append(share)
            if len(shares) == 2:
                os.kill(
                    cluster.workers[0].pid, signal.SIGTERM if os.name == "nt" else signal.SIGKILL
                )

        victim = cluster.workers[0].pid
        assert (
            Evaluation("gold", "system", Settings(scheduler=address), kill_one).score == expected[0]
        )
        assert len(shares) > 8 and cluster.workers[0].pid != victim


def test_a_cluster_that_is_gone(monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setattr(workers, "CLUSTER_TIMEOUT", 0.5)
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster:
        address = cluster.scheduler_address
        for _ in range(2):  # with no workers, and then with no scheduler
            with pytest.raises(MisparseError, match="the cluster failed"):
                evaluate(*TREES[:2], scheduler=address)
            cluster.close()


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
def test_ctrl_c_ends_the_workers_too():
    for path, name in zip(DEPS, ("gold", "system")):
        Path(name).write_text(Path(path).read_text("utf-8") * 400, "utf-8")
    command = [
        sys.executable,
        "-m",
        "misparse",
        "errors",
        "gold",
        "system",
        "-j2",
        "--format=jsonl",
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    process = subprocess.Popen(command, start_new_session=True, **pipes)
    process.stdout.readline()
    os.killpg(process.pid, signal.SIGINT)
    _, said = process.communicate(timeout=30)  # which waits for all that hold the pipes
    assert (process.returncode, said) == (130, b"")


def test_a_file_that_vanishes_from_a_folder():
    for side in ("gold", "system"):
        Path(side).mkdir()
        for name in "ab":
            Path(side, name).write_text(flat(name))
    scoring = Settings().scoring("gold", "system")
    Path("system/b").unlink()
    with pytest.raises(MisparseError, match="b: cannot be read: No such file"):
        scoring.run(collect_nothing)
