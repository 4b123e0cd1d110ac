import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from helpers import ROOT


def test_the_wheel_holds_everything_and_runs_the_demo_elsewhere():
    litter = shutil.ignore_patterns(".*", "__pycache__", "build", "dist", "*.egg-info")
    shutil.copytree(ROOT, "checkout", symlinks=True, ignore=litter)
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", "dist", "checkout"]
    subprocess.run(build, check=True, capture_output=True)
    wheel = zipfile.ZipFile(next(Path("dist").glob("*.whl")))
    expected = {
        f"misparse/{path.relative_to('checkout').as_posix()}"
        for folder in ("core", "tui", "sample_data")
        for path in Path("checkout", folder).rglob("*.*")
        if "__pycache__" not in path.parts
    }
    assert expected <= set(wheel.namelist())
    assert all(name.startswith("misparse") for name in wheel.namelist())
    wheel.extractall("site")
    environment = {**os.environ, "PYTHONPATH": str(Path("site").resolve())}
    demo = [sys.executable, "-m", "misparse", "demo"]
    printed = subprocess.run(
        demo, env=environment, check=True, capture_output=True, text=True
    ).stdout
    assert "relative-clause-genitive" in printed and "/site/misparse/" in printed.replace("\n", "")
