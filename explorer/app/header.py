"""The header: which game, who plays, the seed, and the drawers for seats and files."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import ipywidgets as w

from explorer.app import files, kit
from explorer.app.full_screen import FullScreen
from explorer.app.history_drawer import history_drawer
from explorer.app.session import Session, fresh_seed
from explorer.core.seating import DEFAULT_BOT, HUMAN, Player

Drawer = Callable[[Session, Callable[[], None]], Sequence[Any]]  # gets the means to close itself
_WATCH, _SEVERAL, _ALL = -1, -2, -3


def seats_drawer(session: Session, close: Callable[[], None]) -> Sequence[Any]:
    """Hand any seat to a person or a bot, from the step on the board."""

    def hand_over(seat: int, player: Player) -> None:
        session.seat({seat: player})

    seating, menus = session.game.seating, []
    for seat, (name, label) in enumerate(zip(seating.names, seating.labels, strict=True)):
        options: dict[str, Player] = {"Person": HUMAN}
        options |= {bot: bot for bot in session.rules.design.bots}
        current = "Person" if label == HUMAN else label
        options.setdefault(current, seating.players[seat])
        menu = kit.dropdown(options.items(), options[current])
        kit.watch(session, menu, partial(hand_over, seat))
        menus.append(kit.row(kit.html(kit.badge(seat, name)), menu))
    return menus


_DRAWERS: dict[str, Drawer] = {"History": history_drawer, "Seats": seats_drawer, **files.DRAWERS}


class Header:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._games = dict(session.games)  # and any of a user's own that has been on the board
        self._game = kit.watch(session, kit.dropdown(()), self._choose_game)
        self._count = kit.watch(session, kit.dropdown(()), self._choose_count)
        self._role = kit.watch(session, kit.dropdown(()), self._choose_role)
        self._seed = kit.watch(session, w.IntText(description="Seed"), self._restart)
        self._keys = {
            label: kit.button(session, label, partial(self._toggle, each))
            for label, each in _DRAWERS.items()
        }
        self._open: Drawer | None = None
        self.drawer = kit.row(css="rx-drawer")
        self.widget = kit.row(
            kit.styled(self._game, "rx-game"),
            kit.styled(self._count, "rx-count"),
            kit.styled(self._role, "rx-role"),
            kit.styled(self._seed, "rx-seed"),
            kit.button(session, "New game", lambda: self._restart(fresh_seed())),
            *self._keys.values(),
            FullScreen(),
            css="rx-header",
        )
        self._toggle(None)
        session.listen("players", self.update)

    def update(self) -> None:
        rules, seating = self._session.rules, self._session.game.seating
        people, count = seating.people, len(seating.players)
        roles = [
            ("Watch the bots", _WATCH),
            *((f"Play {n}", s) for s, n in enumerate(seating.names)),
        ]
        roles.append(("Play every seat", _ALL))
        if 1 < len(people) < count:
            roles.append((f"{len(people)} people play", _SEVERAL))
        role = {0: _WATCH, 1: people[0] if people else 0, count: _ALL}.get(len(people), _SEVERAL)
        counts = [(f"{each} player{'s' * (each > 1)}", each) for each in rules.design.seat_counts]
        self._games.setdefault(rules.name, self._session.baseline)
        titles = [(each.design.title, name) for name, each in self._games.items()]
        for widget, options, value in (
            (self._game, titles, rules.name),
            (self._count, counts, count),
            (self._role, roles, role),
        ):
            with kit.quietly(widget), widget.hold_sync():
                if tuple(options) != tuple(widget.options):
                    widget.options = options
                widget.value = value
        with kit.quietly(self._seed):
            self._seed.value = seating.seed
        kit.show(self._keys["Edit"], bool(rules.design.workbenches))
        kit.show(self._keys["Map"], bool(rules.design.map_rows or rules.design.own_map))
        if self._open is seats_drawer:
            kit.refill(self.drawer, seats_drawer(self._session, self._close))

    def _start(self, rules: Any, players: Sequence[Player] | None, seed: int | None = None) -> None:
        try:
            seed = self._session.seed_for(rules, players) if seed is None else seed
            self._session.open(self._session.new_game(rules, players, seed))
        finally:
            self.update()

    def _choose_game(self, name: str) -> None:
        self._close()
        self._start(self._games[name], None)

    def _choose_count(self, count: int) -> None:
        players = [*self._session.players, *[DEFAULT_BOT] * count][:count]
        self._start(self._session.rules, players)

    def _restart(self, seed: int) -> None:
        self._start(self._session.rules, self._session.players, seed)

    def _choose_role(self, role: int) -> None:
        players = self._session.game.seating.players
        wanted = {seat: role in (seat, _ALL) for seat in range(len(players))}
        changes = {
            seat: person for seat, person in wanted.items() if person != (players[seat] == HUMAN)
        }
        try:
            if role != _SEVERAL:
                self._session.seat(
                    {s: HUMAN if person else DEFAULT_BOT for s, person in changes.items()}
                )
        finally:
            self.update()

    def _close(self) -> None:
        self._toggle(None)

    def _toggle(self, drawer: Drawer | None) -> None:
        self._open = None if drawer is self._open else drawer
        contents = list(self._open(self._session, self._close)) if self._open else []
        kit.refill(self.drawer, contents)
        kit.show(self.drawer, bool(contents))
        for label, key in self._keys.items():
            key.button_style = "primary" if _DRAWERS[label] is self._open else ""
