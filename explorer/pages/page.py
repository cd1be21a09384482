"""One HTML file that holds all that it needs, and may fetch nothing."""

import gzip
import json
from base64 import b64encode
from functools import cache
from html import escape
from importlib.resources import files
from pathlib import Path

from explorer.core.files import PathLike, write_atomically
from explorer.core.words import listed, shown
from explorer.record.ruleset import RuleSet

_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:"
)
_CREDIT = "Made with Rules Explorer. The games' names are trademarks of their owners."
_PLOTLY_CREDIT = " Charts by plotly.js, © Plotly, Inc., under the MIT licence."
_WAITING = """<div id="waiting"><noscript><style>#waiting > p { display: none; }</style>
This page's scripts are switched off. In JupyterLab, press <b>Trust HTML</b> above. Elsewhere,
download the file and open it in a browser.</noscript>
<p>Loading. If these words stay, use a browser from 2023 or later.</p></div>"""


def write_page(path: PathLike, kind: str, title: str, body: str, data: object = None) -> Path:
    """Write a page with the styles of its kind and, if it has data, its script and plotly.js."""
    scripts, credit = "", _CREDIT
    if data is not None:
        content = json.dumps(data, separators=(",", ":"), allow_nan=False).encode()
        credit += _PLOTLY_CREDIT
        body = f"{_WAITING}<main hidden>{body}</main>"
        sizing = (files("explorer.draw") / "sizing.js").read_text("utf-8")
        scripts = (
            f'<script type="text/plain" id="data">{_packed(content)}</script>'
            f'<script type="text/plain" id="library">{_plotly()}</script>'
            f'<script type="module">{sizing}{_own("page.js")}{_own(f"{kind}.js")}</script>'
        )
    return write_atomically(
        path,
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        f'<link rel="icon" href="data:,"><title>{escape(title)}</title>'
        f"<style>{_own('page.css')}{_own(f'{kind}.css')}</style></head>\n"
        f'<body class="{kind}">{body}<footer>{credit}</footer>\n{scripts}</body></html>\n',
    )


def _own(name: str) -> str:
    return (files("explorer.pages") / name).read_text("utf-8")


def _packed(content: bytes) -> str:
    """Base 64 also keeps users' text from ever closing the element that holds it."""
    return b64encode(gzip.compress(content, compresslevel=6, mtime=0)).decode()


@cache
def _plotly() -> str:
    from plotly.offline import get_plotlyjs

    return _packed(get_plotlyjs().encode())


def house_rules(rules: RuleSet) -> str:
    """A sentence on what is not as written, or nothing."""
    declared = rules.design.params
    changes = [f"{declared[name].title} {shown(value)}" for name, value in rules.changes.items()]
    changes += [f"the house rule {rule.name}" for rule in rules.design.house_rules]
    return f"Changed from the written rules: {listed(changes)}." if changes else ""
