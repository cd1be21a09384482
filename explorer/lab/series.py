"""Several runs that are played, told and saved together: a comparison, or a sweep."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from explorer.core.files import PathLike, as_path
from explorer.core.own import check_apart
from explorer.core.words import listed
from explorer.lab.reports import Charted
from explorer.lab.run import Run
from explorer.lab.running.executors import executor_for
from explorer.lab.running.job import Job
from explorer.lab.simulation import open_store, play_runs
from explorer.lab.statistics.scores import Metric, Scores, all_metrics
from explorer.record.ruleset import RuleSet

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Means:
    """How games are played. None of it changes a result."""

    workers: int | None = None
    client: Any = None
    cache: bool = True
    progress: bool = True

    def play(self, jobs: Mapping[str, Job], games: int, out: PathLike | None = None) -> list[Run]:
        """With `out`, each job's games go to the subfolder of its name."""
        check_apart(rule for job in jobs.values() for rule in job.rules.design.own_rules)
        executor = executor_for(self.workers, self.client)
        stores = [
            open_store(job, games, None if out is None else as_path(out) / name, self.cache)
            for name, job in jobs.items()
        ]
        return play_runs(stores, executor, self.progress)


class Series(Charted):
    _FILE: ClassVar[str]  # of the summary
    _FOLDERS: ClassVar[str] = ""  # a pattern for those of the runs, if their number can vary

    def __init__(self, runs: Sequence[Run], baseline: RuleSet) -> None:
        self._runs, self._baseline = runs, baseline

    def save(self, folder: PathLike, *, replace: bool = False) -> Path:
        """Write the summary as CSV, and each run in a subfolder.

        A folder that holds other runs is refused, unless `replace` is true.
        """
        from explorer.lab.running.folders import save

        stores = {name: run._store for name, run in zip(self._folders(), self._runs, strict=True)}
        summary = self._FILE, self._summary()
        return save(stores, folder, replace=replace, summary=summary, kin=self._FOLDERS)

    def _write_summary(self, out: PathLike) -> None:
        """Beside runs that were played into that folder."""
        from explorer.lab.running.exports import write_csv

        write_csv(self._summary(), as_path(out) / self._FILE)

    def _folders(self) -> Iterable[str]:
        raise NotImplementedError

    def _summary(self) -> pd.DataFrame:
        raise NotImplementedError

    @property
    def _scored(self) -> list[Scores]:
        return [run._scores for run in self._runs]

    @cached_property
    def _metrics(self) -> dict[str, Metric]:
        return all_metrics(self._scored)

    def _method(self) -> str:
        """What a comparison of the runs rests on."""

        def each(values: Iterable[object]) -> str:
            words = [*map(str, values)]
            return words[0] if len(set(words)) == 1 else " against ".join(words)

        sizes = [f"{scores.games:,}" for scores in self._scored]
        games = f"{sizes[0]} games each" if len(set(sizes)) == 1 else f"{listed(sizes)} games"
        bots, seeds = each(r._job.bots for r in self._runs), each(r.seed for r in self._runs)
        unfinished = listed(f"{scores.unfinished:,}" for scores in self._scored)
        return f"{games}, played by {bots}, seed {seeds}. Unfinished: {unfinished}."

    def _censoring(self) -> str:
        """What unfinished games do to that comparison, if there are any."""
        if not any(scores.unfinished for scores in self._scored):
            return ""
        limits = [*dict.fromkeys(str(run.rules.params["max_rounds"]) for run in self._runs)]
        if len(limits) > 1:
            return (
                f"The round limits differ ({listed(limits)}) and some games reached them, so the "
                "lengths are not comparable."
            )
        return (
            f"Unfinished games count as {limits[0]} rounds and as nobody's win, "
            "so the true lengths are greater."
        )
