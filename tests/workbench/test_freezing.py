"""A rule is frozen when it is added, and can carry nothing from one game to the next."""

import pickle
import random
import sys

import cloudpickle
import pytest

import explorer as rx

RISK = rx.rules("risk", max_rounds=1)


def cell(source):
    """Run code as a notebook would, and give its variables."""
    space = {"__name__": "__main__"}
    exec(source, space)
    return space


def armies(rules):
    """The armies for each turn of a game."""
    steps = rx.Game(rules, seed=1).play().log
    return [step.event.armies for step in steps if step.kind == "reinforced"]


READERS = {
    "a global": ("N = 5\ndef rule(view, seat): return N", "N = 9"),
    "a list": ("N = [5]\ndef rule(view, seat): return N[0]", "N[0] = 9"),
    "a helper": ("N = 5\ndef n(): return N\ndef rule(view, seat): return n()", "N = 9"),
    "a comprehension": ("N = 5\nrule = lambda view, seat: [N for _ in 'a'][0]", "N = 9"),
    "a dict of functions": ("N = 5\nF = {0: lambda: N}\nrule = lambda v, s: F[0]()", "N = 9"),
    "a closure": ("N = [5]\nrule = (lambda n: lambda view, seat: n[0])(N)", "N[0] = 9"),
    "a default": ("N = [5]\ndef rule(view, seat, n=N): return n[0]", "N[0] = 9"),
    "a class": ("class C: n = 5\ndef rule(view, seat): return C.n", "C.n = 9"),
    "a method": ("N = 5\nclass C:\n def go(self, view, seat): return N\nrule = C().go", "N = 9"),
    "an object": (
        "import dataclasses\n@dataclasses.dataclass\nclass C:\n n: int\n"
        " def __call__(self, view, seat): return self.n\nrule = C(5)",
        "rule.n = 9",
    ),
    "a partial": (
        "import functools\nN = [5]\nrule = functools.partial(lambda n, v, s: n[0], N)",
        "N[0] = 9",
    ),
    "a cached helper": (
        "import functools\nN = 5\n@functools.cache\ndef n(k): return n(k - 1) if k else N\n"
        "def rule(view, seat): return n(seat)",
        "N = 9",
    ),
    "a defaultdict": (
        "import collections\nN = collections.defaultdict(int, n=5)\n"
        "def rule(view, seat): return N['n'] + N[seat]",
        "N['n'] = 9",
    ),
    "an array": ("import numpy\nN = numpy.array([5])\nrule = lambda v, s: N[0]", "N[0] = 9"),
    "a table": (
        "import pandas\nN = pandas.DataFrame({'n': [5]})\nrule = lambda v, s: N.n.sum()",
        "N.loc[0, 'n'] = 9",
    ),
}


@pytest.mark.parametrize(("source", "edit"), READERS.values(), ids=READERS)
def test_a_later_edit_changes_no_earlier_rule_set(source, edit):
    space = cell(source)
    earlier, twin = (RISK.replace("reinforcements", space["rule"]) for _ in range(2))
    exec(edit, space)
    later = RISK.replace("reinforcements", space["rule"])
    shipped = pickle.loads(cloudpickle.dumps(earlier))
    assert (armies(earlier), armies(shipped), armies(later)) == ([5] * 4, [5] * 4, [9] * 4)
    assert twin == earlier != later


KEEPERS = {
    "'n'": "n = 0\ndef rule(view, seat):\n global n\n n += 1\n return n",
    "'seen'": "seen = []\ndef rule(view, seat):\n seen.append(seat)\n return len(seen)",
    "'count'": "def make():\n count = 0\n def rule(view, seat):\n  nonlocal count\n  count += 1\n"
    "  return count\n return rule\nrule = make()",
    "'a default argument'": "def rule(view, seat, seen={}):\n seen[seat] = 1\n return 1",
    "'its own attributes'": "class C:\n n = 0\n def __call__(self, view, seat):\n  self.n += 1\n"
    "  return self.n\nrule = C()",
    "'ticks'": "ticks = iter(range(99))\nrule = lambda view, seat: next(ticks)",
    "'die'": "import random\ndie = random.Random(1)\nrule = lambda view, seat: die.randint(1, 6)",
    "'rng'": "import numpy\nrng = numpy.random.default_rng(1)\nrule = lambda v, s: rng.integers(6)",
    "chance of its own": "import random\nrule = lambda view, seat: random.randint(1, 6)",
    "chance of": "from random import randint\nrule = lambda view, seat: randint(1, 6)",
    "draws chance": "import random\nrule = lambda view, seat: random.Random().randint(1, 6)",
    "draws": "from numpy.random import default_rng\nrule = lambda v, s: default_rng().integers(6)",
    "repeated": "import secrets\nrule = lambda view, seat: secrets.randbelow(6)",
    "chance": "import numpy as np\nrule = lambda view, seat: np.random.randint(6)",
}


@pytest.mark.parametrize(("culprit", "source"), KEEPERS.items(), ids=KEEPERS)
def test_a_rule_that_keeps_state_outside_the_game_is_refused_every_time(culprit, source):
    rules = RISK.replace("reinforcements", cell(source)["rule"])
    for _ in range(2):
        with pytest.raises(rx.RulesError, match=f"Your rule .* {culprit}.*table.roll"):
            armies(rules)


def test_a_helper_defined_too_late_is_explained():
    space = cell("def rule(view, seat): return helper()")
    rules = RISK.replace("reinforcements", space["rule"])
    exec("def helper(): return 5", space)
    with pytest.raises(rx.RulesError, match=r"'helper' is not defined.*when it was added"):
        armies(rules)


def test_workers_play_the_frozen_rule():
    space = cell("N = [2]\ndef rule(table, event): table.tally(event.seat, 'levied', N[0])")
    rules = RISK.on("turn_started", space["rule"])
    space["N"][0] = 50
    here, there = (rx.simulate(rules, games=4, seed=1, workers=n, progress=False) for n in (1, 2))
    assert here.players.equals(there.players) and set(there.players.levied) == {2}


def test_versions_that_differ_only_in_a_module_are_not_compared_as_one(tmp_path, monkeypatch):
    (tmp_path / "my_rates.py").write_text("RATE = 1", "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    my_rates = __import__("my_rates")
    del sys.modules["my_rates"]

    def rule(view, seat):
        return my_rates.RATE + random.Random(seat).randint(1, 2)

    risk = rx.rules("risk", max_rounds=1)
    low = risk.replace("reinforcements", rule)
    my_rates.RATE = 50
    high = risk.replace("reinforcements", rule)
    assert rx.compare(risk, high, games=2, workers=1).verdict
    with pytest.raises(rx.RulesError, match=r"reads my_rates\.RATE from a module"):
        rx.compare(low, high, games=2, workers=1)
