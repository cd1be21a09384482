"""What the app shows: the game, the baseline rules and the last message. No widgets."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Literal, TypeVar

from explorer.core.errors import IllegalMove, RulesError
from explorer.core.seating import DEFAULT_BOT, HUMAN, Player, seating_order
from explorer.core.words import listed
from explorer.record.game import Game, restart_reason
from explorer.record.ruleset import RuleSet

T = TypeVar("T")
Topic = Literal["design", "players", "rules", "position", "board", "drawn", "message"]
_TOPICS: tuple[Topic, ...] = ("design", "players", "rules", "position")
_LOOK_AHEAD_SECONDS = 0.15


class Session:
    """Parts of the app listen to topics, from the broadest down.

    "design": another rule set or baseline. "players": others are seated. "rules": a value moved.
    "position": another step or game is on the board. "board": bring the Board tab forward.
    "drawn": a page has drawn a board for the first time.
    """

    def __init__(self, game: Game, games: Mapping[str, RuleSet] | None = None) -> None:
        self.game = game
        self.games = games or {}  # the built-in rule sets
        self.baseline: RuleSet = game.rules_after(-1)
        self.other: Game | None = None  # the original game, or the changed one while that is shown
        self.showing_original = False
        self.message, self.failed = "", False
        self.lock = threading.RLock()  # clicks arrive on another thread than cells and tasks
        self.acted_at = 0.0  # when the page last called for an action
        self.picker: Callable[[Any], None] | None = None  # takes the board's clicks for a drawer
        self._listeners: list[tuple[Topic, Callable[[], None]]] = []
        self._depth = 0

    @property
    def rules(self) -> RuleSet:
        return self.game.rules

    @property
    def players(self) -> list[Player]:
        """The players as they would be given to a new game, before any shuffling of seats."""
        return self._unshuffled(self.game.seating.players)

    def _unshuffled(self, by_seat: Sequence[T]) -> list[T]:
        seating = self.game.seating
        order = seating_order(self.rules, len(by_seat), seating.seed, seating.number)
        return [by_seat[order.index(index)] for index in range(len(order))]

    @property
    def bots(self) -> list[Player]:
        """The players of simulated games: a person's seat goes to the default bot."""
        return [DEFAULT_BOT if player == HUMAN else player for player in self.players]

    def listen(self, topic: Topic, listener: Callable[[], None]) -> None:
        self._listeners.append((topic, listener))

    def forget(self, part: object) -> None:
        """Stop calling a part's methods, before it is closed."""
        self._listeners = [
            each for each in self._listeners if getattr(each[1], "__self__", None) is not part
        ]

    def publish(self, *topics: Topic) -> None:
        """Tell the listeners. One that fails does not keep the others stale."""
        for topic in topics:
            for wanted, listener in list(self._listeners):
                if wanted == topic:
                    with self._reporting():
                        listener()

    def say(self, message: str, failed: bool = False) -> None:
        if (message, failed) != (self.message, self.failed):
            self.message, self.failed = message, failed
            self.publish("message")

    def action(self, function: Callable[..., object], clears: bool = True) -> Callable[..., None]:
        """Wrap a widget's callback, so that whatever goes wrong shows as a sentence in the app."""

        def guarded(*args: Any) -> None:
            with self.lock, self._reporting():
                if clears and not self._depth:
                    self.say("")
                self._depth += 1
                try:
                    function(*args)
                finally:
                    self._depth -= 1
                    self.acted_at = time.monotonic()

        return guarded

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (RulesError, IllegalMove) as error:
            self.say(str(error), failed=True)
        except Exception as error:
            logging.getLogger("explorer").exception("Unexpected error in the app")
            self.say(f"Unexpected error: {type(error).__name__}: {error}", failed=True)

    def open(self, game: Game, baseline: RuleSet | None = None) -> None:
        """Put another game on the board. The baseline stays, if the game is of the same design."""
        if baseline is None:
            first = game.rules_after(-1)
            baseline = self.baseline if first.design is self.baseline.design else first
        self.other, self.showing_original = None, False
        self._show(game, baseline)

    def new_game(
        self, rules: RuleSet, players: Sequence[Player] | None, seed: int, number: int = 0
    ) -> Game:
        """A game that stands at its start, or at a person's first question."""
        seating = self.game.seating
        names = None
        if players and len(players) == len(seating.names) and rules.name == self.rules.name:
            given = self._unshuffled(seating.names)
            names = None if seating.names == rules.design.seat_names[: len(given)] else given
        game = Game(rules, players, seed, names=names, number=number)
        return game.play() if game.seating.people else game

    def set_rules(self, rules: RuleSet) -> None:
        """Keep the past and replay the future, or restart on the same seed if that cannot be."""
        old = self.game
        if rules == old.rules:
            return
        if reason := restart_reason(old.rules, rules):
            game = self.new_game(rules, self.players, old.seed, old.seating.number)
            for name, param in rules.design.params.items():
                reason = reason.replace(name, param.title) if reason.startswith(name) else reason
            message = f"{reason}, so the game starts again on the same seed."
        else:
            game = old.branch(rules)
            message = f"The new rules apply from step {game.position} on." * bool(game.position)
        if self.other is None or self.showing_original:
            self.other, self.showing_original = old, False
        self._show(game, self.baseline)
        if not self.failed:
            self.say(f"{message} {_endings(game, self.other)}".strip())

    def swap(self) -> None:
        """Go between the original game and the changed one."""
        if self.other:
            game, self.other = self.other, self.game
            self.showing_original = not self.showing_original
            self._show(game, self.baseline)

    def seat(self, players: dict[int, Player]) -> None:
        """Hand seats over, from the position on the board."""
        for seat, player in players.items():
            self.game.hand_over(seat, player)
        try:
            if self.game.seating.people:
                self.game.play()
            self.look_ahead()
        finally:
            self.publish("players", "position")

    def move(self, action: Callable[[Game], object]) -> None:
        """Step, answer or undo. The board follows even if the action fails half-way."""

        def mark() -> object:
            game = self.game
            return game.lineage, game.position, game.steps, game.answers

        before = mark()
        try:
            action(self.game)
        finally:
            if before != mark():
                self.publish("position")

    def answer(self, answer: Any) -> None:
        """Answer the question, and let the bots play until a person is asked again."""

        def answer_and_play(game: Game) -> None:
            game.answer(answer)
            game.play()

        self.move(answer_and_play)

    def look_ahead(self) -> None:
        """Record as much of a game between bots as takes no noticeable time."""
        deadline = time.process_time() + _LOOK_AHEAD_SECONDS
        with self._reporting():
            while not self.game.seating.people and time.process_time() < deadline:
                if not self.game.record_more():
                    break

    def _show(self, game: Game, baseline: RuleSet) -> None:
        old, old_bots = self.game, self.players
        new_design = baseline is not self.baseline or game.rules.design is not old.rules.design
        self.game, self.baseline = game, baseline
        seated = self.players != old_bots or game.seating != old.seating
        changed = new_design, new_design or seated, new_design or game.rules != old.rules
        self.publish(*(topic for topic, due in zip(_TOPICS, changed, strict=False) if due))
        self.look_ahead()
        self.publish("position")


def _endings(changed: Game, original: Game) -> str:
    """How the two games end, if both are recorded that far."""
    endings = []
    for game in (changed, original):
        view = game.whole_view(game.steps)
        if not view.core.outcome:
            return ""
        winners = listed(map(view.name, view.core.winners))
        endings.append(
            f"{f'a win for {winners}' if winners else 'no winner'} in round {view.round}"
        )
    return f"This game now ends with {endings[0]}; the original, with {endings[1]}."
