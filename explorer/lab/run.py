"""A finished simulation: its tables, its metrics, and any of its games to watch."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from explorer.bots.lessons import known_lesson
from explorer.core.bots import LOOKED
from explorer.core.errors import RulesError, unknown
from explorer.core.files import PathLike
from explorer.core.params import whole
from explorer.core.seating import labels
from explorer.core.words import counted, humanised
from explorer.draw.spec import Spec, as_figure
from explorer.lab import tables
from explorer.lab.charts.runs import run_spec, with_method
from explorer.lab.codebook import codebook
from explorer.lab.evening_files import read_evenings
from explorer.lab.evenings import Evenings
from explorer.lab.reports import Report, interval, title_of
from explorer.lab.running.measuring import is_counted
from explorer.lab.running.recording import DECISIONS, POSITIONS, event_fields, table_names
from explorer.lab.running.stores import Store
from explorer.lab.statistics.estimates import estimate
from explorer.lab.statistics.options import options_taken
from explorer.lab.statistics.scores import TALLIES, Scores
from explorer.record.game import Game
from explorer.record.ruleset import RuleSet

if TYPE_CHECKING:
    import pandas as pd


class Run(Report):
    """Simulated games. Each table is built when it is first read."""

    def __init__(self, store: Store) -> None:
        self._store, self._job = store, store.job

    @property
    def rules(self) -> RuleSet:
        return self._job.rules

    @property
    def seed(self) -> int:
        return self._job.seed

    def __len__(self) -> int:
        return self._store.done

    @cached_property
    def games(self) -> pd.DataFrame:
        """A row for each game."""
        return self._table("games")

    @cached_property
    def players(self) -> pd.DataFrame:
        """A row for each game and seat: who won, what they started with, and their tallies."""
        return self._table("players")

    @cached_property
    def rounds(self) -> pd.DataFrame:
        """A row for each game, round and seat: how things stood at the round's end."""
        return self._table("rounds")

    @cached_property
    def battles(self) -> pd.DataFrame:
        """A row for each battle."""
        return self._table("battles")

    @cached_property
    def decisions(self) -> pd.DataFrame:
        """A row for each question that a seat answered, in order, with the answer's parts."""
        return self._recorded(DECISIONS)

    @cached_property
    def positions(self) -> pd.DataFrame:
        """A row for each game, round and territory: the board at the round's end."""
        return self._recorded(POSITIONS)

    def events(self, kind: str) -> pd.DataFrame:
        """A row for each event of a recorded kind, in order, with its fields."""
        if kind in (DECISIONS, POSITIONS):
            raise RulesError(f"The {kind} are a table of their own: run.{kind}.")
        known = event_fields(self.rules.design)
        if not isinstance(kind, str) or kind not in known:
            raise unknown("event", kind, known)
        return self._recorded(kind)

    def _recorded(self, kind: str) -> pd.DataFrame:
        if kind not in self._job.record:
            wanted = [*self._job.record, kind]
            raise RulesError(
                f"This run did not record {kind!r}. Simulate again with record={wanted}: the same "
                "seed gives the same games."
            )
        return self._table(*table_names([kind]))

    def _table(self, name: str) -> pd.DataFrame:
        store = self._store if name in ("games", "players") else self._store.in_full()
        return tables.whole_table(self.rules.design, name, store.records)

    def codebook(self) -> pd.DataFrame:
        """A row for each column of every table: its type, when it is known, and its meaning."""
        names = tables.names_of(self._job.record, self.rules.design.own_game)
        layouts = tables.layouts(self.rules.design, names, self._store.in_full().records)
        return codebook(self._job, layouts)

    def summary(self) -> pd.DataFrame:
        """A row for each metric: its value, its 95% interval, the games behind it, its meaning."""
        import pandas as pd

        scores = self._scores
        rows = {name: (*scores.estimate(m), m.meaning) for name, m in scores.metrics.items()}
        columns = ["value", "low", "high", "games", "meaning"]
        table = pd.DataFrame.from_dict(rows, orient="index", columns=columns).rename_axis("metric")
        table.attrs.update(bots=self._job.bots, games=len(self), unfinished=scores.unfinished)
        return table

    def fired(self) -> pd.DataFrame:
        """How often each kind of event, rule of your own and option occurred, rarest first.

        An option's row is named after its question, and `taken` is its share of the offers.
        """
        import pandas as pd

        design = self.rules.design
        sources = [(kind, "events", kind, event.help) for kind, event in design.events.items()]
        for rule in design.rules:
            meaning = " ".join(rule.text.split()) or f"Your rule: {humanised(rule.name)}."
            if is_counted(rule):
                sources.append((rule.name, "calls", rule.name, meaning))
            elif rule.own and rule.how == "on":
                sources.append((rule.name, "events", rule.target, meaning))
        shares = {}
        for about, fared in self._scores.choices.items():
            for option, (offered, taken) in sorted(fared.items()):
                name = f"{about} → {option}"
                shares[name] = taken / offered
                sources.append((name, "taken", name, f"Taken {taken:,} of {offered:,} times."))
        counts = np.zeros((len(sources), len(self)))
        for game, record in enumerate(self._store.records()):
            chosen = record.head.get("choices", {})
            times = {f"{a} → {o}": each[1] for a in chosen for o, each in chosen[a].items()}
            head = record.head | {"taken": times}
            counts[:, game] = [head[part].get(key, 0) for _, part, key, _ in sources]
        rows = [
            (name, *estimate(times, False)[:3], *estimate(np.sign(times), True)[:3], meaning)
            for (name, _, _, meaning), times in zip(sources, counts, strict=True)
        ]
        columns = ["rule", "per_game", "low", "high", "share", "share_low", "share_high", "meaning"]
        table = pd.DataFrame(rows, columns=columns).set_index("rule")
        if shares:
            table.insert(6, "taken", pd.Series(shares))
        return table.sort_values("per_game", kind="stable")

    def game(self, number: int) -> Game:
        """That very game, recorded to its end, with the cursor at its start."""
        number = whole("The game's number", number, 0, len(self) - 1)
        game = self._job.game(number).play()
        head = next(islice(self._store.records(), number, None)).head
        noted = head["winners"], head["game"]["outcome"], head["game"]["turns"]
        if noted != (list(game.winners), game.outcome, game.view().core.turns):
            raise RulesError(
                f"Game {number} no longer plays out as it did in this run, so a rule or bot has "
                "changed, or uses chance of its own. Simulate again."
            )
        game.goto(0)
        return game

    def against(self, source: Any, *, encoding: str | None = None) -> Evenings:
        """Set real games, from a table with `winner` and `rounds`, against these simulated ones.

        `source` is a file or a DataFrame. Its `players`, `date` and `notes` are optional.
        """
        return Evenings(self._job, self._scores, read_evenings(source, encoding))

    def figure(self, metric: str | None = None, **options: Any) -> Any:
        """Who won and how long it took; or, given a metric, each game's value of it."""
        return as_figure(self._spec(metric=metric, **options))

    def _spec(self, metric: str | None = None) -> Spec:
        spec = run_spec(self._scores, metric)
        return with_method(spec, self.rules.title, [self._scores], self._job.bots)

    def save(self, folder: PathLike, *, csv: bool = True, replace: bool = False) -> Path:
        """Write the tables as Parquet and CSV, with a codebook and all that reproduces them.

        A folder that holds another run is refused, unless `replace` is true.
        """
        from explorer.lab.running.folders import save

        return save({"": self._store}, folder, replace=replace, csv=csv)

    @property
    def _baseline(self) -> RuleSet:
        return self.rules

    @property
    def _runs(self) -> Sequence[Run]:
        return (self,)

    @cached_property
    def _scores(self) -> Scores:
        return Scores(self.rules.design, self._job.meanings, self._store.records())

    def _sentences(self) -> list[str]:
        unfinished = self._scores.unfinished
        asked = f" of the {self._store.stop:,} asked for" if len(self) < self._store.stop else ""
        sentences = [
            f"{title_of(self.rules)}: {counted(len(self), 'game')}{asked}",
            f"Played by {self._job.bots}, seed {self.seed}; {unfinished:,} unfinished.",
        ]
        if unfinished:
            sentences[-1] += " They count at the round limit, so the true length is greater."
        lesson = known_lesson(self.rules, len(self._job.players))
        habits = lesson.sentences() if lesson and self._job.ways - {LOOKED} else []
        return [*sentences, *habits, *self._options_taken()]

    def _options_taken(self) -> list[str]:
        """What random players take says nothing about the game."""
        aimless = {*labels(self._job.players)} == {"random"}
        return [] if aimless else options_taken(self._scores.choices)

    def _rows(self) -> list[Sequence[str]]:
        rows: list[Sequence[str]] = [("Metric", "Name", "Value", "95% interval")]
        for metric in self._scores.metrics.values():
            if metric.headline or metric.group == TALLIES:
                found = self._scores.estimate(metric)
                value = metric.shown(found.value)
                rows.append((metric.label, metric.name, value, interval(metric, found)))
        return rows
