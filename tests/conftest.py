import os

import pytest
from hypothesis import HealthCheck, Phase, settings

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=120,
    phases=[Phase.explicit, Phase.generate],  # shrinking takes minutes; `thorough` does it
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "thorough",
    settings.get_profile("quick"),
    derandomize=False,
    max_examples=3000,
    phases=list(Phase),
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MISPARSE_REVIEW", str(tmp_path / "review.sqlite"))
    monkeypatch.setenv("MISPARSE_STATE", str(tmp_path / ".state"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("MISPARSE_REVIEWER", "first")


def fail_if_skipped_in_ci(report):
    """CI installs all that the tests need, so a skip there is a test that silently did not run."""
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"With CI=true no test may be skipped: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_if_skipped_in_ci((yield))
