"""Every game that has been on the board. None is cut short: a change of course is a new entry."""

import secrets
import time
from dataclasses import dataclass, field

from explorer.app.archive import Archive, Card, current
from explorer.app.opener import Opener
from explorer.app.privacy import deal, holds_secrets
from explorer.core.bots import BotChoice
from explorer.core.errors import FileError, RulesError
from explorer.core.seating import HUMAN
from explorer.core.words import listed, shown
from explorer.record.game import Game
from explorer.record.ruleset import RuleSet

_MOST_WATCHED = 30  # games in memory in which nobody moved; older ones stay on disk alone
_MOST_NAMED = 3  # changed rules in a label

Progress = tuple[int, int, int]


def progress(game: Game) -> Progress:
    """How far a record has grown. It can be compared."""
    return game.steps, len(game.turn_ends), game.answers


def _repeats(game: Game) -> bool:
    built_in = all(isinstance(player, BotChoice) for player in game.seating.players)
    return built_in and not game.rules.design.own_rules


@dataclass(eq=False)
class Entry:
    """A game whose record only grows."""

    game: Game
    baseline: RuleSet
    cause: str = ""  # how it parted from the game before, for its label
    played: bool = False  # a person has answered, edited or written in it
    fresh: bool = False  # it is just as its cause left it, so more of the same may replace it
    watched: int = -1  # the last step that was shown with every secret
    # Where each gesture began and ended, so that one Undo takes back all of its answers.
    gestures: list[tuple[Progress, Progress]] = field(default_factory=list)
    continues: str = ""
    link: tuple[str, bool] = ("", False)  # its card's `other` and `is_original`
    redo: str = ""  # the id of the game that it was before a run of Undos
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    when: float = field(default_factory=time.time)
    kept: tuple[str, int] | None = None  # its version and cursor when it was last written
    written: bool = False  # an app's first game is not, until there is something to lose

    def __post_init__(self) -> None:
        self._given, self._notes = self.game.steps, len(self.game.notes)
        self._guarded: tuple[int, bool] = -1, False

    @property
    def guarded(self) -> bool:
        """Whether people play it, it is not over, and a player has something to hide."""
        game = self.game
        if game.seating.people and self._guarded[0] != game.steps:
            view = game.whole_view(game.steps)
            secret = self._guarded[1] or holds_secrets(game, view.seats, game.steps)
            self._guarded = game.steps, secret and not view.core.outcome
        return self._guarded[1]

    @property
    def is_work(self) -> bool:
        return self.played or len(self.game.notes) > self._notes

    @property
    def version(self) -> str:
        game = self.game
        grown = (self._last_to_keep(),) if _repeats(game) else progress(game)
        return "-".join(map(str, (self.id, *grown, len(game.notes))))

    def to_keep(self) -> Game:
        """The game without the steps that built-in bots will play again on the same seed."""
        if not _repeats(self.game):
            return self.game
        game = self.game.copy()
        game.goto(self._last_to_keep())
        return game.branch()

    def _last_to_keep(self) -> int:
        return min(max([self._given, *(step for step, _ in self.game.notes)]), self.game.steps)

    def card(self, origin: str) -> Card:
        state = self.is_work, self.game.position, self.watched, self.version, self.continues
        more = deal(self.game) if self.game.seating.people else "", self.guarded, *self.link
        label = _label(self.game, self.cause)
        return Card(self.id, label, self.when, origin, *state, *more, self.redo)


def _label(game: Game, cause: str) -> str:
    rules, seating, design = game.rules, game.seating, game.rules.design
    people = [n for n, each in zip(seating.names, seating.players, strict=True) if each == HUMAN]
    who = f"played as {listed(people)}" if people else f"{len(seating.names)} bots"
    stage = f"round {game.round}" if game.round else "set-up"
    changes = [f"{design.params[n].title} {shown(value)}" for n, value in rules.changes.items()]
    changes += [rule.name for rule in design.own_rules]
    more = len(changes) - _MOST_NAMED
    named = ", ".join(changes[:_MOST_NAMED]) + f" and {more} more" * (more > 0)
    parts = (
        design.title + (f" on {design.map_name}" if design.own_map else ""),
        f"{who}, {stage}, step {game.position:,}, seed {game.seed}",
        named or "rules as written",
        cause,
    )
    return " · ".join(filter(None, parts))[:400]


class GameHistory:
    """This app's entries, and the cards of all that earlier and other apps left on disk."""

    def __init__(self, opener: Opener, archive: Archive | None = None, origin: str = "") -> None:
        self.entries: list[Entry] = []
        self.opener, self.archive, self.origin = opener, archive, origin
        self._dropped: list[Entry] = []
        self._trouble = ""

    def add(self, entry: Entry) -> None:
        self.entries = [*(each for each in self.entries if each is not entry), entry]
        entry.when = time.time()
        if entry.kept:  # its card must say that it was the last on the board
            entry.kept = entry.kept[0], -1

    def drop(self, entry: Entry) -> None:
        """Only for an entry of which another holds all the play."""
        self.entries.remove(entry)
        self._dropped.append(entry)
        entry.kept = None

    def cards(self) -> list[Card]:
        stored = self.archive.cards() if self.archive else []
        own = [entry.card(self.origin) for entry in self.entries]
        return current([*{card.id: card for card in (*stored, *own)}.values()])

    def left_off(self) -> Card | None:
        """What was last on the board when this notebook was opened on this game before."""
        own = {entry.id for entry in self.entries}
        return next((c for c in self.cards() if c.origin == self.origin and c.id not in own), None)

    def last_played(self, dealt: str) -> Card | None:
        """The latest game in which people have had this deal."""
        return next((card for card in self.cards() if card.deal == dealt), None)

    def guards(self, dealt: str) -> bool:
        """Whether another game of this deal would give away what people are playing with."""
        card = self.last_played(dealt)
        return bool(card and card.guarded)

    def link(self, entry: Entry, other: Entry | None, is_original: bool) -> None:
        """Have an entry's card name its original, or the game that was changed from it."""
        entry.link = (self.id_of(other), is_original) if other else ("", False)
        if other and not other.written:
            other.kept = None

    def id_of(self, entry: Entry) -> str:
        """Until it has been on the board, an entry goes by the card that it was fetched from."""
        return entry.id if entry in self.entries else entry.continues.partition("-")[0]

    def fetch(self, id: str) -> Entry:
        for entry in self.entries:
            if entry.id == id:
                return entry
        # Another tab may have gone on with it since it was listed.
        found = [each for each in self.archive.cards() if each.id == id] if self.archive else []
        if not (self.archive and found):
            raise FileError("That game is no longer in the history. Choose another.")
        card, (saved, baseline) = found[0], self.archive.read(id)
        game = self.opener.game(saved, "That game of the history")
        rules = self.opener.rules(baseline, "The rule file of that game")
        entry = Entry(game, rules, played=card.played, watched=card.watched, continues=card.version)
        entry.link, entry.redo = (card.other, card.is_original), card.redo
        last = max(card.position, card.watched) if _repeats(game) else 0
        while game.steps < last and game.record_more():
            pass
        game.goto(max(min(card.position, game.steps), 0))
        return entry

    def keep(self) -> None:
        """Write what has changed. Raise only for a trouble that has not been told already."""
        trouble = ""
        for entry in self.entries:
            try:
                self._write(entry)
            except RulesError as error:
                trouble = f"The history is not being kept on disk, so use Save. {error}"
        while self._dropped and not trouble:
            if (entry := self._dropped.pop()) not in self.entries and self.archive:
                self.archive.delete(entry.id)
        watched = [entry for entry in self.entries if not entry.is_work]
        for entry in watched[:-_MOST_WATCHED]:
            self.entries.remove(entry)
        told, self._trouble = self._trouble, trouble
        if trouble and not told:
            raise FileError(trouble)

    def _write(self, entry: Entry) -> None:
        state = entry.version, entry.game.position
        if state != entry.kept:
            entry.when = time.time()
            if self.archive:
                grown = not entry.kept or entry.kept[0] != state[0]
                self.archive.write(entry.card(self.origin), entry.to_keep(), entry.baseline, grown)
            entry.kept, entry.written = state, True
