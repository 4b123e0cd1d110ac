import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT

SKIPS = {
    "marked": "@pytest.mark.skip\ndef test_it(): ...",
    "while running": "def test_it(): pytest.skip()",
    "on import": "pytest.importorskip('no_such_module')",
}


@pytest.mark.parametrize("way", SKIPS)
def test_a_skipped_test_fails_in_ci_and_only_there(way):
    shutil.copy(ROOT / "tests/conftest.py", ".")
    Path("test_skips.py").write_text(f"import pytest\n{SKIPS[way]}\n")
    Path("test_passes.py").write_text("def test_it(): ...\n")

    def outcome(ci):
        environment = {**os.environ, "CI": ci, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        command = [sys.executable, "-m", "pytest", "-q"]
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    assert "1 passed, 1 skipped" in outcome("").stdout
    in_ci = outcome("true")
    assert in_ci.returncode and "no test may be skipped" in in_ci.stdout
