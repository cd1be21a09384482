"""Rule files: TOML that holds what differs from a built-in rule set, and can be edited by hand."""

from __future__ import annotations

import json
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from explorer.core.errors import FileError, RulesError, suggest, unknown
from explorer.core.files import (
    File,
    PathLike,
    as_path,
    decoded,
    opened,
    read_bytes,
    write_atomically,
)
from explorer.core.params import Param
from explorer.core.rules import Comment, R, Rules, checked_rules
from explorer.record.comments import read_comments, with_comments
from explorer.record.stored import StoredRules, check_all_given

FORMAT = "rules-explorer rules"
VERSION = 1
MAX_BYTES = 10 * 10**6

_LISTS = ("own_params", "own_support", "own_rules")
_PARTS = (
    "format",
    "version",
    "base",
    "title",
    "note",
    "preset",
    "params",
    "own_state",
    "map",
    "per_seat",
    "secret",
    "own_game",
    *_LISTS,
)
_KEY = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')"""
# The parser's time and memory grow with the square of the parts of a dotted key.
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+{_KEY}[ \t]*+){{30}}")
_HINT = 'Write name = value, with text in "straight quotes", true or false, and # before a remark.'
_HEADER = "# What differs from the base. Edit it by hand, and open it with rx.load_rules()."
_ON_CODE = "# Your own code is only text here. Give it again: rx.load_rules(path, rules=...)."
_OUR_COMMENTS = re.compile(
    rf"(?m)^({re.escape(_HEADER)}|{re.escape(_ON_CODE)}"
    r'|# (?=.*?It may be ).*; the base has ("[^\n]*"|\S+)\.)$'
)


class _Fault(Exception):
    """A message, and the key whose line it is about."""


def write_rules(rules: Rules, path: PathLike) -> Path:
    there = _comments_in(path, rules)
    known = {each.text for each in there}
    comments = [*there, *(each for each in rules.label.comments if each.text not in known)]
    lines = with_comments(_lines(rules), comments)
    content = "\n".join([*lines, ""]).encode("utf-8", "backslashreplace")
    if len(content) > MAX_BYTES:
        raise FileError(f"These rules and their map exceed a rule file's {MAX_BYTES // 10**6} MB.")
    return write_atomically(path, content)


def _comments_in(path: PathLike, rules: Rules) -> tuple[Comment, ...]:
    """Those of the file that is about to be replaced, if it holds rules of the same game."""
    with suppress(FileError, ValueError, RecursionError):
        if as_path(path).is_file():
            text = decoded(opened(path, MAX_BYTES))
            parts = {_folded(key): value for key, value in _parsed(text, "").items()}
            if _folded(str(parts.get("base"))) == rules.name:
                return _comments(text)
    return ()


def _comments(text: str) -> tuple[Comment, ...]:
    return read_comments(_OUR_COMMENTS.sub("", text).replace("\xa0", " "), _place)


def _place(heading: str, key: str) -> str:
    """An entry's name, however it was spelled and whether or not it had its heading."""
    heading = heading or "params" * (_folded(key) not in _PARTS)
    return f"{heading}.{_folded(key)}".lstrip(".")


def _lines(rules: Rules) -> Iterator[tuple[str, str]]:
    """Each line, with its place if it is an entry."""
    stored = StoredRules.of(rules).model_dump(exclude_defaults=True)

    def entries(heading: str, table: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
        for key, value in table.items():
            yield _place(heading, key), "\n".join(_pairs({key: value}, heading == "map"))

    def section(name: str) -> Iterator[tuple[str, str]]:
        if name in stored:
            yield name, f"\n[{name}]"
            yield from entries(name, stored[name])

    yield "", _HEADER
    yield from entries("", {"format": FORMAT, "version": VERSION, "base": rules.name})
    yield from entries(
        "", {p: stored[p] for p in ("title", "note", "per_seat", "secret") if p in stored}
    )
    yield "params", "\n[params]"
    for name, value in rules.changes.items():
        param = rules.design.params[name]
        remark = f"{param.help} It may be {param.allowed}; the base has {_toml(param.default)}."
        yield "", f"# {''.join(each if each.isprintable() else ' ' for each in remark).strip()}"
        yield from entries("params", {name: value})
    yield from (*section("own_game"), *section("own_state"))
    if "own_rules" in stored:
        yield "", f"\n{_ON_CODE}"
    for part in _LISTS:
        for entry in stored.get(part, ()):
            heading, uses = f"{part} {entry['name']}", entry.pop("uses", None)
            yield heading, f"\n[[{part}]]"
            yield from entries(heading, entry)
            if uses:
                yield _place(heading, "uses"), f"[{part}.uses]"
                yield from entries(_place(heading, "uses"), uses)
    yield from section("map")


def _pairs(table: Mapping[str, Any], one_a_line: bool = False) -> Iterator[str]:
    for name, value in table.items():
        key = name if re.fullmatch(r"[\w-]+", name, re.ASCII) else _toml(name)
        if one_a_line and value and isinstance(value, list | tuple):
            yield from (f"{key} = [", *(f"  {_toml(item)}," for item in value), "]")
        elif _is_code(name) and isinstance(value, str) and _can_stand_as_it_is(value):
            yield f"{key} = '''\n{value}'''"
        else:
            yield f"{key} = {_toml(value)}"


def _is_code(name: str) -> bool:
    return name == "source" or name.endswith("()")


def _can_stand_as_it_is(source: str) -> bool:
    return "''" not in source and source.replace("\n", "").isprintable()


def _toml(value: Any) -> str:
    """A value on one line, where a library would spread a map's outlines over thousands."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    if isinstance(value, Mapping):
        return f"{{ {', '.join(_pairs(value))} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    return '{ "$none" = true }' if value is None else str(value)


def _with_nones(value: Any) -> Any:
    if isinstance(value, dict):
        return None if "$none" in value else {key: _with_nones(v) for key, v in value.items()}
    return [*map(_with_nones, value)] if isinstance(value, list) else value


def read_rules(path: PathLike, lookup: Callable[[str], R], given: Rules | None = None) -> R:
    return parse_rules(read_bytes(path, MAX_BYTES), str(as_path(path)), lookup, given)


def parse_rules(
    content: bytes, name: str, lookup: Callable[[str], R], given: Rules | None = None
) -> R:
    """A rule set from a file's bytes. `name` is what errors call the file."""
    given = None if given is None else checked_rules(given)
    if content.startswith(b"\x1f\x8b"):
        raise FileError(f"{name} is not a rule file. Open a saved game with rx.load_game().")
    text = decoded(opened(File(name, content), MAX_BYTES))
    try:
        rules = _rule_set(_parsed(text, name), lookup, given)
        return type(rules)(
            rules.design, rules.params, rules.label._replace(comments=_comments(text))
        )
    except FileError:
        raise
    except _Fault as fault:
        cause, key = fault.args
    except RulesError as error:
        cause, key = str(error), ""
    except ValidationError as error:
        first = error.errors()[0]
        cause, key = f"{'/'.join(map(str, first['loc']))}: {first['msg']}.", first["loc"][0]
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
        cause, key = f"It is damaged ({type(error).__name__}: {error}). Save it again.", ""
    raise FileError(f"Cannot open {name}{_line_of(key, text)}. {cause[:500]}")


def _parsed(text: str, name: str) -> dict[str, Any]:
    if deep := _DEEP_KEY.search(text):
        line = text.count("\n", 0, deep.start()) + 1
        raise FileError(f"Cannot open {name}, line {line}. Its name has too many dots.")
    try:
        with suppress(tomllib.TOMLDecodeError):
            return tomllib.loads(text)
        return tomllib.loads(text.replace("\xa0", " "))  # as pasted from a page or a message
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        lines = text.rstrip().split("\n")
        found = re.match(r"line (\d+)", place)
        number = min(int(found[1]), len(lines)) if found else len(lines)
        cause = "It is given twice" if re.search("overwrite|twice", cause) else cause[:100]
        raise FileError(
            f"Cannot open {name}, line {number}: {lines[number - 1].strip()[:60]!r}. "
            f"{cause}. {_HINT}"
        ) from None


def _folded(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.strip().casefold())


def _line_of(key: str, text: str) -> str:
    start = rf"(?m)^[ \t\[\"']*+(?:params\.)?{re.escape(key[:100])}[ \t\"']*+[=\]]"
    found = re.search(start, text, re.IGNORECASE) if key else None
    return f", line {text.count(chr(10), 0, found.start()) + 1}" if found else ""


def _rule_set(data: dict[str, Any], lookup: Callable[[str], R], given: Rules | None) -> R:
    parts: dict[str, Any] = {}
    values: list[tuple[str, Any]] = []
    for key, value in data.items():
        if _folded(key) in parts:
            raise _Fault(f"{key} is given twice.", key)
        if _folded(key) in _PARTS:
            parts[_folded(key)] = value
        else:
            values.append((key, value))  # a parameter needs no heading
    _check_version(parts.pop("format", FORMAT), parts.pop("version", VERSION))
    base, preset, params = parts.get("base"), parts.pop("preset", None), parts.pop("params", {})
    if not isinstance(base, str):
        raise _Fault('It names no game. A rule file starts with a line like base = "risk".', "base")
    for key, value in values:
        if isinstance(value, dict | list):
            raise _Fault(f"A rule file has no part {key!r}. {suggest(key, _PARTS)}", key)
    if not isinstance(params, dict):
        raise _Fault("Put the parameters under the heading [params].", "params")

    parts["base"] = _folded(base)
    if "own_game" not in parts and not (given and given.name == parts["base"]):
        with _about("base"):
            lookup(parts["base"])
    parts["own_state"] = _with_nones(parts.get("own_state", {}))
    with _about("map" if "map" in parts else ""):
        stored = StoredRules.model_validate({**parts, "params": {}})
        foundation = stored.foundation(lookup, given)
        rules = type(foundation)(stored.design(foundation.design, given), None, stored.label)
    for key in parts.get("map", ()):
        if _folded(key) in rules.params:
            raise _Fault(f"{key} is no part of the map. Move it up under [params].", key)
    if given:
        check_all_given(rules, given)
    if preset is not None:
        with _about("preset"):
            rules = rules.tweak(_folded(str(preset)))
    changes = _values([*values, *params.items()], rules.design.params)
    return rules.tweak(**changes) if changes else rules


@contextmanager
def _about(key: str) -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        raise _Fault(str(error), key) from None


def _check_version(kind: object, version: object) -> None:
    if not isinstance(kind, str) or _folded(kind) != _folded(FORMAT):
        raise _Fault("It is not a rule file. Choose one that rules.save() wrote.", "format")
    if type(version) is int and version > VERSION:
        raise _Fault(
            f"It was saved by a newer Rules Explorer (format version {version}; this one reads up "
            f"to {VERSION}). Upgrade to open it.",
            "version",
        )
    if version != VERSION:
        raise _Fault(f"Its version must be {VERSION}, not {version!r}.", "version")


def _values(pairs: list[tuple[str, Any]], declared: Mapping[str, Param]) -> dict[str, Any]:
    """Checked values by name. Letter case and stray spaces do not count, in names or choices."""
    names, values = {_folded(name): name for name in declared}, {}
    for key, value in pairs:
        with _about(key):
            name = key if key in declared else names.get(_folded(key))
            if name is None:
                raise unknown("parameter", key, declared)
            if name in values:
                raise RulesError(f"{name} is given twice.")
            param = declared[name]
            if isinstance(value, str) and value not in param.choices:
                words = {_folded(each): each for each in param.choices if isinstance(each, str)}
                value = words.get(_folded(value), value)
            values[name] = param.check(_unquoted(value, param))
    return values


def _unquoted(value: Any, param: Param) -> Any:
    """A number or a switch that was typed as text, or a choice such as "2" typed as a number."""
    if isinstance(param.default, str):
        return str(value) if str(value) in param.choices else value
    if isinstance(value, str) and re.fullmatch(r"[\w.+-]{1,30}", word := value.strip().lower()):
        with suppress(tomllib.TOMLDecodeError):
            return tomllib.loads(f"value = {word}")["value"]
    return value
