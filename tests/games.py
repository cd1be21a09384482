"""Every game that the tests hold to the same contracts: ours, and those that a user might bring."""

import linecache
import shutil
import sys
import tempfile
from functools import cache
from importlib import import_module
from pathlib import Path

import nbformat

import explorer as rx
from explorer.record.ruleset import RuleSet

ROOT = Path(__file__).parents[1]
OWN = ("pig", "duel", "skirmish")
BROUGHT = (*OWN, "conquest")
NAMES = (*rx.rule_sets(), *BROUGHT)


def rules_of(name, **values):
    if name in BROUGHT:
        return (_from_the_notebook()[name] if name in OWN else _copy_of_risk()).tweak(**values)
    return rx.rules(name, **values)


def notebook_code():
    cells = nbformat.read(ROOT / "notebooks" / "22_your_own_game.ipynb", 4).cells
    return "\n\n".join(cell.source for cell in cells if "game" in cell.metadata.get("tags", ()))


@cache
def _from_the_notebook():
    code, space = notebook_code(), {"__name__": "__main__"}
    linecache.cache["<cell>"] = len(code), None, code.splitlines(True), "<cell>"  # as IPython does
    exec(compile(code, "<cell>", "exec"), space)
    return space


@cache
def _folder():
    return tempfile.TemporaryDirectory()


@cache
def _copy_of_risk():
    """The folder of Risk, outside the package and under another name."""
    copy = Path(_folder().name) / "conquest"
    shutil.copytree(ROOT / "explorer" / "games" / "risk", copy)
    head = copy / "__init__.py"
    text = head.read_text("utf-8").replace('name="risk"', 'name="conquest"')
    head.write_text(text.replace('title="Risk"', 'title="Conquest"'), "utf-8")
    sys.path.append(_folder().name)
    return RuleSet(import_module("conquest").DESIGN)
