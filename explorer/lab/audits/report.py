"""A check-up's report: what is broken, worst first, and what could not be ruled out."""

from __future__ import annotations

from collections.abc import Collection
from copy import copy
from functools import cached_property
from html import escape
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING

from explorer.core.errors import FileError, RulesError
from explorer.core.files import PathLike, as_path, make_folder, write_atomically
from explorer.core.params import whole
from explorer.core.words import counted, listed
from explorer.draw.tables import without_maths
from explorer.lab.audits.bench import CLEAR, FOUND, KINDS, OPEN, Bench, Result
from explorer.lab.reports import title_of
from explorer.record.game import Game

if TYPE_CHECKING:
    import pandas as pd

_EVIDENCE = ("measure", "value", "low", "high", "games", "unfinished")
_COLUMNS = ("kind", "text", "subject", *_EVIDENCE, "bots", "seed", "game")
_MOST_OF_A_KIND = 3  # on the page; the table has all


class Audit:
    """It never changes. While the work goes on, `doing` says what that is."""

    def __init__(
        self, bench: Bench, kinds: Collection[str], doing: str = "", share: float = 1.0
    ) -> None:
        self.rules, self.doing, self.share = bench.rules, doing, share
        self._job, self._played, self._stopped = bench.survey.job, bench.played, False
        self._survey = bench.survey.done, sum(each.unfinished for each in bench.survey.results)
        self._results = [
            each for kind in KINDS if kind in kinds for each in bench.results.get(kind, ())
        ]
        self._cut_short = [step.lower() for step in bench.cut_short]
        self._unchecked = [kind for kind in kinds if kind not in bench.results]
        self._found = sorted(self._with(FOUND), key=lambda each: -each.severity)

    @property
    def complete(self) -> bool:
        return not (self.doing or self._stopped)

    def stopped(self) -> Audit:
        """The same report, with no more to come."""
        twin = copy(self)
        twin._stopped, twin.doing = not self.complete, ""
        return twin

    @cached_property
    def findings(self) -> pd.DataFrame:
        """A row for each fault, worst first. `value`, `low` and `high` are of its `measure`."""
        return _table(self._found)

    @cached_property
    def unsettled(self) -> pd.DataFrame:
        """The same columns for what was neither found nor ruled out."""
        return _table(self._open())

    @cached_property
    def ruled_out(self) -> pd.DataFrame:
        """The same columns for what was looked for, and is not there."""
        return _table(self._with(CLEAR))

    def game(self, finding: int) -> Game:
        """A game that shows the fault in that row of `findings`, with the cursor at its start."""
        if not self._found:
            raise RulesError("Nothing was found, so there is no game to watch.")
        found = self._found[whole("The finding's row", finding, 0, len(self._found) - 1)]
        assert found.trial
        game = found.trial.job.game(found.game).play()
        game.goto(0)
        return game

    def save(self, folder: PathLike) -> Path:
        """Write `report.txt`, `findings.csv` and each finding's game into a new or empty folder."""
        from explorer.lab.running.exports import write_csv

        make_folder(place := unused_folder(folder))
        write_atomically(place / "report.txt", f"{self}\n")
        write_csv(self.findings, place / "findings.csv")
        for row, found in enumerate(self._found):
            self.game(row).save(place / f"{row}-{found.kind}.json.gz")
        return place

    def _with(self, status: str) -> list[Result]:
        return [each for each in self._results if each.status == status]

    def _open(self) -> list[Result]:
        left = "The check-up was stopped before this."
        unchecked = [Result(kind, OPEN, left) for kind in self._unchecked if self._stopped]
        return self._with(OPEN) + unchecked

    def _heading(self) -> tuple[str, str]:
        """The title, and what the report rests on."""
        count = counted(len(self._found), "finding") if self._found else "nothing found"
        state = " so far" if self.doing else ", stopped early" if self._stopped else ""
        games, unfinished = self._survey
        fewer = f" Slow games left fewer for {listed(self._cut_short)}. More effort gives more."
        return f"Check-up of {title_of(self.rules)}: {count}{state}", (
            f"{counted(self._played, 'game')}, seed {self._job.seed}. {games:,} were among "
            f"{self._job.seated}, with {unfinished:,} unfinished. The intervals allow for all the "
            "tests together, so that under 1 report in 20 has a false alarm. People may find what "
            f"bots do not.{fewer * bool(self._cut_short)}"
        )

    def _faults(self) -> list[tuple[int, str, str]]:
        """Each finding on the page: its row, its headline and its evidence."""
        lines = []
        for row, each in enumerate(self._found):
            kin = [other for other in self._found if other.kind == each.kind]
            place, more = kin.index(each) + 1, len(kin) - _MOST_OF_A_KIND
            if place <= _MOST_OF_A_KIND:
                others = f" The table has {more} more of this kind."
                last = place == _MOST_OF_A_KIND and more > 0
                lines.append((row, KINDS[each.kind], each.text + others * last))
        return lines

    def _remainder(self) -> dict[str, list[tuple[str, str]]]:
        """The rest of the page by heading, each line as a headline and its evidence."""
        parts = {
            "Not yet settled" if self.doing else "Could not be ruled out": self._open(),
            "Ruled out": self._with(CLEAR),
        }
        return {
            heading: [(KINDS[each.kind], each.text) for each in results]
            for heading, results in parts.items()
            if results
        }

    def __repr__(self) -> str:
        def item(mark: str, headline: str, text: str) -> str:
            return fill(f"{mark} {headline}. {text}", 100, subsequent_indent=" " * (len(mark) + 1))

        title, method = self._heading()
        lines = [title, fill(method, 100), *[""] * bool(self._found)]
        lines += [item(f"[{row}]", *words) for row, *words in self._faults()]
        for heading, rest in self._remainder().items():
            lines += ["", f"{heading}:", *(item("-", *words) for words in rest)]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        def item(headline: str, text: str, row: int | None = None) -> str:
            watch = "" if row is None else f" <code>.game({row})</code>"
            return f"<li><b>{escape(headline)}.</b> {escape(text)}{watch}</li>"

        title, method = map(escape, self._heading())
        found = "".join(item(headline, text, row) for row, headline, text in self._faults())
        page = f"<p><b>{title}</b></p><p>{method}</p><ol>{found}</ol>"
        for heading, rest in self._remainder().items():
            page += f"<p><b>{heading}</b></p><ul>{''.join(item(*words) for words in rest)}</ul>"
        return without_maths(page)


def unused_folder(folder: PathLike) -> Path:
    place = as_path(folder)
    if place.exists() and (not place.is_dir() or any(place.iterdir())):
        raise FileError(f"{place} is in use already. Choose a new or empty folder.")
    return place


def _table(results: list[Result]) -> pd.DataFrame:
    import pandas as pd

    rows = []
    for each in results:
        source: tuple[object, ...] = (None,) * 4
        if trial := each.trial:
            unfinished = sum(ending.unfinished for ending in trial.endings)
            source = unfinished, trial.job.seated, trial.job.seed, each.game
        rows.append((each.kind, each.text, each.subject, each.measure, *each.evidence, *source))
    whole_numbers = dict.fromkeys(("games", "unfinished", "seed", "game"), "Int64")
    return pd.DataFrame(rows, columns=_COLUMNS).astype({"kind": str, "text": str, **whole_numbers})
