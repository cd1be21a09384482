"""What a person waits for, timed in the page, in real JupyterLab in headless Chromium."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import sync_playwright

import explorer as rx
from benchmarks.timing import Rows
from explorer.app.effects.study import GAMES_VARIABLE, MOST_GAMES
from tests.browser.driver import QUIET, App, Notebook, Server, Visit

# A rule to move, which changes the strip's exact figure.
MOVES = {
    "risk": "defense_dice",
    "scrabbleshipopolyrisk": "defense_dice",
    "westeros": "defense_dice",
    "subnautica": "reaper_hp",
}

STOPWATCH = """
    window.frame = () => new Promise(requestAnimationFrame);
    window.until = async (done) => {
      const deadline = performance.now() + 20000;
      while (!done()) {
        if (performance.now() > deadline) throw new Error(`Gave up on ${done}`);
        await frame();
      }
      await frame();
    };
    window.find = (css) => document.querySelector(css);
    window.step = async () => {
      const [before, start] = [find(".rx-where").innerText, performance.now()];
      const boards = [...document.querySelectorAll(".rx-board")];
      const versions = () => boards.map((board) => board.dataset.version).join();
      const drawn = versions();
      find("[title='Next step']").click();
      await until(() => find(".rx-where").innerText !== before);
      return versions() === drawn ? null : performance.now() - start;
    };
"""
_MOVE = """async ([name, value]) => {
    const readout = find(`.rx-param-${name} .widget-readout`);
    const [exact, start] = [find(".rx-exact")?.innerText, performance.now()];
    readout.textContent = value;
    readout.dispatchEvent(new KeyboardEvent("keydown", { keyCode: 13, bubbles: true }));
    await until(() => find(".rx-waiting") || find(".rx-exact")?.innerText !== exact);
    const answered = performance.now() - start;
    await until(() => find(".rx-simulated"));
    return [answered, performance.now() - start];
}"""


@contextmanager
def notebooks() -> Iterator[Any]:
    """A way to open notebooks, each in a fresh page with a fresh kernel."""
    with (
        tempfile.TemporaryDirectory() as home,
        Server(Path(home), "lab") as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)

        @contextmanager
        def fresh() -> Iterator[Notebook]:
            with Visit(browser) as visit:
                visit.page.add_init_script(STOPWATCH)
                notebook = Notebook(server, visit.page)
                yield notebook
                notebook.close()

        yield fresh


def latency() -> Rows:
    yield "Rule set", "App on screen", "Step, while simulating", "Exact figure", "First simulated"
    with notebooks() as fresh:
        for name, rule in MOVES.items():
            with fresh() as notebook:
                yield f"`{name}`", *_latency(notebook, name, rule)


def _latency(notebook: Notebook, name: str, rule: str) -> Iterator[str]:
    page = notebook.page
    notebook.write(f"app = rx.explore({name!r})\napp")
    # So many games that the workers are still busy during the steps.
    notebook.value(f"__import__('os').environ.update({GAMES_VARIABLE}='{MOST_GAMES}')")
    page.wait_for_timeout(3000)  # JupyterLab is still loading itself when its kernel is ready
    opening = page.evaluate(
        """async () => {
            const start = performance.now();
            jupyterapp.commands.execute("notebook:run-all-cells");
            await until(() => find(".rx-main")?.dataset.version);
            return performance.now() - start;
        }"""
    )
    yield f"{opening / 1000:.1f} s"
    app = App(page).ready()
    page.wait_for_selector(".rx-simulated")
    simulating = """find(".rx-strip").textContent.includes("so far") && step()"""
    steps = [each for each in (page.evaluate(simulating) for _ in range(40)) if each]
    yield _typical(steps)
    start = rx.rules(name).params[rule]
    app.find_rule(rule).wait_for()
    moves = []
    for more in range(1, 4):
        moves.append(page.evaluate(_MOVE, [rule, start + more]))
        page.wait_for_timeout(1000)
    yield from map(_typical, zip(*moves, strict=True))


def _typical(times: Sequence[float]) -> str:
    return f"{median(times):,.0f} ms (slowest {max(times):,.0f})"


def memory() -> Rows:
    yield "After", "Kernel, MB", "Page's heap, MB", "Page's nodes", "Widgets"
    with notebooks() as fresh, fresh() as notebook:
        app = notebook.app("import gc, ipywidgets, psutil\napp = rx.explore('risk', seed=2)")
        devtools = notebook.page.context.new_cdp_session(notebook.page)
        titles = [rx.rules(name).design.title for name in rx.rule_sets()]

        def reading(label: str) -> tuple[str, ...]:
            devtools.send("HeapProfiler.collectGarbage")
            heap = devtools.send("Runtime.getHeapUsage")["usedSize"]
            nodes = devtools.send("Memory.getDOMCounters")["nodes"]
            _, kernel, widgets = notebook.value(
                "[gc.collect(), psutil.Process().memory_info().rss, "
                "len(ipywidgets.widget._instances)]"
            )
            return label, f"{kernel / 1e6:.0f}", f"{heap / 1e6:.0f}", f"{nodes:,}", str(widgets)

        def change_games(count: int) -> None:
            for title in [*islice(cycle(titles[1:]), count - 1), titles[0]]:
                app.choose(".rx-game", title)
                app.until(lambda title=title: notebook.value("app.rules.design.title") == title)

        change_games(len(titles))
        yield reading("opening each game once")
        for done in range(1000):
            if done % 250 == 0:
                app.press("To the start")
                app.until(lambda: notebook.value("app.game.position") == 0)
            notebook.page.evaluate("step()")
        yield reading("1,000 steps more")
        for done in (25, 50):
            change_games(25)
            yield reading(f"{done} changes of game more")
