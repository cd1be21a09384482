"""The strip and the Effects tab on an event loop, without a browser."""

import asyncio
import sys
import threading
import time
from dataclasses import replace

import pytest

import explorer as rx
from explorer.app.effects import EffectsTab, EffectStrip, feed
from explorer.app.session import Session
from explorer.games.monopoly import screen as monopoly
from tests.lab.toys import DASH, QUIET, SHORT


@pytest.fixture(autouse=True)
def no_processes(monkeypatch):
    """As in a browser, where Python can start neither a process nor a thread."""

    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setitem(sys.modules, "_multiprocessing", None)
    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.delattr(time, "thread_time")


async def until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        await asyncio.sleep(0.01)


def opened(rules):
    session = Session(rx.Game(rules, seed=7))
    strip, tab = EffectStrip(session), EffectsTab(session)
    session.publish("rules")
    tab.update()
    return session, strip, tab


def page(tab, title):
    next(key for key in tab._keys if key.description == title).click()
    return tab._pages[tab._chosen]


def test_a_report_that_was_under_way_is_never_shown():
    shown = []

    async def main():
        reports = feed.Feed(feed.running_loop(), Session(rx.Game(DASH)), shown.append, shown.append)

        def old(executor):
            reports.start(new)  # as a click on another thread would, in the middle of a slice
            yield "old"

        def new(executor):
            yield "new"

        reports.start(old)
        await until(lambda: not reports.busy)

    asyncio.run(main())
    assert shown == ["new"]


def test_games_in_this_process_pause_after_a_click(monkeypatch):
    monkeypatch.setattr(feed, "_QUIET_SECONDS", 600)
    monkeypatch.setattr(feed, "_SLICE_SECONDS", -1)
    session, shown = Session(rx.Game(DASH)), []
    session.acted_at = -600

    async def main():
        reports = feed.Feed(feed.running_loop(), session, shown.append, shown.append)
        reports.start(lambda executor: iter(range(10**9)))
        await until(lambda: len(shown) > 3)
        session.action(lambda: None)()
        before = len(shown)
        await asyncio.sleep(0.1)
        assert len(shown) == before and reports.busy

    asyncio.run(main())


def test_a_cell_that_asks_for_workers_plays_by_itself_where_there_are_none():
    assert len(rx.simulate(DASH, games=5, workers=2)) == 5


def test_exact_figures_change_at_once_and_simulated_ones_follow():
    async def main():
        session, strip, tab = opened(SHORT)
        await until(lambda: strip._study.can_play_more)
        session.set_rules(SHORT.tweak(defense_dice=3))
        assert "56.8% → 19.0%" in strip.widget.value and "rx-simulated" not in strip.widget.value
        await until(lambda: strip._study.can_play_more)
        page(tab, "Changes")._more.click()
        await until(lambda: strip._study.can_play_more)
        rounds = rx.compare(SHORT, session.rules, 12, **QUIET).effects.loc["rounds"]
        assert f"{rounds.a:.1f} → {rounds.b:.1f}" in strip.widget.value
        assert "12 games each" in strip.widget.value

        strip._study.open_game(0, 2)
        assert session.rules == SHORT and "56.8% → 19.0%" in strip.widget.value
        session.swap()
        assert session.rules.params["defense_dice"] == 3

    asyncio.run(main())


def test_exact_figures_are_worked_out_only_as_far_as_the_first_that_moves(monkeypatch):
    asked, real = [], monopoly.exact_figures
    spy = replace(monopoly.SCREEN, exact_figures=lambda rules: asked.append(rules) or real(rules))
    monkeypatch.setattr(monopoly, "SCREEN", spy)
    rules = rx.rules("riskopoly")
    session, strip, _ = opened(rules)
    session.set_rules(rules.tweak(defense_dice=3))
    assert "56.8% → 19.0%" in strip.widget.value and not asked
    session.set_rules(rules.tweak(doubles_to_jail=1))
    assert "Rolls that end at Jail" in strip.widget.value
    session.set_rules(rules.tweak(army_cost=7))
    assert "56.8% → 56.8%" in strip.widget.value and asked.count(rules) == 1


def test_a_failure_in_a_simulated_game_shows_in_the_strip():
    async def main():
        faulty = DASH.on("game_over", lambda table, event: 1 / (table.chance._game - 3))
        _, strip, _ = opened(faulty)
        await until(lambda: "Game 3 of seed 1 failed" in strip.widget.value)

    asyncio.run(main())


def test_each_search_runs_and_is_dropped_when_the_rules_move():
    async def main():
        session, strip, tab = opened(DASH)
        await until(lambda: strip._study.can_play_more)
        pages = [page(tab, title) for title in ("Sweep", "What matters", "Find values")]
        pages[2]._target.value = 1.5
        for each in pages:
            each._run()
        await until(lambda: not any(each._feed.busy for each in pages))
        assert pages[0]._result._grid == {"luck": [10, 15, 20, 25, 30, 35, 40]}
        assert "Above the noise: Wind" in pages[1]._note.value
        assert all(each._plot.spec["data"] for each in pages)
        pages[2]._use.click()
        assert session.rules.params["luck"] > 30
        assert not any(each._plot.spec["data"] for each in pages)

    asyncio.run(main())


def test_a_click_on_the_curve_of_chances_goes_to_its_step():
    async def main():
        session, _, tab = opened(DASH)
        chances = page(tab, "Win chances")
        await until(lambda: not chances._feed.busy)
        last = chances._plot.spec["data"][-1]["customdata"][-1]
        chances._plot._on_click(last)
        assert session.game.position == last and session.game.outcome == "dash"

    asyncio.run(main())


def test_a_click_on_a_results_plot_opens_that_game():
    result = rx.compare(SHORT, SHORT.tweak(ties="attacker"), 3, **QUIET)
    widget = rx.explore(result)
    widget.children[0]._on_click(("game", 1, 2))
    assert widget.game.events().equals(result.b.game(2).events())
    widget.close()
