"""Drive the real app as a person would: by its labels, and by clicking on its plots."""

import json
import os
import re
import secrets
import socket
import subprocess
import sys
import time
import urllib.request
from urllib.parse import urlsplit

import nbformat
from playwright.sync_api import expect

PATIENCE = 90_000  # milliseconds; generous, since nothing waits for a fixed time
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
INSECURE = "school.test"  # loopback under a name that browsers do not trust
QUIET += [f"--host-resolver-rules=MAP {INSECURE} 127.0.0.1", "--no-proxy-server"]
_OUTSIDE = re.compile(rf"^(https?|wss?)://(?!(127\.0\.0\.1|{re.escape(INSECURE)})[:/])")
expect.set_options(timeout=PATIENCE)


class Server:
    """`explorer lab` or `explorer app` in a folder of its own, with settings of its own."""

    def __init__(self, home, *command):
        self.folder, self.token = home / "notebooks", secrets.token_hex(16)
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}"
        (home / "config").mkdir()
        exposed = {"LabApp": {"expose_app_in_browser": True}}
        (home / "config" / "jupyter_lab_config.json").write_text(json.dumps(exposed), "utf-8")
        places = {"JUPYTER_CONFIG_DIR": "config", "JUPYTER_RUNTIME_DIR": "run", "IPYTHONDIR": "ipy"}
        environment = {name: str(home / place) for name, place in places.items()}
        self.log = home / "server.log"
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "explorer", *command, "--no-browser", "--port", str(port)],
                cwd=home,
                env=os.environ | environment | {"JUPYTER_TOKEN": self.token},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self._port = port

    def __enter__(self):
        deadline = time.monotonic() + PATIENCE / 1000
        while time.monotonic() < deadline and self.process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self._port)) == 0:
                    return self
            time.sleep(0.1)
        self.__exit__()
        raise AssertionError(f"The server did not start:\n{self.log.read_text('utf-8')}")

    def __exit__(self, *error):
        self.process.terminate()
        self.process.wait(60)

    def api(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(f"{self.url}/api/{path}", None, headers, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
            return json.loads(response.read() or "null")


class Visit:
    """A page of a laptop's size, with every outside request blocked and counted."""

    def __init__(self, browser, width=1366, height=768):
        self.context = browser.new_context(viewport={"width": width, "height": height})
        self.context.set_default_timeout(PATIENCE)
        self.outside = []
        self.context.route(_OUTSIDE, self._block)
        self.page = self.context.new_page()

    def _block(self, route):
        self.outside.append(urlsplit(route.request.url).netloc)
        route.abort()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.context.close()
        assert self.outside == []


class Notebook:
    def __init__(self, server, page):
        self.server, self.page, self.folder = server, page, server.folder

    def open(self, name, dark=False):
        """Open a notebook, alone and with the side bar shut, and wait for its kernel."""
        if self.page.url.startswith(self.server.url):
            self.close()
            self.command("docmanager:open", path=name)
        else:
            place = f"lab/workspaces/{secrets.token_hex(4)}/tree/{name}"
            self.page.goto(f"{self.server.url}/{place}?token={self.server.token}")
        self.page.wait_for_function(
            """() => window.jupyterapp?.shell.currentWidget
                     ?.sessionContext?.session?.kernel?.status === "idle" """
        )
        self.page.evaluate("() => jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        theme = "JupyterLab Dark" if dark else "JupyterLab Light"
        if self.page.evaluate("document.body.dataset.jpThemeName") != theme:
            self.command("apputils:change-theme", theme=theme)
            expect(self.page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
            expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def command(self, name, **args):
        self.page.evaluate("([n, a]) => { jupyterapp.commands.execute(n, a) }", [name, args])

    def write(self, *cells, dark=False):
        """Open a new notebook of these cells, after `import explorer as rx`."""
        name = f"test-{secrets.token_hex(4)}.ipynb"
        sources = [f"import explorer as rx\n{cells[0]}", *cells[1:]]
        book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
        book.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(book, self.folder / name)
        self.open(name, dark)

    def run(self, *cells, dark=False):
        self.write(*cells, dark=dark)
        self.command("notebook:run-all-cells")

    def app(self, code, dark=False):
        """Run code that leaves the app in `app`, such as `app = rx.explore("risk")`."""
        self.run(f"{code}\napp", dark=dark)
        return App(self.page).ready()

    def value(self, expression):
        """The value of a Python expression in the kernel, by way of JSON."""
        reply = self.page.evaluate(
            """async (value) => {
                const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
                const request = { code: "", silent: true, user_expressions: { value } };
                return (await kernel.requestExecute(request).done).content.user_expressions.value;
            }""",
            f"__import__('IPython').display.Pretty(__import__('json').dumps({expression}))",
        )
        assert reply["status"] == "ok", reply
        return json.loads(reply["data"]["text/plain"])

    def close(self):
        """Close every document unsaved, and end its kernel. JupyterLab stays loaded."""
        self.page.evaluate(
            """async () => {
                for (const each of [...window.jupyterapp?.shell.widgets("main") ?? []]) {
                    if (!each.context) continue;
                    await each.sessionContext?.shutdown();
                    each.dispose();
                }
            }"""
        )


class App:
    def __init__(self, page):
        self.page, self.root = page, page.locator(".rx-app").first
        self.question = self.root.locator(".rx-question")
        self.sentence = self.root.locator(".rx-lines > div").first
        self.log = self.root.locator(".rx-lines")
        self.message = self.root.locator(".rx-message")
        self.strip = self.root.locator(".rx-strip")
        self.board = self.root.locator(".rx-main")

    def ready(self):
        failure = self.page.locator("[data-mime-type='application/vnd.jupyter.error']")
        drawn = self.board.locator(".scatterlayer .trace, .annotation")  # some boards are all words
        expect(drawn.or_(failure).first).to_be_attached()
        assert not failure.count(), failure.first.inner_text()
        self.root.evaluate("app => app.scrollIntoView({ block: 'end' })")
        return self

    def button(self, label):
        """A button, by its exact words or its tooltip."""
        by_words = self.root.get_by_role("button").filter(
            has_text=re.compile(rf"^\s*{re.escape(label)}\s*$")
        )
        return by_words.or_(self.root.get_by_title(label, exact=True)).filter(visible=True).first

    def press(self, label):
        self.button(label).click()

    def answer(self, label):
        """Press a button that moves the game on, and wait until it has."""
        where = self.root.locator(".rx-where")
        before = where.inner_text(), self.question.inner_text()
        self.press(label)
        self.until(lambda: (where.inner_text(), self.question.inner_text()) != before)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE / 1000
        while not condition():
            assert time.monotonic() < deadline, f"Gave up waiting. {self.message.inner_text()}"
            self.page.wait_for_timeout(50)

    def tab(self, title):
        self.root.locator(".lm-TabBar-tab", has_text=title).click()

    def choose(self, css, label):
        self.root.locator(f"{css} select").first.select_option(label=label)

    def type_number(self, slider, value):
        readout = slider.locator(".widget-readout")
        readout.fill(str(value))
        readout.press("Enter")

    def find_rule(self, name):
        rule = self.root.locator(f".rx-param-{name}").first
        if not rule.count():
            self.root.get_by_placeholder("Search rules").fill(name)
        return rule

    def set_rule(self, name, value):
        """Type a slider's number, pick a choice by its label, or tick a box."""
        rule = self.find_rule(name)
        if isinstance(value, bool):
            rule.locator("input").set_checked(value)
        elif isinstance(value, str):
            rule.locator("select").select_option(label=value)
        else:
            self.type_number(rule, value)

    def click_place(self, place, plot=None):
        self.page.mouse.click(*self.spot(place, plot))

    def spot(self, place, plot=None):
        """Where on the page the first point of a plot is whose `customdata` is this place."""
        plot = (plot or self.board).locator(".js-plotly-plot")
        plot.scroll_into_view_if_needed()
        find = """(plot, wanted) => {
            const { left, top } = plot.getBoundingClientRect();
            const { xaxis, yaxis } = plot._fullLayout;
            for (const trace of plot.data) {
                const at = (trace.customdata ?? []).findIndex((p) => JSON.stringify(p) === wanted);
                if (at >= 0) return [left + xaxis._offset + xaxis.d2p(trace.x[at]),
                                     top + yaxis._offset + yaxis.d2p(trace.y[at])];
            }
        }"""
        wanted = json.dumps(place, separators=(",", ":"), ensure_ascii=False)
        self.page.evaluate(
            "new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))"
        )
        self.until(lambda: plot.evaluate(find, wanted))
        return plot.evaluate(find, wanted)

    def drawing(self, plot=None):
        """What a plot has drawn, as SVG."""
        return (plot or self.board).locator(".main-svg").first.inner_html()
