"""One JupyterLab and one Chromium for all the browser tests, on loopback.

They end with this package: Playwright keeps an event loop running, which would upset other tests.
"""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import QUIET, Notebook, Server, Visit


def pytest_collection_modifyitems(items):
    for item in items:
        if "chromium" in getattr(item, "fixturenames", ()) and not item.get_closest_marker("site"):
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="package")
def chromium():
    names = os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        reason = "Chromium is not on PATH. Install it, or set CHROMIUM to its path."
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def jupyter(chromium, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("jupyter"), "lab") as server:
        yield server


@pytest.fixture
def visit(chromium):
    """A blank page. The test fails if it asks for anything beyond this machine."""
    with Visit(chromium) as opened:
        yield opened


@pytest.fixture(scope="package")
def lab(chromium):
    """The tests share one page for JupyterLab, which takes longer to load than most take to run."""
    with Visit(chromium) as opened:
        yield opened


@pytest.fixture
def notebook(jupyter, lab):
    """A notebook in JupyterLab, with a kernel of its own. It may ask nothing of the outside."""
    opened = Notebook(jupyter, lab.page)
    yield opened
    opened.close()
    outside, lab.outside = lab.outside, []
    assert outside == []
