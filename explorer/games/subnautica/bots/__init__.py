"""Subnautica War's bots. One class plays every style, through its settings."""

from collections.abc import Mapping
from typing import Any

from explorer.bots.player import Player
from explorer.bots.random import RANDOM
from explorer.bots.thinker import THINKER
from explorer.core.bots import Strategy, checks_itself
from explorer.core.errors import IllegalMove
from explorer.core.params import Param
from explorer.core.view import View

from ..draft import Draft
from ..orders import Command
from ..recruiting import Placement, Recruit
from ..state import FREE
from .appraisal import appraisal
from .planner import Planner

_WHIM = 0.5  # the most by which chance raises a tile's appeal in the draft
_PATIENCE, _WEARING = 10, 0.7  # rounds of full caution, and the share that each later one leaves


class SeaBot(Player):
    """Drafts for yield, then plans each turn whole, trying every attack on the exchange rule.

    The game has no dice, so its small random leanings are all that makes games differ.
    """

    SETTINGS = (
        Param("greed", 1.5, "How strongly it prefers rich biomes; 0 values all tiles alike.", 0, 4),
        Param("caution", 1.0, "How much its own losses weigh against an attack's gains.", 0, 30),
        Param("aggression", 2.0, "What an enemy's tile is worth to it, in free tiles.", 0, 20),
    )

    def on_draft(self, view: View, question: Draft) -> str:
        owner, board, values = view.subnautica.owner, view.board, appraisal(view.rule_set)
        picked = {tile: seat for tile, seat in owner.items() if seat != FREE}
        lure = self._lures(view, picked)
        best, choice, most = 0.0, "", max(lure.values()) * (1 + _WHIM)
        for tile, worth in values.lure(self.settings.greed).items():
            if worth * most < best:
                break  # the tiles come richest first
            worth *= lure[board.region_of[tile]]
            if tile not in picked and worth * (1 + _WHIM) > best:
                whim = 1 + _WHIM * self.chance.fraction()
                if (appeal := worth * whim) > best:  # crowding can only lower it
                    appeal /= 1 + len(picked.keys() & board.neighbors[tile]) / 8
                    if appeal > best:
                        best, choice = appeal, tile
        return choice

    def _lures(self, view: View, picked: Mapping[str, int]) -> dict[str, float]:
        """By biome, how the picks so far raise or lower the appeal of its tiles."""
        board, richness = view.board, appraisal(view.rule_set).richness
        pickers: dict[str, list[int]] = {}
        for tile, seat in picked.items():
            pickers.setdefault(board.region_of[tile], []).append(seat)
        lures = dict.fromkeys(richness, 1.0)
        for biome, seats in pickers.items():
            left = 1 - len(seats) / len(board.regions[biome].territories)
            mine = seats.count(self.seat)
            together = 1.15 if 0 < mine < 3 else 1  # yields need several tiles of one biome
            contest = 1.15 if not mine and richness[biome] > 1.5 else 1
            lures[biome] = left * together * contest
        return lures

    def on_recruit(self, view: View, question: Recruit) -> list[Placement] | str | None:
        recruits = self._plan(view, question.offer, question.most).recruits
        placements = [(tile, species, count) for (tile, species), count in recruits.items()]
        return placements or question.default  # with the front full, any tile with room

    @checks_itself
    def on_order(self, view: View, question: Command) -> Any:
        if self.memory.get("turn") != view.core.turns:
            self._plan(view, {}, 0)
        orders = self.memory["orders"]
        while orders:
            try:
                return question.check(orders.pop())
            except IllegalMove:
                continue  # the rules have changed, or a defender aimed better than it expected
        return None

    def caution(self, view: View) -> float:
        """Any caution above an even trade wears off, or the fronts would fill up and freeze."""
        caution: float = self.settings.caution
        overdue = max(view.core.round - _PATIENCE, 0)
        return min(caution, max(caution * _WEARING**overdue, 1))

    def _plan(self, view: View, offer: Mapping[str, int], most: int) -> Planner:
        planner = Planner(view, self.seat, offer, most)
        planner.plan(self.settings, self.caution(view), self.chance)
        self.memory.update(turn=view.core.turns, orders=planner.orders[::-1])
        return planner


AGGRESSIVE = {"caution": 0.3, "aggression": 10.0}
CAUTIOUS = {"caution": 15.0, "aggression": 1.0}

BOTS = {
    "balanced": Strategy(SeaBot, "Goes for rich biomes, and attacks when the trade is fair."),
    "aggressive": Strategy(
        SeaBot, "Attacks before it settles free tiles, even at a loss.", AGGRESSIVE
    ),
    "cautious": Strategy(SeaBot, "Attacks only when it loses little.", CAUTIOUS),
    "random": RANDOM,
    "thinker": THINKER,
}
