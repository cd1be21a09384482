"""Where a run's games are kept as they come in: in memory, with the cache, or in a folder."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Self

from explorer.core.errors import FileError
from explorer.lab.running import cache
from explorer.lab.running.executors import executor_for
from explorer.lab.running.job import Job
from explorer.lab.running.parts import GAMES_IN_A_PART, read_records, write_part
from explorer.lab.running.records import Record
from explorer.lab.running.schedule import Batch, finish

SECONDS_BETWEEN_WRITES = 2.0
MOST_TO_REPEAT = 3200  # games; a longer run takes all its notes at once


class Store(Batch):
    """The games of one job, of which `stop` are wanted and `done` are here."""

    def __init__(self, job: Job, games: int) -> None:
        super().__init__(job, games)
        self.job = job
        self.workers, self.progress = 1, False  # for playing its games again
        self._unwritten: list[Record] = []
        self._written_at = time.monotonic()

    def records(self) -> Iterator[Record]:
        raise NotImplementedError

    def in_full(self) -> Store:
        """The same games, with their long tables."""
        return self

    def take(self, results: list[Record]) -> None:
        self._unwritten += map(self._noted, results)
        overdue = time.monotonic() - self._written_at > SECONDS_BETWEEN_WRITES
        if overdue or len(self._unwritten) >= GAMES_IN_A_PART:
            self.flush()

    def _noted(self, record: Record) -> Record:
        self.job.ways.update(record.head.get("ways", ()))
        return record

    def flush(self) -> None:
        if self._unwritten:
            self._write(self._unwritten)
        self._unwritten, self._written_at = [], time.monotonic()

    def _write(self, records: list[Record]) -> None:
        raise NotImplementedError


class InMemory(Store):
    """A cache that cannot be read or written costs time, and is never an error.

    Few runs are asked for their rounds or battles, so a short one takes no notes of them. It is
    played again if they are wanted.
    """

    def __init__(self, job: Job, games: int, cached: bool = True, full: bool = False) -> None:
        super().__init__(job, games)
        self.kept: list[Record] = []
        self._full: Store | None = None
        self._brief = not (full or job.record) and games <= MOST_TO_REPEAT and job.quick_to_repeat
        if self._brief:
            job = self.work = replace(job, brief=True)
        self._folder = cache.cache_folder(job) if cached else None
        self._room = cache.MOST_BYTES // 4  # for one run, so that it leaves space for others
        if self._folder:
            with suppress(OSError):
                os.utime(self._folder)
                self.kept.extend(map(self._noted, read_records(self._folder, games, repair=True)))
        self.done = len(self.kept)
        self._room -= sum(len(each.packed) for each in self.kept)

    def records(self) -> Iterator[Record]:
        return islice(self.kept, self.done)

    def in_full(self) -> Store:
        if not self._brief:
            return self
        full = self._full = self._full or InMemory(self.job, self.done, bool(self._folder), True)
        full.stop = self.done
        finish([full], executor_for(self.workers), self.progress)
        full.flush()
        return full

    def take(self, results: list[Record]) -> None:
        self.kept += results
        super().take(results)

    def _write(self, records: list[Record]) -> None:
        self._room -= sum(len(each.packed) for each in records)
        if self._folder and self._room > 0:
            with suppress(OSError, FileError):
                self._folder.mkdir(parents=True, exist_ok=True)
                write_part(self._folder, records)
                cache.trim(self._folder.parent)


class InFolder(Store):
    """Holds no more than one part in memory, however many games there are."""

    def __init__(self, job: Job, games: int, home: Path) -> None:
        super().__init__(job, games)
        self.home, self.parts = home, ""

    @property
    def folder(self) -> Path:
        return self.home / self.parts

    def read(self, parts: str, *, repair: bool = False) -> Self:
        """Count the games that are in the subfolder of this name."""
        self.parts = parts
        self.done = sum(
            1 for _ in map(self._noted, read_records(self.folder, self.stop, repair=repair))
        )
        return self

    def records(self) -> Iterator[Record]:
        found = 0
        for record in read_records(self.folder, self.done):
            found += 1
            yield record
        if found < self.done:
            raise FileError(f"{self.folder} no longer holds this run's games. Simulate it again.")

    def _write(self, records: list[Record]) -> None:
        write_part(self.folder, records)
