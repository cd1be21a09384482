"""How simulation scales: `python benchmarks/lab.py [games]`. Run it on an idle machine."""

import os
import resource
import sys
import tempfile
import time

import explorer as rx
from explorer.lab.crews import BackgroundPool
from explorer.lab.live import Shelf, stream

FRESH = {"cache": False, "progress": False}


def seconds(work, clock=time.perf_counter):
    began = clock()
    work()
    return clock() - began


def peak_megabytes():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def workers(rules, games=600):
    times = {}
    for count in (1, 2):
        rx.simulate(rules, 20, workers=count, **FRESH)
        times[count] = seconds(lambda n=count: rx.simulate(rules, games, workers=n, **FRESH))
    print(f"Two warm workers against one: {times[1] / times[2]:.2f} times as fast")
    own = seconds(lambda: rx.simulate(rules, games, workers=2, **FRESH), time.process_time)
    alone = seconds(lambda: rx.simulate(rules, games, workers=1, **FRESH), time.process_time)
    print(f"CPU time left in the calling process: {own / alone:.1%}")


def first_figures(rules):
    crew, shelf, waits = BackgroundPool(), Shelf(), []
    for dice in (2, 3, 4):
        sides = dict.fromkeys([rules, rules.tweak(defense_dice=dice)])
        stores = [shelf.store(side.tweak(max_rounds=199), None, 20) for side in sides]
        reports = filter(None, stream(stores, crew, 60))
        waits.append(seconds(lambda reports=reports: next(reports)))
        list(reports)
    print(f"First figures: {waits[0]:.2f} s from cold, {max(waits[1:]):.2f} s after a change")


def long_run(rules, games):
    for count in (games // 10, games):
        with tempfile.TemporaryDirectory() as folder:
            took = seconds(lambda n=count: rx.simulate(rules, n, out=folder, progress=False))
        print(f"{count:,} games into a folder: {took:.0f} s, peak {peak_megabytes():.0f} MB")


if __name__ == "__main__":
    os.environ["EXPLORER_CACHE"] = "off"
    risk = rx.rules("risk")
    first_figures(risk)
    workers(risk)
    long_run(risk, int(sys.argv[1]) if len(sys.argv) > 1 else 20_000)
