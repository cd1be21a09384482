"""The strip and the Effects tab on an event loop, without a browser."""

import asyncio
import sys
import threading
import time
from dataclasses import replace

import pytest

import explorer as rx
from explorer.app.archive import Archive
from explorer.app.effects import EffectsTab, EffectStrip, feed
from explorer.app.effects.study import GAMES_TO_SETTLE
from explorer.app.session import Session
from explorer.catalogue import Catalogue
from explorer.games.monopoly import screen as monopoly
from explorer.lab.statistics.effects import settled
from tests.lab.toys import DASH, QUIET, SHORT, STYLED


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


def test_each_search_runs_and_its_result_outlives_the_rules_and_the_page():
    async def main():
        session, strip, tab = opened(DASH)
        await until(lambda: strip._study.can_play_more)
        titles = "Sweep", "What matters", "Find values"
        sweep, ranking, search = pages = [page(tab, title) for title in titles]
        search._target.value = -5
        with pytest.raises(rx.RulesError, match="never below 1"):
            search._run()
        search._target.value = 1.5
        for each in pages:
            each._run()
        await until(lambda: not any(each._feed.busy for each in pages))
        assert sweep._result._grid == {"luck": [10, 15, 20, 25, 30, 35, 40]}
        assert "Above the noise: Wind" in ranking._note.value
        assert "meets the target" in search._note.value and "aiming at 1.5" in search._note.value
        search._target.value = 4
        assert "meets" not in search._note.value and "earlier question" in search._note.value

        results = [each._result for each in pages]
        sweep._open(("game", 0, 3))
        assert session.rules.params["luck"] == 10 and session.baseline == DASH
        session.set_rules(session.rules.tweak(paint=1))
        search._use.click()
        assert session.rules.params["luck"] > 30 and session.rules.params["paint"] == 1
        tab.widget.close()
        tab = EffectsTab(session)
        for title, result in zip(titles, results, strict=True):
            again = page(tab, title)
            assert again._result is result and again._plot.spec["data"]
            assert "Made for Dash, not" in again._note.value

    asyncio.run(main())


def test_a_stopped_sweep_says_so_and_an_earlier_one_is_a_choice_away():
    async def main():
        _, _, tab = opened(DASH)
        sweep = page(tab, "Sweep")
        sweep._run()
        await until(lambda: not sweep._feed.busy)
        first = sweep._shown
        assert "Stopped" not in sweep._note.value and sweep._stop.disabled
        sweep._games.value = 1000
        sweep._run()
        await until(lambda: "Playing:" in sweep._note.value)
        sweep._stop.click()
        assert "Stopped after" in sweep._note.value and "Playing" not in sweep._note.value
        assert "stopped after" in repr(sweep._result)
        sweep._earlier.value = first
        assert "50 games a setting" in sweep._note.value

    asyncio.run(main())


def test_what_was_asked_is_answered_again_after_a_reload(tmp_path):
    def reloaded(origin):
        session = Session(rx.Game(DASH, seed=7), archive=Archive(tmp_path), origin=origin)
        tab = EffectsTab(session)
        session.publish("rules")
        return session, page(tab, "Sweep")

    async def finished(sweep):
        await until(lambda: not sweep._feed.busy)
        return sweep._shown.job.rules, sweep._shown.label, sweep._result._spec()["data"]

    async def main():
        session, sweep = reloaded("one notebook")
        sweep._run()
        first = await finished(sweep)
        session.tweak(max_rounds=7)
        sweep._rules[0].index = 1
        sweep._run()
        second = await finished(sweep)
        (tmp_path / "damaged.asked").write_text('{"about": 3', "utf-8")
        assert not reloaded("another notebook")[1]._kept
        _, sweep = reloaded("one notebook")
        assert await finished(sweep) == second != first
        assert "not for the game as it is now" in sweep._note.value
        sweep._earlier.index = 0
        assert await finished(sweep) == first and len(sweep._kept) == 2

    asyncio.run(main())


def test_the_app_stops_at_a_settled_verdict_and_then_tries_other_styles(monkeypatch):
    monkeypatch.delenv("EXPLORER_APP_GAMES")

    async def main():
        session, strip, tab = opened(STYLED)
        study, changes = strip._study, page(tab, "Changes")
        for change, mark in (({"toll": 15}, "depends on style"), ({"luck": 60}, "holds")):
            session.set_rules(STYLED.tweak(**change))
            await until(lambda: study.findings and not study._feed.busy)
            assert settled(study.findings.comparison._effects) and "settled" in strip.widget.value
            assert study.findings.runs[1]._scores.games < GAMES_TO_SETTLE
            assert mark in strip.widget.value and f">{mark.split()[0]}<" in changes._table.value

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


def sprint(table, seat):
    if table.roll(10) <= 6:
        table.end([seat], "sprint")


def test_a_check_up_streams_stops_and_opens_a_game():
    async def main():
        session, _, tab = opened(rx.new_game("Sprint", sprint, players=2))
        check = page(tab, "Check-up")
        check._run()
        await until(lambda: check._faults.children)
        assert "Unfair seats" in check._faults.children[0].children[0].value
        check.stop()
        assert not check._kept[0].doing
        check._faults.children[0].children[1].click()
        assert "Unfair seats: this is simulated game" in session.message
        assert session.game.play().winners == (0,)

    asyncio.run(main())


def test_versions_are_kept_on_disk_switched_to_and_compared(tmp_path):
    def versions():
        session = Session(rx.Game(SHORT, seed=7), Catalogue(), archive=Archive(tmp_path))
        tab = EffectsTab(session)
        session.publish("rules")
        return session, page(tab, "Versions")

    def keep(name, **values):
        session.tweak(**values)
        shelf._name.value = name
        shelf._keep()

    def titles():
        return [each.title for each in shelf._kept.listed().values()]

    session, shelf = versions()
    keep("Brief <b>", max_rounds=2)
    keep("brief <b>", max_rounds=1)
    assert titles() == ["Brief <b>"]
    session.offer.accept()
    keep("Walls", max_rounds=200, defense_dice=3)
    shelf._list.children[2].children[3].click()
    assert titles() == ["brief <b>"]
    session.offer.accept()

    async def main():
        nonlocal session, shelf
        session, shelf = versions()
        assert titles() == ["brief <b>", "Walls"]
        assert "brief &lt;b&gt;" in shelf._list.children[1].children[1].value
        shelf._list.children[1].children[2].click()
        assert session.rules == SHORT.tweak(max_rounds=1)
        shelf._compare()
        await until(lambda: shelf._result and "▼" in shelf._table.value)
        assert shelf._result.titles == ["Original rules", "brief <b>", "Walls"]
        shelf._study.close()

    asyncio.run(main())
