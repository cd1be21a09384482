"""What a user's rule leaves behind is made plain, or refused by the rule's name."""

from math import nan

import cloudpickle
import numpy as np
import pytest

import explorer as rx
from explorer.core import loops
from explorer.core import table as table_module
from tests.games import rules_of
from tests.helpers import record

QUIET = {"workers": 1, "progress": False, "cache": False}
RISK = rx.rules("risk", max_rounds=2)


def recorded(rules):
    return rx.Game(rules, ["random"] * rules.design.default_seats, seed=1).play()


def simulated(rules):
    return rx.simulate(rules, 1, ["random"] * rules.design.default_seats, **QUIET)


both_ways = pytest.mark.parametrize("play", [recorded, simulated])


def doing(code):
    """A rule called `meddle`, for any place."""
    space = {"np": np, "nan": nan, "__name__": "__main__"}
    exec(f"def meddle(table, _):\n    {code}", space)
    return space["meddle"]


@both_ways
@pytest.mark.parametrize(
    ("name", "code", "fault"),
    [
        ("risk", "table.risk.armies['Peru'] = -5", "Peru has -5 armies"),
        ("risk", "table.risk.armies['Peru'] = 1.5", r"\['Peru'\] must be a whole number, not 1.5"),
        ("risk", "table.risk.armies['Peru'] = '3'", "must be a whole number, not '3'"),
        ("risk", "table.risk.owner['Peru'] = 99", "Peru belongs to seat 99"),
        ("risk", "table.risk.owner['Peru'] = 'Blue'", "whole number, not 'Blue'"),
        ("risk", "table.risk.armies['peru'] = 3", "no territory 'peru'. Did you mean 'Peru'"),
        ("risk", "del table.risk.owner['Peru']", "Peru has no entry in owner"),
        ("risk", "table.risk.armys = {}", "no field 'armys'. Did you mean 'armies'"),
        ("risk", "table.tally(0, 'luck', nan)", "'luck' can count only a number, not nan"),
        ("risk", "table.risk.armies['Peru'] = 0; table.end([0], 'fiat')", "Peru has 0 armies"),
        ("monopoly", "table.monopoly.cash[0] -= 9000", r"Seat 0 has \$-7"),
        ("monopoly", "table.monopoly.cash[0] *= 1.0001", "cash.0. must be a whole number"),
        ("monopoly", "table.monopoly.position[0] = 40", "no square 40"),
        ("monopoly", "table.monopoly.owner['boardwalk'] = 0", "Did you mean 'Boardwalk'"),
        ("monopoly", "table.monopoly.owner['Boardwalk'] = 9", "no seat 9"),
        ("westeros", "table.westeros.gold[0] = -1", "has -1 gold"),
        ("westeros", "table.westeros.troops['winterfel'] = 1", "no place 'winterfel'"),
        ("westeros", "table.westeros.owner['The Gift'] = 6", "no seat 6"),
        ("subnautica", "table.subnautica.owner['nowhere'] = 0", "no tile 'nowhere'"),
        ("scrabbleship", "table.scrabbleship.racks[0].append('7')", "no tile '7'"),
        ("pig", "table.state.pott = 4", "no field 'pott'. Did you mean 'pot'"),
        ("pig", "table.state.pot = []; table.state.pot.append(table.state.pot)", "holds itself"),
        ("skirmish", "table.state.owner['peak'] = 0", "no territory 'peak'. Did you mean 'Peak'"),
        ("skirmish", "table.state.owner['Peak'] = 99", "no seat 99"),
        ("pig", "table.state.score = 5", r"Change table.state.score\[seat\]"),
        ("pig", "table.state.score[1] = nan", r"score\[1\] must be a number, not nan"),
        ("pig", "table.state.pot = np.arange(3)", "pot holds a ndarray"),
        ("pig", "table.state.pot = {1}; table.say(0, 'Hm.')", "holds a set"),
    ],
)
def test_a_fault_names_its_rule(name, code, fault, play):
    rules = rules_of(name, max_rounds=1).on("turn_started", lambda table, event: None)
    with pytest.raises(rx.RulesError, match=rf"rule 'meddle'.*{fault}"):
        play(rules.on("turn_started", doing(code)).on("turn_started", doing("pass")))


@both_ways
def test_a_fault_is_named_before_the_wrapped_rule_can_hide_it(play):
    def famine(original, table, seat):
        table.risk.armies["Peru"] = -5
        original(table, seat)
        table.risk.armies["Peru"] = 1

    with pytest.raises(rx.RulesError, match=r"'famine'.*Peru has -5 armies"):
        play(RISK.wrap("reinforce", famine))


@both_ways
def test_a_fault_that_breaks_a_battle_is_named_in_its_place(play):
    def bombard(table, event):
        table.risk.armies[event.target] = 0

    with pytest.raises(rx.RulesError, match=r"'bombard'.* has 0 armies"):
        play(RISK.on("attacked", bombard))


@pytest.mark.parametrize("name", rx.rule_sets())
def test_no_rule_is_blamed_for_the_games_own_half_done_changes(name):
    def watching(original, *args, **kwargs):
        result = original(*args, **kwargs)
        if args and isinstance(args[0], rx.Table) and args[0].core.set_up:
            args[0].tally(0, "calls")
        return result

    plain = wrapped = rx.rules(name, max_rounds=1)
    for rule in plain.list_rules().query("signature.str.startswith('(table')").name:
        wrapped = wrapped.wrap(rule, watching)
    texts = [recorded(rules).events().text.tolist() for rules in (plain, wrapped)]
    assert len(texts[0]) == len(texts[1]) and texts[0][-1] == texts[1][-1]


def test_numpys_numbers_and_whole_fractions_are_numbers(tmp_path):
    def levy(kind, text):
        def rule(table, event):
            table.risk.armies[text("Peru")] += kind(1)
            table.state.seen.append((kind(2), {text("a"): kind(3)}))
            table.say(kind(0), "A levy.")
            table.tally(event.seat, "levies", kind(1))

        return RISK.with_state("seen", []).on("turn_started", rule)

    usual, numpy = recorded(levy(int, str)), recorded(levy(np.int64, np.str_))
    assert repr(record(numpy)) == repr(record(usual)) and numpy.figure().data
    assert record(rx.load_game(numpy.save(tmp_path / "game.json.gz"))) == record(usual)
    halved = RISK.on("turn_started", doing("table.risk.armies['Peru'] *= 2.0"))
    assert recorded(halved).territories().armies.dtype == "int64"
    paying = doing("table.rules.pay_bank(table, 0, np.int64(7), 'tea')")
    game = recorded(rx.rules("monopoly", max_rounds=1).on("turn_started", paying))
    assert (
        "Blue pays $7 for tea." in rx.load_game(game.save(tmp_path / "a.gz")).events().text.tolist()
    )


@both_ways
@pytest.mark.parametrize(
    "code",
    [
        "while table.choose(0, 'Again?', ['yes']) == 'yes': pass",
        "while True: table.say(0, 'Again.')",
        "while table.roll() < 7: pass",
        "while True: table.tally(0, 'laps')",
        "while True: table.rules.pay_bank(table, 0, 0, 'nothing')",
    ],
)
def test_an_endless_turn_is_stopped_by_name(code, play, monkeypatch):
    monkeypatch.setattr(table_module, "MOST_IN_A_TURN", 500)
    with pytest.raises(rx.RulesError, match=r"'meddle'.*One turn ran to 500"):
        play(rx.rules("monopoly").on("turn_started", doing(code)))


def fill_up(hand, pile):
    while len(hand) < 3:
        if pile:
            hand.append(pile.pop())
    return hand


def drawing(cards):
    def draw(table, event):
        """Draws three cards."""
        rounds = 0
        while rounds < 400:  # each loop has a count of its own, which starts afresh
            rounds += 1
            hand = fill_up([], [*range(cards)])
        else:
            table.tally(0, "drawn", len(hand))

    return draw


@both_ways
def test_an_endless_loop_that_never_calls_the_table_is_stopped_by_line(play, monkeypatch):
    monkeypatch.setattr(loops, "MOST_LAPS", 500)
    play(RISK.on("game_started", drawing(3)))
    line = fill_up.__code__.co_firstlineno + 1
    with pytest.raises(rx.RulesError, match=f"'draw'.*while loop in line {line} went round 500"):
        play(RISK.on("game_started", drawing(2)))


def test_a_worker_without_the_source_stops_an_endless_loop_too(monkeypatch):
    sent = cloudpickle.dumps(RISK.on("game_started", drawing(2)))
    monkeypatch.setattr(loops, "MOST_LAPS", 500)
    monkeypatch.setattr(loops, "definition", lambda code: None)
    with pytest.raises(rx.RulesError, match="went round 500"):
        simulated(cloudpickle.loads(sent))


@both_ways
def test_a_rule_that_sets_itself_off_is_stopped_by_name(play):
    rules = RISK.on("turn_started", lambda table, event: table.say(0, "Hello."))
    with pytest.raises(rx.RulesError, match="'meddle'"):
        play(rules.on("house_rule", doing("table.say(0, 'Echo.')")))
