"""The `.map` files of the games Conquest and Domination: lines of text in [sections].

Conquest:    [Continents] `name=bonus`   [Territories] `name,x,y,continent,neighbour,...`
             (x and y may be left out)
Domination:  [continents] `name bonus colour`   [countries] `number name continent x y`
             [borders] `number neighbour ...`, all by number, and with _ for a space
"""

import re
from itertools import islice

from explorer.core.errors import suggest
from explorer.maps.draft import Draft
from explorer.maps.values import MAX_BORDERS, MAX_TERRITORIES, MapError, folded, quoted, too_many

Lines = list[tuple[str, str]]  # where, and what

HEADING = re.compile(r"^[ \t]*\[ *(continents|territories|countries) *\][ \t,;]*\r?$", re.I | re.M)
_MAX_LINES = 100_000


def read_map_file(text: str, name: str) -> Draft:
    sections, draft = _sections(text), Draft(name, y_grows_south=True)
    if "continents" not in sections:
        raise MapError("It has no [Continents] section. Is it a map for Conquest or Domination?")
    if "territories" in sections:
        _read_conquest(sections, draft)
    elif "countries" in sections and "borders" in sections:
        _read_domination(sections, draft)
    else:
        missing = "[borders]" if "countries" in sections else "[Territories] or [countries]"
        raise MapError(f"It has no {missing} section. Use a whole copy of the file.")
    return draft


def _sections(text: str) -> dict[str, Lines]:
    sections: dict[str, Lines] = {}
    current: Lines = []
    lines = enumerate(re.split(r"\r\n?|\n", text.rstrip("\x1a \r\n"), maxsplit=_MAX_LINES), start=1)
    for number, raw in lines:
        line = raw.strip()
        if number > _MAX_LINES:
            raise MapError(
                f"It has more than the limit of {_MAX_LINES:,} lines. A map may have up to "
                f"{MAX_TERRITORIES:,} territories."
            )
        if heading := re.fullmatch(r"\[ *(\w+) *\][ \t,;]*", line):
            current = sections.setdefault(heading[1].casefold(), [])
        elif line and not line.startswith((";", "//", "# ")):
            current.append((f"Line {number}", line))
    return sections


def _expected(where: str, form: str, line: str) -> MapError:
    return MapError(f"{where}: expected {form}, not {quoted(line)}.")


def _read_conquest(sections: dict[str, Lines], draft: Draft) -> None:
    regions = {}
    for where, line in sections["continents"]:
        name, _, bonus = line.rpartition("=")
        if not name or not bonus:
            raise _expected(where, "a continent and its bonus, such as 'Asia=7'", line)
        regions[folded(name)] = draft.add_region(where, name, bonus)
    for where, line in sections["territories"]:
        cells = line.split(",", 4)
        placed = len(cells) > 3 and _is_number(cells[2].strip()) and folded(cells[3]) in regions
        fields: tuple[str, ...] = ("territory", "x", "y", "region", "neighbors")
        if len(cells) > 1 and folded(cells[1]) in regions and not placed:
            cells, fields = line.split(",", 2), ("territory", "region", "neighbors")
        elif len(cells) < 4:
            raise _expected(where, "'territory,x,y,continent,neighbour,...'", line)
        values = dict(zip(fields, cells, strict=False))
        draft.add_territory(where, values)
        if folded(values["region"]) not in regions:
            raise MapError(
                f"{where}: {quoted(values['region'])} is not under [Continents]. "
                + suggest(values["region"], regions.values())
            )


def _read_domination(sections: dict[str, Lines], draft: Draft) -> None:
    regions, countries = {}, {}
    for number, (where, line) in enumerate(sections["continents"], start=1):
        words = _words(line)
        at = next((i for i in range(len(words) - 1, 0, -1) if _is_number(words[i])), None)
        if at is None:
            raise _expected(where, "a continent and its bonus, such as 'Asia 7 green'", line)
        at = 1 if len(words) <= 3 and _is_number(words[1]) else at  # a colour may be a number
        regions[number] = draft.add_region(where, _spaced(words[:at]), words[at])
        if regions[number] in islice(regions.values(), number - 1):
            raise MapError(f"{where}: the continent {regions[number]} is listed twice. Rename one.")
    for where, line in sections["countries"]:
        words = _words(line)
        has_position = len(words) >= 5 and all(map(_is_number, words[-3:]))
        at = len(words) - (3 if has_position else 1)
        if at < 2 or not all(re.fullmatch(r"\d{1,9}", words[i]) for i in (0, at)):
            raise _expected(where, "'number name continent x y', such as '1 Alaska 1 40 90'", line)
        if int(words[at]) not in regions:
            raise MapError(
                f"{where}: there is no continent {words[at]}. They count from 1 to {len(regions)}."
            )
        if int(words[0]) in countries:
            raise MapError(f"{where}: the number {words[0]} is used twice. Renumber one country.")
        values = {"territory": _spaced(words[1:at]), "region": regions[int(words[at])]}
        values |= zip("xy", words[at + 1 :], strict=False)
        countries[int(words[0])] = draft.add_territory(where, values)
    for where, line in sections["borders"]:
        words = line.split(maxsplit=2 * MAX_BORDERS)
        if len(words) > 2 * MAX_BORDERS:
            raise too_many("borders", MAX_BORDERS)
        for word in words:
            if not re.fullmatch(r"\d{1,9}", word) or int(word) not in countries:
                raise MapError(f"{where}: {quoted(word)} is not the number of any of [countries].")
        for other in words[1:]:
            draft.add_border(where, countries[int(words[0])], countries[int(other)])


def _words(line: str) -> list[str]:
    return line.split(maxsplit=100)


def _is_number(word: str) -> bool:
    return bool(re.fullmatch(r"[+-]?\d+(\.\d+)?", word))


def _spaced(words: list[str]) -> str:
    return " ".join(words).replace("_", " ")
