"""A first visit to the static site, in headless Chromium, from a file server on loopback."""

import gzip
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from statistics import median
from urllib.parse import unquote, urlsplit

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.browser import STOPWATCH
from benchmarks.timing import Rows
from explorer.cli.site import local_server
from tests.browser.driver import QUIET, App

_VISITS = 3


def _browsers_cpu() -> float:
    family = psutil.Process().children(recursive=True)
    return float(sum(sum(each.cpu_times()[:2]) for each in family if "chrom" in each.name()))


def _visit(folder: Path) -> tuple[float, ...]:
    """One row of the table."""
    asked: list[str] = []
    with local_server(folder, 0) as server, sync_playwright() as playwright:
        handle = server.RequestHandlerClass
        server.RequestHandlerClass = lambda *args: asked.append(handle(*args).path)  # type: ignore
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.add_init_script(STOPWATCH)
        page.goto(f"http://127.0.0.1:{server.server_port}/index.html")
        start, cpu = time.monotonic(), _browsers_cpu()
        page.get_by_role("link", name="Open the app").click()
        App(page).ready()
        waited, worked = time.monotonic() - start, _browsers_cpu() - cpu
        page.locator(".rx-simulated").first.wait_for()
        steps = []
        for _ in range(12):
            page.wait_for_timeout(1500)  # in which the simulation takes over again
            steps.append(page.evaluate("step()"))
        browser.close()
        server.shutdown()
    paths = (folder / unquote(urlsplit(path).path[1:]) for path in set(asked))
    files = [path.read_bytes() for path in paths if path.is_file()]
    sizes = sum(map(len, files)) / 1e6, sum(len(gzip.compress(f, 6)) for f in files) / 1e6
    return waited, worked, median(filter(None, steps)) / 1000, *sizes


def site() -> Rows:
    yield "To a board, s", "CPU, s", "A step while simulating, s", "Fetched, MB", "Gzipped, MB"
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "explorer", "site", folder]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        visits = [_visit(Path(folder)) for _ in range(_VISITS)]
    yield tuple(f"{median(column):.1f}" for column in zip(*visits, strict=True))
