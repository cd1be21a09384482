"""A class's tallies as people write them down: in code, in a table or a file, or typed in a box."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import zip_longest
from os import PathLike
from typing import Any, NamedTuple

from explorer.core.errors import RulesError
from explorer.core.files import File
from explorer.core.params import whole
from explorer.core.sheets import Row, Sheet, heading, is_pandas, read_sheet, text_sheet
from explorer.core.words import counted, listed, short
from explorer.odds.combat.dice import Losses
from explorer.odds.results import in_words
from explorer.odds.samples import Simulated, known, outcome_of

SIMULATED = "Simulated"  # the name of a row that no real dice made
Possible = Sequence[Losses]

# These match a `heading`.
_TOTAL = re.compile(r"(grand|sub|class)?(totals?|sum)|all(teams|groups)?|overall|pooled")
_WORKING = re.compile(r"mean|average|expected|share|percent(age)?")
_TEAM = r"(team|group|table|pair)"


class Typed(str):
    """Tallies as text, where any other string is a file's name."""


class Tally(NamedTuple):
    counts: list[int]  # in the order of the possible outcomes
    where: str  # "Row 4"
    name: str = ""

    @property
    def simulated(self) -> bool:
        return heading(self.name).startswith(heading(SIMULATED))


def read_tallies(source: Any, possible: Possible) -> tuple[list[Tally], list[Tally]]:
    """The teams' tallies, and the rows that only add them up."""

    def is_outcome(cell: object) -> bool:
        return outcome_of(cell, possible) is not None

    if isinstance(source, Typed):
        sheet = text_sheet("the tallies", source, is_outcome)
        tallies = _of_sheet(sheet, possible, "Line")
        if any(map(is_outcome, sheet.header.cells)):  # a table was pasted below other lines
            for row in reversed(sheet.all_rows[: sheet.all_rows.index(sheet.header)]):
                with suppress(RulesError):  # or else it is the table's title
                    tallies.insert(0, _bare(row, possible, f"Line {row.number}"))
    elif is_pandas(source) and source.columns.dtype.kind in "iu":
        tallies = [
            _in_order(list(row), possible, f"Row {at}", name if isinstance(name, str) else "")
            for at, (name, row) in enumerate(source.iterrows(), start=1)
        ]
    elif is_pandas(source) or isinstance(source, str | PathLike | File):
        tallies = _of_sheet(read_sheet(source, is_outcome), possible, "Row")
    else:
        parts = enumerate(_parts(source), start=1)
        tallies = [_of_value(part, possible, f"Tally {at}") for at, part in parts]
    return _without_totals([each for each in tallies if not _is_working(each.name)])


def _parts(counts: Any) -> list[Any]:
    if isinstance(counts, Mapping) or is_pandas(counts, "Series") or not _is_several(counts):
        return [counts]
    parts = list(counts)
    return parts if any(map(_is_several, parts)) else [parts]


def _is_several(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _of_value(given: Any, possible: Possible, where: str) -> Tally:
    if is_pandas(given, "Series"):  # labelled counts go by their labels, never by their order
        given = list(given) if is_pandas(given.index, "RangeIndex") else given.to_dict()
    if not isinstance(given, Mapping):
        return _in_order(list(given) if _is_several(given) else [given], possible, where)
    counts = dict.fromkeys(possible, 0)
    for outcome, count in given.items():
        counts[known(outcome, possible)] += _count(count, where)
    return Tally(list(counts.values()), where, SIMULATED * isinstance(given, Simulated))


def _in_order(given: list[Any], possible: Possible, where: str, name: str = "") -> Tally:
    if len(given) != len(possible):
        raise RulesError(
            f"{where} has {counted(len(given), 'count')}, and needs {len(possible)} counts, "
            f"for {_headings(possible)}."
        )
    return Tally([_count(each, where) for each in given], where, name)


def _headings(possible: Possible) -> str:
    return listed(f"'{in_words(losses)}'" for losses in possible)


def _count(value: object, where: str) -> int:
    if isinstance(value, str):
        if not (
            found := re.fullmatch(r"(\d{1,13}|[1-9]\d{,2}([,'\s]\d{3}){1,4})([.,]00?)?", value)
        ):
            raise RulesError(f"{where} must hold whole numbers alone, not {short(value)!r}.")
        value = int(re.sub(r"\D", "", found[1]))
    return whole(f"{where}: a count", value, 0, 10**12)


def _of_sheet(sheet: Sheet, possible: Possible, unit: str) -> list[Tally]:
    """A table has the outcomes across or down, or else has no headings at all."""

    def outcomes_in(cells: Iterable[object]) -> int:
        return len({outcome_of(cell, possible) for cell in cells} - {None})

    across = outcomes_in(sheet.header.cells)
    if across < len(possible):
        named = [row for row in sheet.all_rows[:200] if outcomes_in(row.cells[:2])]
        if len(named) > max(across, 1):
            above = [row for row in sheet.all_rows if row.number < named[0].number]
            names = above[-1].cells if above else ()
            turned = enumerate(zip_longest(names, *(row.cells for row in named)), start=1)
            columns = [Row(*each) for each in turned]
            header = next(column for column in columns if outcomes_in(column.cells[1:]))
            return _headed(header, columns[header.number :], possible, "Column")
    if across:
        return _headed(sheet.header, sheet.rows, possible, unit)
    labels = [str(cell) for cell in sheet.header.cells if cell is not None]
    if len(labels) > 1 and all(re.search(r"[^\W\d]", label) for label in labels):
        raise RulesError(
            f"The headings must be {_headings(possible)}, not "
            f"{listed(repr(short(label)) for label in labels[:8])}. Rename them."
        )
    numbered = unit == "Row" and labels == [str(n) for n in range(len(possible))]  # as pandas saves
    rows = sheet.rows if numbered else sheet.all_rows
    return [_bare(row, possible, f"{unit} {row.number}") for row in rows]


def _headed(header: Row, rows: Sequence[Row], possible: Possible, unit: str) -> list[Tally]:
    columns: dict[Losses, int] = {}
    others = []
    for at, cell in enumerate(header.cells):
        if (outcome := outcome_of(cell, possible)) is None:
            others.append(at)
        elif columns.setdefault(outcome, at) != at:
            raise RulesError(f"'{in_words(outcome)}' is there twice. Give each outcome once.")
    for at in others:  # a team's name, a total or a remark is no count, but a misspelt outcome is
        title = heading(header.cells[at] or "")
        harmless = not title or _TOTAL.fullmatch(title) or re.match(_TEAM, title)
        suspect = re.search(r"loses?\d", title) or (len(columns) < len(possible) and not harmless)
        if suspect and any(re.match(r"[1-9]", str(row.cell(at))) for row in rows):
            raise RulesError(
                f"This roll cannot end in {short(str(header.cells[at]), 40)!r}. "
                f"The headings must be {_headings(possible)}."
            )
    tallies = []
    for row in rows:
        where, filled = f"{unit} {row.number}", [cell for cell in row.cells if cell is not None]
        name = next((cell for at in others if isinstance(cell := row.cell(at), str)), "")
        footnote = len(filled) == 1 and re.search(r"[^\W\d]{2}", str(filled[0]))
        if len(filled) == 1 and re.search(r"\d[\s,;]+\d+$", str(filled[0])):  # typed with spaces
            tally = _bare(row, list(columns), where)
            by_outcome = dict(zip(columns, tally.counts, strict=True))
            tallies.append(tally._replace(counts=[by_outcome.get(each, 0) for each in possible]))
        elif not footnote and not _is_working(name):
            cells = [row.cell(columns[each]) if each in columns else None for each in possible]
            counts = [0 if cell in (None, "-", "–") else cell for cell in cells]
            tallies.append(_in_order(counts, possible, where, name))
    return tallies


def _is_working(name: str) -> bool:
    """Whether a row holds figures worked out from the tallies."""
    return name == "%" or bool(_WORKING.fullmatch(heading(name)))


def _bare(row: Row, possible: Possible, where: str) -> Tally:
    """Counts in order. A name may stand before them, and their sum after."""
    line = " ".join(str(cell) for cell in row.cells if cell is not None)
    named = re.match(rf"[^:]*:|{_TEAM} ?\d+\b|[^\W\d][^\d]*(?=[\s,;]|$)|", line, re.I)
    name = named[0] if named else ""
    counts = [_count(word, where) for word in re.findall(r"[^\s,;|]+", line[len(name) :])]
    if len(counts) == len(possible) + 1 and counts[-1] == sum(counts[:-1]):
        counts.pop()
    return _in_order(counts, possible, where, name.strip(" :,;"))


def _without_totals(tallies: list[Tally]) -> tuple[list[Tally], list[Tally]]:
    def added(rows: Iterable[Tally]) -> list[int]:
        return [sum(column) for column in zip(*(row.counts for row in rows), strict=True)]

    named = [each for each in tallies if _TOTAL.fullmatch(heading(each.name))]
    wheres = {each.where for each in named}
    teams = [each for each in tallies if each.where not in wheres]
    real = [each for each in teams if any(each.counts) and not each.simulated]
    if not any(any(each.counts) for each in teams):
        return named[-1:], []
    right, block = [added(teams), added(real)], list[Tally]()
    for each in tallies:
        if each.where not in wheres:
            block.append(each)
        elif not any(each.counts) or each.counts in (*right, added(block)):
            block = []
        else:
            raise RulesError(
                f"{each.where} is called {each.name!r}, but the other rows add up to "
                f"{listed(right[0])}, not {listed(each.counts)}. Mend it, or leave it out."
            )
    # Two teams may well roll alike, so a total without that name takes two rows to add up.
    for each in real if len(real) > 2 else ():
        if [2 * count for count in each.counts] == right[1]:
            return [team for team in teams if team is not each], [*named, each]
    return teams, named
