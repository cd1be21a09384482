"""Writing a run's folder: `run.json` says what was played, parts hold it, tables are exports.

Whoever writes holds the folder's lock, which the system takes back from a process that dies.
"""

from __future__ import annotations

import re
import shutil
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import count, islice
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from explorer.core.errors import FileError
from explorer.core.files import PathLike, as_path
from explorer.core.progress import progress_bar
from explorer.lab.running.executors import Executor
from explorer.lab.running.exports import export, file_names, write_csv
from explorer.lab.running.job import MOST_GAMES, Job
from explorer.lab.running.manifest import MANIFEST, Manifest, read_manifest
from explorer.lab.running.parts import GAMES_IN_A_PART, list_parts, read_records, write_part
from explorer.lab.running.records import Record
from explorer.lab.running.schedule import Batch, finish
from explorer.lab.running.stores import InFolder, Store

if TYPE_CHECKING:
    import pandas as pd

_LOCK, _DRAFT = ".explorer-lock", ".explorer-draft"
_MOST_LOCKS = 64  # each is an open file; the first, on a sweep's own folder, guards all the rest
_ADVICE = "Choose another folder, or pass replace=True to replace it."
_SAMPLE = 3  # games replayed where the code looks the same, but may not be


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        raise FileError(f"Cannot write in {folder}: {cause}. Choose another folder.") from None


@contextmanager
def _locked(folders: Sequence[Path], check: Callable[[], object]) -> Iterator[None]:
    """Wait for other writers, unless `check` finds that the wait would end in a refusal."""
    from filelock import FileLock, Timeout

    with ExitStack() as held:
        for folder in sorted({each.resolve() for each in folders})[:_MOST_LOCKS]:
            with _writing(folder):
                folder.mkdir(parents=True, exist_ok=True)
                for tries in count():
                    with suppress(Timeout):
                        held.enter_context(FileLock(folder / _LOCK).acquire(timeout=0.5))
                        break
                    check()
                    if not tries:
                        message = f"Waiting for another process that is writing in {folder}."
                        warnings.warn(message, stacklevel=2)
        yield


def _held(folder: Path, job: Job | None = None) -> Manifest | None:
    """The run that a folder has. One with other files that the job would overwrite is refused."""
    old = read_manifest(folder) if (folder / MANIFEST).exists() else None
    for name in file_names(job) if job else ():
        if (folder / name).exists() and not (old and name in file_names(old)):
            raise FileError(f"{folder} has a {name} that is not a run's. Choose another folder.")
    return old


@contextmanager
def claimed(stores: Sequence[InFolder], executor: Executor, progress: bool) -> Iterator[None]:
    """Give the stores what an earlier try left in their folders, and keep other runs out."""
    new = {store: Manifest.of(store.job, store.stop) for store in stores}

    def check() -> None:
        for store, manifest in new.items():
            if old := _held(store.home, store.job):
                if difference := old.difference(manifest, store.job.rules.design):
                    _refuse(store.home, difference)
                if not old.same_own_code(manifest):
                    _refuse(store.home, "other rules, bots or metrics of your own")

    homes = [store.home for store in stores]
    with _locked(homes + [home.parent for home in homes if len(homes) > 1], check):
        for store, manifest in new.items():
            with _writing(store.home):
                _resume(store, manifest, executor, progress)
        for store, manifest in new.items():
            with _writing(store.home):
                store.home.mkdir(exist_ok=True)
                manifest.write(store.home)
                store.read(manifest.parts, repair=True).folder.mkdir(exist_ok=True)
        yield


def _refuse(folder: Path, what: str) -> NoReturn:
    raise FileError(
        f"{folder} holds a run with {what}. Give the same arguments to go on with it, or choose "
        "another folder."
    )


def _resume(store: InFolder, new: Manifest, executor: Executor, progress: bool) -> None:
    """Take over the folder's games, if they are this job's."""
    old = _held(store.home, store.job)
    if not old:
        return
    new.parts = old.parts
    if not list_parts(store.home / old.parts):
        return
    if difference := old.difference(new, store.job.rules.design):
        _refuse(store.home, difference)
    new.games = max(new.games, old.games)
    if old.code != new.code or not store.job.built_in:
        # Text cannot tell whether code still does the same. A mended rule must prove every game.
        kept = InFolder(store.job, MOST_GAMES, store.home).read(old.parts, repair=True)
        first = max(kept.done - _SAMPLE, 0) if old.same_own_code(new) else 0
        finish([_Replay(kept, first)], executor, progress)
        for part in list_parts(kept.folder):
            if part.first > kept.done:  # beyond a gap, and so unproven
                part.path.unlink()


class _Replay(Batch):
    def __init__(self, kept: InFolder, first: int) -> None:
        super().__init__(kept.job, kept.done, first)
        self._home, self._records = kept.home, islice(kept.records(), first, None)

    def take(self, results: list[Record]) -> None:
        if not all(map(Record.same_as, results, self._records)):
            what = "games that now play out differently, so a rule, bot or metric has changed"
            _refuse(self._home, what)


def save(
    stores: Mapping[str, Store],
    path: PathLike,
    *,
    replace: bool,
    csv: bool = True,
    summary: tuple[str, pd.DataFrame] | None = None,
    kin: str = "",
) -> Path:
    """Write runs in subfolders by name ("" is the folder itself), all of them or none.

    `summary` is a table about them and its file's name. Runs in other subfolders that match the
    regular expression `kin` are what an older summary was about, and are replaced with it.
    """
    folder = as_path(path)
    places = {folder / name: store.in_full() for name, store in stores.items()}

    def others() -> list[Path]:
        """The folders whose runs this save would do away with."""
        found = [place for place, store in places.items() if _holds_another(place, store)]
        at_home = all(_is_home(place, store) for place, store in places.items())
        if summary and (folder / summary[0]).exists() and not at_home:
            held = (each.parent for each in folder.glob(f"*/{MANIFEST}"))
            runs = [place for place in held if re.fullmatch(kin, place.name)]
            found += [place for place in runs if place not in places]
            if not (runs or any(map(_held, places)) or replace):
                raise FileError(f"{folder} has a {summary[0]} already. {_ADVICE}")
        if found and not replace:
            raise FileError(f"{found[0]} holds another run. {_ADVICE}")
        return found

    with _locked([folder, *filter(Path.is_dir, places)], others):
        write(folder, places, csv, summary, others())
    return folder


def _is_home(place: Path, store: Store) -> bool:
    """Whether the store reads its games from this very folder."""
    if not (isinstance(store, InFolder) and store.home.resolve() == place.resolve()):
        return False
    return (old := _held(place)) is not None and old.parts == store.parts


def _manifest_of(store: Store) -> Manifest:
    new = Manifest.of(store.job, max(store.done, 1))
    if isinstance(store, InFolder):  # it was played by the code of that time
        return read_manifest(store.home).model_copy(update={"parts": new.parts, "games": new.games})
    return new


def _holds_another(place: Path, store: Store) -> bool:
    old = _held(place, store.job)
    if not old or not list_parts(place / old.parts) or _is_home(place, store):
        return False
    new = _manifest_of(store)
    if old.difference(new, store.job.rules.design) or not old.same_own_code(new):
        return True
    with suppress(FileError, ValueError):  # it is damaged, or of another length
        pairs = zip(read_records(place / old.parts, MOST_GAMES), store.records(), strict=True)
        return not all(theirs.same_as(ours) for theirs, ours in pairs)
    return True


def write(
    folder: Path,
    places: Mapping[Path, Store],
    csv: bool,
    summary: tuple[str, pd.DataFrame] | None = None,
    others: Sequence[Path] = (),
    progress: bool = True,
) -> None:
    """Write everything in a draft, and only then move it into a folder that we have locked."""
    draft = folder / _DRAFT
    shutil.rmtree(draft, ignore_errors=True)  # left by a process that was killed
    spent = [place / read_manifest(place).parts for place in others]
    held = {place: _held(place) for place in {*places, *others}}
    leaving = [p / name for p, old in held.items() if old for name in file_names(old)]
    leaving += [place / MANIFEST for place in others if place not in places]
    games: dict[Path, Path] = {}  # the drafts, each with its final name
    exports: dict[Path, Path] = {}
    readings = 2 * sum(store.done for store in places.values())
    bar = progress_bar(
        progress, readings, bar_format="Writing the tables {l_bar}{bar}| {remaining}"
    )
    try:
        with _writing(folder), bar as shown:
            for number, (place, store) in enumerate(places.items()):
                (here := draft / str(number)).mkdir(parents=True)
                old = None if place in others else _held(place)
                if old and list_parts(place / old.parts):  # the games are there, and maybe more
                    store = InFolder(store.job, old.games, place).read(old.parts)
                else:
                    spent += [place / old.parts] if old else []
                    games |= {here / name: place / name for name in _write_games(store, here)}
                written = export(store, here, csv, shown.update)
                exports |= {here / name: place / name for name in written}
            if summary:
                leaving.append(folder / summary[0])
                exports[write_csv(summary[1], draft / summary[0])] = folder / summary[0]
            _move(leaving, games | exports, draft)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    for parts in spent:
        shutil.rmtree(parts, ignore_errors=True)
    for place in {*others} - {*places}:
        with suppress(OSError):  # the user has files of their own in it
            (place / _LOCK).unlink(missing_ok=True)
            place.rmdir()


def _move(leaving: Sequence[Path], arriving: Mapping[Path, Path], aside: Path) -> None:
    """Make every move, or undo those made.

    Old tables leave before a `run.json` changes and new ones arrive after it, so that even a
    process that is killed here leaves no run with another's tables.
    """
    spare = (aside / f"old-{number}" for number in count())
    with ExitStack() as undo:
        for path in filter(Path.is_file, leaving):
            undo.callback(path.replace(next(spare)).replace, path)
        for source, target in arriving.items():
            if not target.parent.exists():
                target.parent.mkdir()
                undo.callback(target.parent.rmdir)
            # An old run.json stays until the new takes its place.
            old = shutil.copyfile(target, next(spare)) if target.is_file() else None
            source.replace(target)
            undo.callback((old or target).replace, target if old else source)
        undo.pop_all()


def _write_games(store: Store, folder: Path) -> list[str]:
    manifest, records = _manifest_of(store), store.records()
    (folder / manifest.parts).mkdir()
    while part := list(islice(records, GAMES_IN_A_PART)):
        write_part(folder / manifest.parts, part)
    manifest.write(folder)
    return [manifest.parts, MANIFEST]
