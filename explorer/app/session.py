"""What the app shows: the game, who is at the screen, and the games before it. No widgets."""

import secrets
import time
import warnings
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from explorer.app.archive import Archive, Card
from explorer.app.game_history import Entry, GameHistory, progress
from explorer.app.hub import Hub, Offer, Topic
from explorer.app.opener import Opener
from explorer.app.playing import endings, play_on, take_back
from explorer.app.privacy import Audience, deal, deal_of
from explorer.app.starting import names_for, same_design, unshuffled
from explorer.core.errors import FileError, IllegalMove, RulesWarning
from explorer.core.questions import Question
from explorer.core.seating import DEFAULT_BOT, HUMAN, Player
from explorer.core.state import ONLOOKER
from explorer.record.game import Game, restart_reason
from explorer.record.ruleset import RuleSet

_TOPICS: tuple[Topic, ...] = ("design", "players", "rules", "position")
_LOOK_AHEAD_SECONDS = 0.15


def fresh_seed() -> int:
    return secrets.randbelow(100_000)


class Session(Hub):
    """Every game reaches the board through `_show`, so the one that it replaces stays in `history`.

    `game` shows the secrets of whoever is at the screen, and no part of the app need check that.
    """

    def __init__(
        self,
        game: Game,
        games: Mapping[str, RuleSet] | None = None,
        baseline: RuleSet | None = None,
        archive: Archive | None = None,
        origin: str = "",
    ) -> None:
        super().__init__()
        self.games = games or {}  # the built-in rule sets
        self.entry = Entry(game, baseline or game.rules_after(-1))
        opener = Opener(self.games, (game.rules, self.baseline), game.seating.players)
        self.history = GameHistory(opener, archive, origin)
        self.history.add(self.entry)
        self.entry.kept = self.entry.version, game.position  # nothing to lose yet
        self.showing_original = False
        self.picker: Callable[[Any], None] | None = None  # takes the board's clicks for a drawer
        self.drafts: dict[int, dict[str, Any]] = defaultdict(dict)  # the controls', by seat
        self._other: Entry | None = None
        self._undone: list[Entry] = []
        self.audience = Audience(game, self.history.guards)
        self.listen("position", self._follow)
        with self._reporting():
            self.audience.screen(self.game)

    @property
    def game(self) -> Game:
        return self.entry.game

    @property
    def baseline(self) -> RuleSet:
        return self.entry.baseline

    @property
    def other(self) -> Game | None:
        """The original game, or the changed one while that is shown."""
        return self._other.game if self._other else None

    @property
    def rules(self) -> RuleSet:
        return self.game.rules

    @property
    def players(self) -> list[Player]:
        """The players as they would be given to a new game, before any shuffling of seats."""
        return unshuffled(self.game, self.game.seating.players)

    @property
    def bots(self) -> list[Player]:
        """The players of simulated games: a person's seat goes to the default bot."""
        return [DEFAULT_BOT if player == HUMAN else player for player in self.players]

    @property
    def question(self) -> Question | None:
        """What is asked of the person at the screen."""
        return self.game.question if self.cover is None else None

    @property
    def cover(self) -> int | None:
        return self.audience.awaited(self.game)

    def uncover(self) -> None:
        if (seat := self.cover) is not None:
            self.audience.seat = seat
            self.publish("position")

    def unveil(self) -> None:
        self.audience.veiled = False
        self.publish("position")

    def seed_for(self, rules: RuleSet, players: Sequence[Player] | None) -> int:
        """For a new game: the present seed, unless that would show what people have been dealt."""
        card = self.history.last_played(deal_of(rules, self.game.seed))
        return fresh_seed() if card and (card.guarded or not players) else self.game.seed

    def watch(self, game: Game, news: str, *more: Any) -> None:
        """`open` a simulated game, but not unasked if it has a person's deal."""

        def show() -> None:
            self.open(game, *more)
            if self.audience.veiled:
                self.unveil()
            self.publish("board")
            self.say(news)

        in_play = self.game.seating.people and not self.game.outcome
        if (in_play and deal(game) == deal(self.game)) or self.history.guards(deal(game)):
            message = "That game has the deal and dice of one that a person is playing."
            self.say(f"{message} Click another.", offer=Offer("", "Watch it anyway", show))
        else:
            show()

    def open(
        self,
        game: Game,
        baseline: RuleSet | None = None,
        twin: Game | None = None,
        is_original: bool = False,
    ) -> None:
        """Put another game on the board. The baseline stays, if the game is of the same design.

        A twin is the same game under the changed rules if this one `is_original`, and vice versa.
        """
        if baseline is None:
            first = game.rules_after(-1)
            baseline = self.baseline if same_design(first, self.baseline) else first
        self._other = Entry(twin, baseline, "simulated") if twin else None
        self.showing_original = bool(twin) and is_original
        self.audience.seat = ONLOOKER
        self._show(Entry(game, baseline))

    def reopen(self, card: Card) -> None:
        """Go back to a game of the history."""
        with self.announcing():
            entry = self.history.fetch(card.id)
            self._other, self.showing_original, self.audience.seat = None, False, ONLOOKER
            with suppress(FileError):  # it has no original, or that has left the history
                self._other = self.history.fetch(entry.link[0])
                self.showing_original = entry.link[1]
            undone = []
            with suppress(FileError):  # likewise the game that Undo cut short
                undone = [self.history.fetch(entry.redo)]
            self._show(entry, undone)
        self.publish("board")

    def new_game(
        self, rules: RuleSet, players: Sequence[Player] | None, seed: int, number: int = 0
    ) -> Game:
        """A game that stands at its start, or at a person's first question."""
        same = rules.name == self.rules.name
        names = names_for(self.game, len(players)) if players and same else None
        game = Game(rules, players, seed, names=names, number=number)
        return game.play() if game.seating.people else game

    def tweak(self, preset: str | None = None, /, **values: Any) -> None:
        """Move some rules. Earlier changes hold too, even while the original game is shown."""
        changed = self.other.rules if self.other and self.showing_original else self.rules
        with warnings.catch_warnings(record=True, action="always", category=RulesWarning) as caught:
            changed = changed.tweak(preset, **values)  # which may read a word list
        self.set_rules(changed)
        doubts = [str(each.message) for each in caught if each.category is RulesWarning]
        if doubts and not self.failed:
            self.say(" ".join([*doubts, self.message]).strip(), offer=self.offer)

    def set_rules(self, rules: RuleSet) -> None:
        """Keep the past and replay the future, or restart on the same seed if that cannot be."""
        left, old = self.entry, self.game
        if rules == old.rules:
            return
        declared = rules.design.params
        if reason := restart_reason(old.rules, rules):
            start = (fresh_seed(), 0) if left.guarded else (old.seed, old.seating.number)
            game = self.new_game(rules, self.players, *start)
            for name, param in declared.items():
                reason = reason.replace(name, param.title) if reason.startswith(name) else reason
            message = f"{reason}, so the game starts again on the same seed."
            if left.guarded:
                message = f"{reason}. On the same seed you could get a rival's secrets, so this "
                message += "game has another."
        else:
            game = old.branch(rules)
            message = f"The new rules apply from step {game.position:,} on." * bool(game.position)
            if game.position and rules == game.rules_after(game.position - 1):
                message = "The rules go on as they were."
        moved = [
            name for name, value in rules.params.items() if value != old.rules.params.get(name)
        ]
        cause = f"{declared[moved[0]].title if len(moved) == 1 else 'rules'} changed"
        if self._other is None or self.showing_original or left.is_work:
            self._other, self.showing_original = left, False
        self._fork(game, cause + f" at step {game.position:,}" * (not reason), len(moved) == 1)
        if not self.failed:
            self.say(f"{message} {endings(game, self._other.game)}".strip())

    def edit(self, **changes: Any) -> None:
        edited = self.game.edit(**changes)
        if self._other is None or self.showing_original:
            self._other, self.showing_original = self.entry, False
        self._fork(edited, "edited", played=True)

    def swap(self) -> None:
        """Go between the original game and the changed one."""
        if self._other:
            entry, self._other = self._other, self.entry
            self.showing_original = not self.showing_original
            self._show(entry)

    def seat(self, players: Mapping[int, Player], knowing: bool = False) -> None:
        """Hand seats over from the step on the board, unless a newcomer knows rivals' secrets."""
        game, before = self.game.copy(), self.game.seating.people
        for seat, player in players.items():
            game.hand_over(seat, player)
        people = game.seating.people
        joining, leaving = {*people} - {*before}, {*before} - {*people}
        self.audience.watched(self.game, self.entry.watched)
        if joining and not knowing and self.audience.knows_secrets(self.game, leaving):
            shown, seated = self.entry, unshuffled(game, game.seating.players)
            self.open(self.new_game(self.rules, seated, fresh_seed()), self.baseline)
            anyway = partial(self._take_over, shown, players)
            message = "That game's secrets have been on the screen, so this is a new one."
            self.say(message, offer=Offer("", "Take over that game anyway", anyway))
            return
        # A twin on the same seed with other people in it would show what they must not see.
        self._other, self.showing_original = None, False
        passed_on = bool({*people} & {*before})  # else whoever is here takes the new seat
        try:
            if people:
                play_on(game)
        finally:
            self._fork(game, "seats changed", passed_on=passed_on)

    def _take_over(self, entry: Entry, players: Mapping[int, Player]) -> None:
        self._show(entry)
        self.seat(players, knowing=True)

    def move(self, action: Callable[[Game], object]) -> None:
        """Step, answer or undo. The board follows even if the action fails half-way."""
        catch_up = self.mark()
        try:
            action(self.game)
        finally:
            catch_up()

    def mark(self, cause: str = "") -> Callable[[], None]:
        """Note how the game stands. Calling the result shows and keeps what has been done since.

        Without a `cause`, only Undo can have cut the record.
        """
        entry, game = self.entry, self.game
        before, lineage, start = game.copy(), game.lineage, progress(game)
        asked = False
        with self._reporting():  # a game that cannot go on can still be looked through
            asked, start = bool(game.question), progress(game)

        def catch_up() -> None:
            if game.lineage is not lineage:
                entry.game, undone = before, [*self._undone, entry]
                self._fork(game, cause or "after Undo", not cause, bool(cause), undone)
            elif (start, before.position) != (progress(game), game.position):
                entry.fresh = False
                if asked and start != progress(game):
                    entry.played, entry.redo, self._undone = True, "", []
                    entry.gestures.append((start, progress(game)))
                self.publish("position")
                self._settle()

        return catch_up

    def answer(self, answer: Any) -> None:
        """Answer the question, and let the bots play until a person is asked again."""

        def answer_and_play(game: Game) -> None:
            seen = game.position
            game.answer(answer)
            play_on(game, seen)

        self.move(answer_and_play)

    def undo(self) -> None:
        self.move(partial(take_back, gestures=self.entry.gestures))

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def redo(self) -> None:
        if not self._undone:
            raise IllegalMove("There is nothing to redo.")
        *undone, entry = self._undone
        if self.entry.fresh and not self.entry.is_work:
            self.history.drop(self.entry)
        self._show(entry, undone)

    def look_ahead(self) -> None:
        """Record as much of a game between bots as takes no noticeable time."""
        deadline = time.process_time() + _LOOK_AHEAD_SECONDS
        with self._reporting():
            while not self.game.seating.people and time.process_time() < deadline:
                if not self.game.record_more():
                    break

    def _fork(
        self,
        game: Game,
        cause: str,
        fresh: bool = True,
        played: bool = False,
        undone: Sequence[Entry] = (),
        passed_on: bool = False,
    ) -> None:
        """Show a game that parts from this one. A dragged slider or a run of Undos is one entry."""
        left = self.entry
        # An edit holds the edits before it. Nothing else holds what was done since it was made.
        if left.fresh and fresh and left.cause == cause and left.is_work == played:
            self.history.drop(left)
        gestures = [each for each in left.gestures if each[1] <= progress(game)]
        entry = Entry(game, left.baseline, cause, played, fresh, gestures=gestures)
        self._show(entry, undone, passed_on)

    def _show(self, entry: Entry, undone: Sequence[Entry] = (), passed_on: bool = False) -> None:
        left, old, old_bots, game = self.entry, self.game, self.players, entry.game
        new_design = entry.baseline != left.baseline or game.rules.design is not old.rules.design
        self.audience.watched(old, left.watched)
        self.entry, self._undone = entry, list(undone)
        entry.redo = self.history.id_of(undone[0]) if undone else ""
        self.history.link(entry, self._other, self.showing_original)
        self.audience.change_game(old, game, passed_on)
        self.history.add(entry)
        self.drafts.clear()
        with self._reporting():
            self.audience.screen(game)
        seated = self.players != old_bots or game.seating != old.seating
        changed = new_design, new_design or seated, new_design or game.rules != old.rules
        self.publish(*(topic for topic, due in zip(_TOPICS, changed, strict=False) if due))
        self.look_ahead()
        self.publish("position")
        self._settle()

    def _follow(self) -> None:
        """The first to hear of a new position."""
        self.next_moment()
        if not self.game.seating.people:
            self.entry.watched = max(self.entry.watched, self.game.position)
        self.audience.screen(self.game)

    def _settle(self) -> None:
        if not self._depth:
            with self._reporting():
                self.history.keep()
