"""Monopoly positions by square number, for tests of both games that have its board."""

import pytest

import explorer as rx
from explorer.core.seating import checked_players, seat_players
from explorer.core.table import Table, play_out
from explorer.games.monopoly.board import STOCK, Card
from explorer.games.monopoly.turn import AfterMoving, BeforeRolling
from tests.helpers import Scripted, watch


class Position(Scripted):
    def __init__(self, name="monopoly", players=4, **params):
        super().__init__(rx.rules(name, **params), players)
        self.core.round = self.core.turns = 1
        self.cash = self.monopoly.cash

    def own(self, seat, *squares, level=0, mortgaged=False):
        for name in names(*squares):
            self.monopoly.owner[name] = seat
            if level:
                self.monopoly.level[name] = level
            if mortgaged:
                self.monopoly.mortgaged.append(name)
        return self

    def stack(self, deck, effect, **details):
        """Put a card on top of its deck."""
        number, pile = STOCK.decks[deck].index(Card(effect, **details)), self.monopoly.decks[deck]
        pile.insert(0, pile.pop(pile.index(number)))

    def turn(self, *faces, start=None, answers=(), seat=0):
        """Play a Monopoly turn that must use exactly these dice."""
        if start is not None:
            self.monopoly.position[seat] = start
        self.core.turns += 1
        self.load_dice(*faces, purpose="moves")
        self.run("monopoly_turn", seat, answers=answers)
        assert not self.chance["moves"].faces, "some dice were never rolled"
        assert not list(self.faults())

    def do(self, *answer, seat=0, answers=()):
        """Carry out one action of a player's own turn."""
        rule, *details = self.bind(seat, AfterMoving()).check(answer)
        self.run(rule, seat, *details, answers=answers)
        assert not list(self.faults())

    def deal(self, partner, give, take, seat=0, answers=()):
        self.do("offer_deal", partner, give, take, seat=seat, answers=[True, *answers])

    def refuses(self, answer, reason, seat=0, question=None):
        """The answer is refused for this reason, and nothing changes."""
        before = repr([vars(section) for section in self.sections.values()])
        with pytest.raises(rx.IllegalMove, match=reason):
            self.bind(seat, question or BeforeRolling()).check(answer)
        assert repr([vars(section) for section in self.sections.values()]) == before

    def at(self, seat=0):
        return self.monopoly.position[seat]

    def levels(self, *squares):
        return [self.monopoly.level.get(name, 0) for name in names(*squares)]

    def bot_answers(self, question, seat=0, bot="balanced", **settings):
        player = self.rule_set.design.bots[bot].make(settings)
        player.seat, player.memory, player.chance = seat, {}, self.chance["test bot"]
        return question.check(player.answer(self.window(seat), self.bind(seat, question)))


def names(*squares):
    return [STOCK.squares[square].name for square in squares]


def watched_games(rules, games, kinds, watcher, players=None):
    """The ends of whole games between bots, with `watcher(table, event)` told of these events."""
    ends = []
    for number in range(games):
        table = Table(rules, seat_players(rules, checked_players(rules, players), 1, number))
        for kind in kinds:
            watch(table, [kind], watcher)
        ends.append(play_out(table).core)
    return ends
