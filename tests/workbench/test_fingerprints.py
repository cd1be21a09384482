"""Own rules that differ in anything that they use are told apart, and the same ones never are."""

import linecache
import os
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

import explorer as rx
from explorer.core.origins import is_users
from explorer.lab.reports import differences

pytestmark = pytest.mark.filterwarnings("error::explorer.RulesWarning")

RISK = rx.rules("risk", max_rounds=1)
SAMPLE = Path(__file__).parents[1] / "samples" / "rules-v1-fingerprint.toml"
CELLS = count()


def cell(source, kept=True):
    """The `rule` that a cell defines. A notebook keeps the cell's source; `exec` does not."""
    space, name = {"__name__": "__main__"}, f"<cell {next(CELLS)}>"
    if kept:
        linecache.cache[name] = len(source), None, source.splitlines(True), name
    exec(compile(source, name, "exec"), space)
    return space["rule"]


def ruled(source, kept=True):
    return RISK.replace("reinforcements", cell(source, kept))


def levy(bonus):
    def levy(table, event):
        table.tally(event.seat, "levied", bonus)

    return levy


WAYS = {
    "bonus = 1 → 50": "def make(bonus):\n return lambda v, s: bonus\nrule = make(@@)",
    "N = 1 → 50": "N = @@\ndef n(): return N\ndef rule(v, s): return n()",
    "n = 1 → 50": "def rule(v, s, n=@@): return n",
    "k = 1 → 50": "def rule(v, s, *, k=@@): return k",
    "“return 3 + 1” → “return 3 + 50”": "def rule(v, s):\n return 3 + @@",
    "“lambda v, s: 1” → “lambda v, s: 50”": "other, rule = lambda v, s: 7, lambda v, s: @@",
    "in n(), “return 1” → “return 50”": "def n():\n return @@\ndef rule(v, s): return n()",
    "C.n = 1 → 50": "class C: n = @@\ndef rule(v, s): return C.n",
    "{'a': [1]} → {'a': [50]}": "D = {'a': [@@]}\ndef rule(v, s): return D['a'][0]",
    "partial(f, 1) → partial(f, 50)": "from functools import partial\n"
    "def f(n, v, s): return n\nrule = partial(f, @@)",
    "C(n=1) → C(n=50)": "class C:\n __slots__ = 'n',\n def go(self, v, s): return self.n\n"
    "c = C()\nc.n = @@\nrule = lambda v, s: c.go(v, s)",
    "{0: 1}.get → {0: 50}.get": "get = {0: @@}.get\nrule = lambda v, s: get(0)",
    "A = [1] → [50]": "import numpy\nA = numpy.array([@@])\nrule = lambda v, s: A[0]",
    "DataFrame([[1]]": "import pandas\nT = pandas.DataFrame([@@])\nrule = lambda v, s: T[0][0]",
    "BIG = …": "BIG = [*range(5000), @@]\ndef rule(v, s): return BIG[-1]",
    "in cached(), ": "import functools\n@functools.cache\ndef cached(): return @@\n"
    "rule = lambda v, s: cached()",
    "in f(), ": "import numpy\ndef f(s): return @@\nF = numpy.vectorize(f)\n"
    "rule = lambda v, s: F(s)",
    "mine.RATE = 1 → 50": "import types\nmine = types.ModuleType('mine')\nmine.RATE = @@\n"
    "rule = lambda v, s: mine.RATE",
}


@pytest.mark.parametrize(("how", "source"), WAYS.items(), ids=range(len(WAYS)))
def test_any_difference_is_stored_and_named(how, source, tmp_path):
    one, fifty = (ruled(source.replace("@@", n)) for n in ("1", "50"))
    path = one.save(tmp_path / "one.toml")
    assert path.read_text("utf-8") != fifty.save(tmp_path / "fifty.toml").read_text("utf-8")
    assert one != fifty and path.stat().st_size < 2000
    [change] = differences(one, fifty)
    assert how in change and how in repr(fifty.rulebook(changes_from=one))
    assert differences(rx.load_rules(path), rx.load_rules(tmp_path / "fifty.toml")) == [change]
    with pytest.warns(rx.RulesWarning) as caught:
        assert rx.load_rules(path, rules=fifty) == fifty
    assert how in str(caught[0].message) and caught[0].filename == __file__

    moved = f"# Another cell\n\n{source.replace('@@', '1')}  # and a remark"
    assert rx.load_rules(path, rules=ruled(moved)) == one and not differences(one, ruled(moved))
    rx.load_rules(path, rules=ruled(moved, kept=False))
    with pytest.warns(rx.RulesWarning):
        rx.load_rules(path, rules=ruled(source.replace("@@", "50"), kept=False))


def test_a_constant_is_named_without_the_source():
    one, fifty = (ruled(f"def rule(v, s): return {n}", kept=False) for n in (1, 50))
    assert differences(one, fifty) == ["your rule rule changed (constants of rule = 1 → 50)"]


def test_source_that_was_edited_after_it_ran_is_not_believed():
    old, new = cell("def rule(v, s): return 1"), cell("def rule(v, s): return 50")
    linecache.cache[old.__code__.co_filename] = linecache.cache[new.__code__.co_filename]
    assert differences(*(RISK.replace("reinforcements", each) for each in (old, new)))


def test_games_and_runs_warn_too(tmp_path):
    one, again, fifty = (RISK.on("turn_started", levy(n)) for n in (1, 1, 50))
    assert repr(fifty) == "rules('risk', max_rounds=1) + levy(bonus=50)"
    game = rx.Game(one, seed=1).play().save(tmp_path / "game.json.gz")
    resaved = rx.load_game(game).save(tmp_path / "resaved.json.gz")
    rx.simulate(one, games=1, workers=1, progress=False, out=tmp_path / "run")
    for load, path in (
        (rx.load_game, game),
        (rx.load_game, resaved),
        (rx.load_run, tmp_path / "run"),
    ):
        load(path, again)
        with pytest.warns(rx.RulesWarning, match="'levy' is not the one .* bonus = 1 → 50"):
            load(path, fifty)


def test_namesakes_are_paired_by_what_they_use(tmp_path):
    def both(first, second):
        return RISK.on("turn_started", levy(first)).on("turn_started", levy(second))

    path = both(1, 2).save(tmp_path / "two.toml")
    assert rx.load_rules(path, rules=both(2, 1)) == both(1, 2) != both(2, 1)
    assert rx.load_rules(path).on("turn_started", levy(2)).on("turn_started", levy(1)) == both(1, 2)
    assert differences(both(1, 2), both(2, 1)) == ["your rules in another order"]
    with pytest.warns(rx.RulesWarning, match="bonus = 1 → 9") as caught:
        assert rx.load_rules(path, rules=both(2, 9)) == both(9, 2)
    assert len(caught) == 1


def test_a_file_without_fingerprints_opens_silently():
    def toll(table, event): ...

    rx.load_rules(SAMPLE.with_name("rules-v1.toml"), rules=RISK.on("turn_started", toll))


# The sample holds this rule. It was saved by another process, under Python 3.11.
VARIED = """
import collections, dataclasses, enum, fractions, math, threading, typing
class Kind(enum.Enum):
    A, B = 1, 2
class Pair(typing.NamedTuple):
    low: int
    high: int = 2
@dataclasses.dataclass(frozen=True)
class Rate:
    n: int = 1
    def twice(self):
        return 2 * self.n
NAMES = {"Peru", "Siam", "Ural", "Japan"}
WORTH = {name: len(name) for name in NAMES}
REST = Kind.A, Pair(1), Rate(), fractions.Fraction(1, 3), collections.Counter("ab")
REST += (threading.Lock(),)
def worth(name):
    return WORTH[name] if name in {"Peru", "Siam", "Ural"} else 0
def rule(view, seat, bonus=3):
    '''Some lands are worth more.'''
    label = f"{seat!r:>{bonus}} {len(REST)}"
    return bonus + math.floor(sum([worth(name) for name in NAMES]) / len(label))
"""


def test_the_sample_knows_its_rule_in_this_process_and_under_this_python():
    rules = ruled(VARIED)
    assert rx.load_rules(SAMPLE, rules=rules) == rules
    with pytest.warns(rx.RulesWarning, match="bonus = 3 → 4"):
        rx.load_rules(SAMPLE, rules=ruled(VARIED.replace("bonus=3", "bonus=4")))


def test_another_hash_seed_gives_the_same_fingerprint(tmp_path):
    script = tmp_path / "script.py"
    load = f"rx.load_rules({str(SAMPLE)!r}, rx.rules('risk').replace('reinforcements', rule))"
    script.write_text(f"import explorer as rx\n{VARIED}\n{load}")
    command = [sys.executable, "-W", "error::UserWarning", script]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": "7"})


LIBRARY = "calls = []\ndef five():\n calls.append(1)\n return 5"


@pytest.mark.parametrize("folder", [".local/site-packages", "python3/dist-packages", "target"])
def test_a_library_is_not_copied_wherever_it_lies(folder, tmp_path, monkeypatch):
    home = tmp_path / folder
    (home / "their_library").mkdir(parents=True)
    (home / "their_library" / "__init__.py").write_text(LIBRARY)
    if folder == "target":
        (home / "theirs-1.dist-info").mkdir()
        (home / "theirs-1.dist-info" / "RECORD").write_text("their_library/__init__.py,,\n")
    beside = home if folder == "target" else tmp_path
    (beside / "my_module.py").write_text(LIBRARY)
    for each in (home, beside):
        monkeypatch.syspath_prepend(each)
    try:
        theirs, mine = (
            ruled(f"from {name} import five\ndef rule(v, s): return five()")
            for name in ("their_library", "my_module")
        )
        assert is_users(sys.modules["my_module"]) and not is_users(sys.modules["their_library"])
        assert rx.Game(theirs, seed=1).play().outcome
        with pytest.raises(rx.RulesError, match="changes 'calls'"):
            rx.Game(mine, seed=1).play()
    finally:
        del sys.modules["their_library"], sys.modules["my_module"]
