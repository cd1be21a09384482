"""Positions on both boards."""

from tests.monopoly.positions import Position

SOUTH_AMERICA = ("Venezuela", "Peru", "Brazil", "Argentina")


class Bridge(Position):
    """Seat 0 holds South America with 5 armies each. The others share the rest, with 1 each."""

    def __init__(self, players=4, **params):
        super().__init__("riskopoly", players, setup="random", **params)
        for index, territory in enumerate(self.board.territories):
            self.hold(1 + index % (players - 1), territory)
        self.hold(0, *SOUTH_AMERICA, armies=5).hold(1, "North Africa", "Central America")

    def hold(self, seat, *territories, armies=1):
        for territory in territories:
            self.risk.owner[territory], self.risk.armies[territory] = seat, armies
        return self

    def grow(self, seat, size):
        """Give a seat more land, from the end of the map, but none in or beside South America."""
        for territory in reversed(self.board.territories):
            kept = territory in (*SOUTH_AMERICA, "North Africa", "Central America")
            if self.risk.count(seat) < size and not kept and self.risk.owner[territory] >= 0:
                self.hold(seat, territory)
        return self

    def ruin(self, seat):
        self.run("go_bankrupt", seat, None)
        return self

    def dispossess(self, seat, heir):
        return self.hold(heir, *self.risk.held(seat))

    def draw_cards(self, seat, count):
        self.risk.hands[seat] += [self.risk.deck.pop() for _ in range(count)]

    def conquer(self, origin, target, seat=0):
        """Win a battle against one army at the first roll."""
        self.load_dice(6, 6, 6, 1)
        self.run("attack_phase", seat, answers=[(origin, target)])

    def end_round(self, answers=()):
        self.script = list(answers)
        self.emit("round_ended", round=self.round)
        assert not self.script
        self.core.round += 1
