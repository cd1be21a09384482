"""The odds refuse every rule that could act where they cannot see, and no mere bystander."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import pytest

import explorer as rx

RISK = rx.rules("risk").with_state("count", 0).with_state("seen", {}).with_state("kept")
MONOPOLY, WESTEROS = rx.rules("monopoly"), rx.rules("westeros")
WORDS = {6: "a six"}


def bump(counts, name):
    counts[name] += 1


@cache
def shout(text):
    return text.upper()


class Medic:
    def __call__(self, table, event):
        self.heal(table.risk.armies, event.target)

    def heal(self, armies, name):
        bump(armies, name)


@dataclass(frozen=True)
class Prices:
    roll: int = 2


class Title(NamedTuple):
    words: str


PRICES, TITLE = Prices(), Title("Roll")


def written(body):
    """A listener with this body, and with no source to be found."""
    space = {"__name__": "__main__", **globals(), "math": math, "np": np, "Counter": Counter}
    exec("def mine(table, event):\n    " + body.replace("\n", "\n    "), space)
    return space["mine"]


HARMFUL = [
    "table.risk.armies.update({event.target: 9})",
    "table.risk.armies[event.target] += 1",
    "table.risk.armies |= {event.target: 9}",
    "a = table.risk.armies\na |= {event.target: 9}",
    "a = table.risk.armies\nb = a\nb[event.target] = 9",
    "a = table.risk.armies\n[a.pop(name) for name in [event.target]]",
    "bump(table.risk.armies, event.target)",
    "Medic()(table, event)",
    "partial(bump, table.risk.armies)(event.target)",
    "dict.update(table.risk.armies, Peru=9)",
    "Counter.subtract(table.risk.armies, ['Peru'])",
    "(table.risk.armies if event.seat else {})['Peru'] = 9",
    "if table.round == 117 and event.target == 'Peru':\n    table.risk.owner['Peru'] = 0",
    "table.risk.armies.__setitem__(event.target, 9)",
    "getattr(table.risk, 'arm' + 'ies')[event.target] = 9",
    "vars(table.risk)['armies'][event.target] = 9",
    "table.sections['risk'].armies.clear()",
    "import operator\noperator.setitem(table.risk.armies, 'Peru', 9)",
    "match table.risk:\n    case object(armies=a):\n        a['Peru'] = 9",
    "table.end([event.seat], 'luck')",
    "table.rules.reinforce(table, event.seat)",
    "rules = table.rules\nrules.reinforce(table, event.seat)",
    "risk = table.risk\ngetattr(risk, 'armies')[event.target] = 9",
    "getattr(table, 'end')([0], 'luck')",
    "table.chance['dice'].roll(6)",
    "table.shuffle(table.risk.armies)",
    "event.support['fort'] = True",
    "event.data['support']['fort'] = True",
    "table.state.kept = table.risk.armies\ntable.state.kept['Peru'] = 9",
]
HARMLESS = [
    "table.tally(event.seat, 'rolls')",
    "cards = [1, 2]\ntable.shuffle(cards)\ntable.tally(0, 'top', cards[0])",
    "table.tally(event.seat, TITLE.words, PRICES.roll * getattr(event, 'defender_losses', 0))",
    "table.say(event.seat, f'{table.name(event.seat)}: {table.risk.armies[event.target]:>3}')",
    "table.say(None, shout(WORDS.get(max(event.attack), 'nothing')))",
    "table.tally(event.seat, 'mean', float(np.mean(event.attack)) + math.sqrt(2))",
    "table.tally(event.seat, 'all', sum(table.risk.armies[t] for t in table.risk.held(0)))",
    "table.tally(event.seat, 'most', len(max(table.risk.armies, key=table.risk.armies.get)))",
    "table.tally(event.seat, 'due', table.rules.reinforcements(table, event.seat))",
    "n = 0\nfor face in event.attack:\n    n += face > table.roll()\ntable.tally(0, 'n', n)",
    "table.state.count += table.risk.count(event.seat) + table.standing(0)['armies']",
    "a = table.risk.armies\ntable.state.seen[event.target] = a[event.target]",
    "table.state.seen.setdefault(event.target, []).append(table.risk.owner[event.origin])",
    "if table.in_play(0) and 'Peru' in table.board.neighbors[event.target]:\n    print(end='')",
    "table.tally(0, 'pairs', Counter(event.attack).most_common(1)[0][1] * table.round)",
]


@pytest.mark.parametrize("body", HARMFUL)
def test_a_listener_that_could_act_is_named(body):
    with pytest.raises(rx.RulesError, match=r"no exact odds .* 'mine'"):
        rx.odds.battle(RISK.on("attacked", written(body)), 3, 2)


@pytest.mark.parametrize("body", HARMLESS)
def test_a_bystander_gets_its_odds(body):
    rules = RISK.on("rolled", written(body))
    assert rx.odds.battle(rules, 10, 10).win == rx.odds.battle(RISK, 10, 10).win
    assert rx.odds.path(rules, 5, [1, 2]).win == rx.odds.path(RISK, 5, [1, 2]).win


def meddle(usual, view, *rest):
    view.risk.armies["Peru"] += 1
    return usual(view, *rest)


def test_a_rule_is_followed_to_the_rules_that_it_sets_off():
    harm, speak = Medic(), written("table.say(0, 'Look!')")
    asks = written("table.rules.reinforcements(table, 0)")
    counts, keeps = (
        written("table.state.kept['Peru'] += 1"),
        written("table.state.kept = table.risk.armies"),
    )
    for first, both in [
        (rules := RISK.on("house_rule", harm), rules.on("rolled", speak)),
        (rules := RISK.wrap("reinforcements", meddle), rules.on("rolled", asks)),
        (rules := RISK.on("rolled", counts), rules.on("turn_started", keeps)),
        (RISK.wrap("attack_phase", meddle), RISK.wrap("battle_support", meddle)),
        (RISK.on("battle", harm), RISK.on("battle", written("table.risk.owner['Peru'] = 0"))),
    ]:
        assert rx.odds.roll(first, 3, 2) == rx.odds.roll(RISK, 3, 2)
        with pytest.raises(rx.RulesError, match="no exact odds"):
            rx.odds.roll(both, 3, 2)
    with pytest.raises(rx.RulesError, match="between one battle and the next"):
        rx.odds.path(RISK.on("battle", harm), 5, [1, 2])


def test_a_rule_that_came_as_text_cannot_be_vouched_for(tmp_path):
    RISK.on("rolled", written(HARMLESS[0])).save(tmp_path / "mine.toml")
    with pytest.raises(rx.RulesError, match="'mine' came from a file"):
        rx.odds.battle(rx.load_rules(tmp_path / "mine.toml"), 3, 2)


@pytest.mark.parametrize(
    ("event", "body"),
    [
        ("moved", "table.monopoly.position[event.seat] = 0"),
        ("turn_ended", "table.monopoly.jailed.pop(event.seat, None)"),
        ("paid_rent", "table.rules.go_to_jail(table, event.seat)"),
        ("round_started", "table.monopoly.decks['chance'].sort()"),
    ],
)
def test_any_rule_that_could_move_a_token_stops_the_boards_odds(event, body, tmp_path):
    rules = MONOPOLY.on(event, written(body))
    for odds in (rx.odds.landing, rx.odds.transition, partial(rx.export_odds, path=tmp_path / "o")):
        with pytest.raises(rx.RulesError, match=r"'mine'.* change how tokens move"):
            odds(rules)
    assert "There are no exact odds" in rules.rulebook().markdown


@pytest.mark.parametrize(
    "body",
    [
        "table.rules.pay_bank(table, event.seat, table.standing(event.seat)['armies'], 'tax')",
        "table.monopoly.cash[event.seat] += table.monopoly.position[event.seat]",
        "table.monopoly.credit(event.seat, 5 * table.risk.count(event.seat))",
        "table.risk.armies[table.risk.held(event.seat)[0]] += 1",
    ],
)
def test_money_and_armies_move_no_token(body):
    rules = rx.rules("riskopoly")
    assert rx.odds.landing(rules.on("moved", written(body))).equals(rx.odds.landing(rules))


def test_westeros_and_the_arena_refuse_too():
    sea = rx.rules("subnautica")
    battle, bribe = (
        partial(rx.odds.battle, attackers=3, defenders=2),
        partial(rx.odds.treachery, troops=2),
    )
    duel = partial(rx.odds.duel, attackers="biter", defenders="reaper")
    for odds, rules, event, body in [
        (battle, WESTEROS, "rolled", "table.westeros.troops.update({event.target: 9})"),
        (battle, WESTEROS, "rolled", "table.westeros.remove(event.origin, (1, 0, 0))"),
        (bribe, WESTEROS, "treachery", "table.westeros.owner[event.target] = event.seat"),
        (duel, sea, "turn_ended", "table.subnautica.stacks.update({'A1': ()})"),
        (rx.odds.matchups, sea, "battle", "table.subnautica.take(event.origin, ())"),
    ]:
        assert repr(odds(rules.on(event, written(HARMLESS[0])))) == repr(odds(rules))
        with pytest.raises(rx.RulesError, match="'mine' can change"):
            odds(rules.on(event, written(body)))
    with pytest.raises(rx.RulesError, match="replaces the rule 'treachery'"):
        bribe(WESTEROS.replace("treachery", lambda table, seat, target, bribes: None))


def test_a_game_of_ones_own_is_told_what_it_lacks(tmp_path):
    def casualties(table, seat):
        table.end([seat], "luck")

    mine = rx.new_game("Mine", casualties, players=2, per_seat={"score": 0})
    for ask in (
        lambda: rx.odds.battle(mine, 3, 2),
        lambda: rx.odds.path(mine, 3, [2]),
        lambda: rx.odds.sample_space(mine),
        lambda: rx.odds.landing(mine),
        lambda: rx.odds.transition(mine),
        lambda: rx.odds.matchups(mine),
        lambda: rx.odds.treachery(mine, 2),
        lambda: rx.export_odds(mine, tmp_path / "odds.html"),
        lambda: rx.export_worksheet(mine, tmp_path / "sheet.html"),
    ):
        with pytest.raises(rx.RulesError, match="Mine has no"):
            ask()
