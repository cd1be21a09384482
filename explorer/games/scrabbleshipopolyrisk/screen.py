"""Assigning ships by clicking the map, handing over tiles, and what a ship does to the odds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import ipywidgets as w

from explorer import odds
from explorer.app import kit
from explorer.app.controls import Control
from explorer.app.screen import Screen
from explorer.core.words import counted, listed, percent
from explorer.draw.scene import Mark
from explorer.games.riskopoly.goal import GOAL
from explorer.games.scrabbleship.screen import EnterKey
from explorer.record.ruleset import RuleSet

# In a narrow window, net worth gives up its column to the word points.
_STYLE = """@container (max-width: 1060px) {
  .rx-app .rx-players tr > :nth-child(4) { display: none; } }"""
_ALL = "all"  # no ship is called this: a ship's name holds its first owner's


class AssignShips(Control):
    """A click sends the whole fleet, or the chosen ship; then the next ship is chosen."""

    board = "risk"

    def start(self) -> None:
        self.posts: dict[str, str] = self.question.posts
        self.ships: Sequence[str] = self.question.ships
        self.chosen = self.ships[0]

    def hint(self) -> str:
        posted = listed(f"{n} at {place}" for place, n in Counter(self.posts.values()).items())
        idle = len(self.ships) - len(self.posts)
        waiting = f" {counted(idle, 'ship')} to go." if idle and posted else ""
        return f"Click a territory. Now: {posted}.{waiting}" if posted else "Click a territory."

    def widgets(self) -> Sequence[Any]:
        state, own = self.view.scrabbleship, f"{self.view.name(self.question.seat)}'s "
        ships = [
            (f"Send {ship.removeprefix(own)} ({state.unhit(ship)} unhit)", ship)
            for ship in self.ships
        ]
        menu = kit.dropdown([*ships, ("Send the whole fleet", _ALL)], self.chosen)
        done = self.button("Assign", lambda: self.answer(self.posts), primary=True)
        done.disabled = len(self.posts) < len(self.ships)
        return [
            self.watch(kit.styled(menu, "rx-ship"), lambda ship: setattr(self, "chosen", ship)),
            self.button("Suggest", self.suggest),
            done,
        ]

    def suggest(self) -> None:
        self.posts = self.session.game.suggestion()
        self.redraw()

    def click(self, board: str, place: Any) -> None:
        if board != "risk":
            return
        sent = self.ships if self.chosen == _ALL else [self.chosen]
        self.question.check(place)  # says why ships cannot go there
        self.posts = self.posts | dict.fromkeys(sent, place)
        if self.chosen != _ALL:
            self.chosen = self.ships[(self.ships.index(self.chosen) + 1) % len(self.ships)]
        self.redraw()

    def marks(self, board: str) -> Mapping[Any, Mark]:
        if board != "risk":
            return {}
        reach = self.question.reach
        lit = reach if len(reach) < len(self.view.board.territories) else ()
        return dict.fromkeys(lit, Mark()) | dict.fromkeys(self.posts.values(), Mark(chosen=True))

    def extra(self, board: str) -> Mapping[str, str] | None:
        return self.posts if board == "risk" else None


class GiveTiles(Control):
    board = "scrabbleship"

    def hint(self) -> str:
        return "Type them in the box, with ? for a blank."

    def widgets(self) -> Sequence[Any]:
        box = kit.styled(w.Text(self.question.default, layout={"width": "150px"}), "rx-word")
        give = self.button("Hand over", lambda: self.answer(box.value), primary=True)
        return [box, give, EnterKey(self, self.answer)]


def exact_figures(rules: RuleSet) -> dict[str, str]:
    battles = {
        "10 v 10 and a ship": {"defense_ships": 1},
        "10 and 3 ships v 10": {"attack_ships": 3},
    }
    return {name: percent(odds.battle(rules, 10, 10, **aid).win) for name, aid in battles.items()}


SCREEN = Screen(
    goal=GOAL,
    controls={"assign_ships": AssignShips, "give_tiles": GiveTiles},
    exact_figures=exact_figures,
    style=_STYLE,
)
