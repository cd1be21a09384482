"""The site's own pages, and what is added to JupyterLite's."""

import shutil
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote, urlencode

from explorer import catalogue
from explorer.site.contents import APP
from explorer.site.downloads import PYODIDE

Links = Sequence[tuple[str, str]]  # words, and where they lead

APPS = ("notebooks", "tree", "edit", "lab")
_WEB = Path(__file__).with_name("web")
_ADDED = '<link rel="stylesheet" href="../site.css"><script src="../site.js"></script>'


def notebook_link(name: str, **query: str) -> str:
    return "notebooks/index.html?" + urlencode({"path": name, **query}, quote_via=quote)


def file_link(name: str) -> str:
    return f"files/{quote(name)}"


def write_pages(site: Path, sections: Mapping[str, Links]) -> None:
    for name in ("site.css", "site.js", "service-worker.js"):
        shutil.copyfile(_WEB / name, site / name)
    for app in APPS:
        page = site / app / "index.html"
        html = page.read_text("utf-8").replace("<script", f"{_ADDED}<script", 1)
        page.write_text(html.replace("await import(", "await siteReady, await import(", 1), "utf-8")
    (site / ".nojekyll").touch()  # or GitHub Pages would leave files out
    games = [(catalogue.design(n).title, notebook_link(APP, game=n)) for n in catalogue.NAMES]
    listed = (f"<h2>{heading}</h2>{_list(links)}" for heading, links in sections.items() if links)
    _fill(site, "index.html", app=notebook_link(APP), games=_list(games), sections="".join(listed))
    found = [*site.glob("licences/**/*.txt"), *site.rglob("third-party-licenses.json")]
    names = sorted((path.relative_to(site).as_posix() for path in found), key=str.lower)
    notices = [(name.removeprefix("licences/"), quote(name)) for name in names]
    _fill(site, "licences.html", pyodide=PYODIDE, notices=_list(notices))


def _list(links: Links) -> str:
    items = (f'<li><a href="{escape(url)}">{escape(words)}</a></li>' for words, url in links)
    return f"<ul>{''.join(items)}</ul>"


def _fill(site: Path, name: str, **parts: str) -> None:
    (site / name).write_text(Template((_WEB / name).read_text("utf-8")).substitute(parts), "utf-8")
