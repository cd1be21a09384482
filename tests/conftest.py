import compileall
import os

import pytest
from hypothesis import HealthCheck, settings

# The tests keep both cores busy, and numpy's threads would only spin while they wait for one.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """Each kernel and worker would compile the package anew where Python writes no bytecode."""
    if not hasattr(session.config, "workerinput"):
        compileall.compile_dir(session.config.rootpath / "explorer", quiet=1)


def pytest_addoption(parser):
    parser.addoption(
        "--update-transcripts", action="store_true", help="rewrite tests/transcripts/*.txt"
    )


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """Keep out of the user's cache, and keep each app's simulation short. Kernels inherit both."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EXPLORER_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("EXPLORER_APP_GAMES", "6")
        yield


@pytest.fixture(scope="session", autouse=True)
def brief_learning():
    """Bots learn a user's game in a tenth of the time, and play it the worse."""
    from explorer.bots import learning

    brief = {"_ROUNDS_WORK": (20_000,), "_CHECK_WORK": 5_000, "_GUESSING_WORK": 25_000}
    with pytest.MonkeyPatch.context() as patch:
        for name, work in brief.items():
            patch.setattr(learning, name, work)
        yield
