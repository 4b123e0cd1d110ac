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
