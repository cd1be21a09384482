"""Positions in Westeros, set up by hand."""

import pytest

import explorer as rx
from explorer.games.westeros.state import NEUTRAL
from tests.helpers import Scripted

STARK, BARATHEON, LANNISTER, TYRELL, MARTELL, ISLANDERS = range(6)


class Board(Scripted):
    """The starting position in round 1. Every step is checked for faults."""

    def __init__(self, **params):
        super().__init__(rx.rules("westeros", **params), 6)
        self.core.round = 1

    def emit(self, kind, seat=None, /, **data):
        assert not list(self.faults()), kind
        super().emit(kind, seat, **data)

    def put(self, territory, troops, knights=0, catapults=0, owner=None, ships=None, fort=False):
        realm = self.westeros
        realm.troops[territory], realm.knights[territory] = troops, knights
        realm.catapults[territory] = catapults
        if owner is not None:
            realm.owner[territory] = owner
        if ships is not None:
            realm.ships[territory] = ships
        if fort:
            realm.fortified.append(territory)

    def give(self, owner, territories):
        for territory in territories:
            self.westeros.owner[territory] = owner
            if owner < 0 and territory in self.westeros.ships:
                self.westeros.ships[territory] = 0

    def besiege(self, territory, by, besiegers, garrison, turns=0):
        self.westeros.sieges[territory] = self.westeros.owner[territory], turns
        self.put(f"{territory} citadel", *garrison)
        self.put(territory, *besiegers, owner=by)

    def without_neutrals(self):
        self.give(TYRELL, self.westeros.held(NEUTRAL))

    def at(self, territory):
        """The owner, troops, knights and catapults."""
        return self.westeros.owner[territory], *self.westeros.force(territory)

    def attack(self, seat, *answers, dice=()):
        self.load_dice(*dice)
        self.run("attack_phase", seat, answers=answers)
        assert not self.chance["dice"].faces, "dice were left unrolled"

    def end_round(self, *answers):
        self.script = list(answers)
        self.emit("round_ended", round=self.round)
        assert not self.script
        self.core.round += 1

    def refuses(self, rule, seat, answer, clause, reason):
        """The order names its rule, and changes nothing."""
        before = self.position()
        with pytest.raises(rx.IllegalMove, match=f"{reason}.*Rule {clause}:"):
            self.run(rule, seat, answers=[answer])
        assert self.position() == before

    def position(self):
        return repr(vars(self.westeros))

    def kinds(self):
        return [event.kind for event in self.log]


def d8(*faces):
    return [(face, 8) for face in faces]
