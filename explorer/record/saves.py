"""Saved games: versioned, gzipped JSON with the rules, answers, events and states."""

from __future__ import annotations

import gzip
import io
import json
import zlib
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, ValidationError

from explorer.core.design import Design
from explorer.core.errors import FileError, RulesError
from explorer.core.files import PathLike, as_path, read_bytes, write_atomically
from explorer.core.plain import Json, check_plain, decode, differences, encode, patched
from explorer.core.rules import checked_rules
from explorer.core.seating import Seating
from explorer.core.state import Snapshot, freeze, thaw
from explorer.record.game import Game
from explorer.record.ruleset import Lookup, RuleSet
from explorer.record.stored import Stored, StoredPlayer, StoredRules, check_all_given
from explorer.record.timeline import Answer, Era, Mind, Segment, Step, Timeline

FORMAT = "rules-explorer game"
VERSION = 1
MAX_BYTES = 100 * 10**6  # unpacked
MAX_VALUES = 2 * 10**7  # in the JSON, since each takes far more room in memory than in the file
MAX_STATES = 10**9  # bytes of all the steps' states, which the file holds only as differences
MAX_DRAWS = 2 * 10**7  # going on repeats every draw so far
MAX_ERAS = 500

Count = Annotated[int, Field(ge=0)]
Draws = Annotated[int, Field(ge=0, le=MAX_DRAWS)]
Changes = dict[str, list[tuple[Json, Json]]]  # by section
StoredMind = tuple[Json, Draws]


class StoredSegment(Stored):
    first: Count
    folded: Count
    changes: Changes  # from the state of the step before it
    draws: Annotated[dict[str, Draws], Field(max_length=1000)]
    minds: list[StoredMind]
    answers: list[tuple[Count, Count, str, Json, StoredMind | None]]


class StoredGame(Stored):
    format: str
    version: int
    seed: Count
    number: Count
    names: list[str]
    players: Annotated[list[StoredPlayer], Field(max_length=100)]
    position: Count
    eras: Annotated[list[tuple[int, StoredRules]], Field(min_length=1, max_length=MAX_ERAS)]
    # kind, seat, round, fields, sentence, public sentence, changes from the step before
    steps: list[tuple[str, int | None, Count, Json, str, str | None, Changes]]
    segments: Annotated[list[StoredSegment], Field(min_length=1)]
    notes: list[tuple[Count, str]]


def write_game(game: Game, path: PathLike) -> Path:
    timeline, seating = game._timeline, game._seating
    states: list[Snapshot] = [{}, *map(timeline.state, range(len(timeline.steps)))]
    content = {
        "format": FORMAT,
        "version": VERSION,
        "seed": seating.seed,
        "number": seating.number,
        "names": seating.names,
        "players": [StoredPlayer.of(player).model_dump() for player in seating.players],
        "position": game.position,
        "eras": [
            (era.after, StoredRules.of(era.rules).model_dump(exclude={"map"} if index else None))
            for index, era in enumerate(timeline.eras)
        ],
        "steps": [
            (step.kind, step.seat, step.round, _json(step.data), *timeline.sentences(index),
             _changes(states[index], states[index + 1]))
            for index, step in enumerate(timeline.steps)
        ],
        "segments": [_stored_segment(each, states[each.first]) for each in timeline.segments],
        "notes": timeline.notes,
    }  # fmt: skip
    text = json.dumps(content, separators=(",", ":")).encode()
    held = sum({id(frozen): len(frozen) for state in states for frozen in state.values()}.values())
    if _is_too_much(text) or held > MAX_STATES or len(timeline.eras) > MAX_ERAS:
        raise FileError(
            "This game is too long to save. Branch it at an earlier step and save that."
        )
    return write_atomically(path, gzip.compress(text, compresslevel=6, mtime=0))


def _is_too_much(text: bytes) -> bool:
    return len(text) > MAX_BYTES or sum(map(text.count, b",[{")) > MAX_VALUES


def _json(frozen: bytes) -> Json:
    value = thaw(frozen)
    try:
        return encode(value)
    except TypeError:
        check_plain(value, "An answer, an event or a bot's memory")
        raise


def _changes(old: Snapshot, new: Snapshot) -> dict[str, list[Json]]:
    try:
        return {
            name: changes
            for name, frozen in new.items()
            if old.get(name) != frozen  # equal values may still freeze to different bytes
            and (changes := differences(thaw(old[name]) if name in old else None, thaw(frozen)))
        }
    except TypeError:
        for name, frozen in new.items():
            check_plain(thaw(frozen), f"table.{name}")
        raise


def _stored_segment(segment: Segment, before: Snapshot) -> dict[str, Any]:
    def stored(mind: Mind | None) -> Json:
        return mind and (_json(mind.memory), mind.drawn)

    return {
        "first": segment.first,
        "folded": segment.folded,
        "changes": _changes(before if not segment.folded else {}, segment.state),
        "draws": segment.draws,
        "minds": [stored(mind) for mind in segment.minds],
        "answers": [
            (each.after, each.seat, each.kind, _json(each.value), stored(each.mind))
            for each in segment.answers
        ],
    }


def read_game(path: PathLike, lookup: Lookup, given: RuleSet | None = None) -> Game:
    return parse_game(read_bytes(path, MAX_BYTES), str(as_path(path)), lookup, given)


def parse_game(content: bytes, name: str, lookup: Lookup, given: RuleSet | None = None) -> Game:
    """A saved game from its bytes. `name` is what errors call the file."""
    given = None if given is None else checked_rules(given)
    text = _unpacked(content, name)
    if _is_too_much(text):
        raise FileError(
            f"{name} unpacks to more than the limit of {MAX_BYTES // 10**6} MB or "
            f"{MAX_VALUES:,} values."
        )
    data = _versioned(text, name)
    try:
        return _game(StoredGame.model_validate(data), lookup, given)
    except RulesError as error:
        raise FileError(f"Cannot open {name}. {error}") from None
    except ValidationError as error:
        first = error.errors()[0]
        cause = f"{'/'.join(map(str, first['loc']))}: {first['msg']}"
    except (
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
        ArithmeticError,
        RecursionError,
    ) as error:
        cause = f"its record does not add up: {error}"
    raise FileError(f"{name} is damaged ({cause}). Use another copy.")


def _unpacked(content: bytes, name: str) -> bytes:
    if not content.startswith(b"\x1f\x8b"):
        return content  # some browsers unpack a download
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(content)) as file:
            return file.read(MAX_BYTES + 1)
    except (EOFError, OSError, zlib.error):
        raise FileError(f"{name} is truncated or damaged. Use another copy.") from None


def _versioned(text: bytes, name: str) -> dict[str, Any]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        if len(text) < 2 or FORMAT.encode() in text[:100]:
            raise FileError(f"{name} is truncated or damaged. Use another copy.") from None
        data = None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise FileError(f"{name} is not a saved game. Choose a file that game.save() wrote.")
    version = data.get("version")
    if isinstance(version, int) and version > VERSION:
        raise FileError(
            f"{name} was saved by a newer Rules Explorer (format version {version}; this one reads "
            f"up to {VERSION}). Upgrade to open it."
        )
    if version != VERSION:
        raise FileError(f"{name} is damaged (its version is {version!r}). Use another copy.")
    return data


def _game(stored: StoredGame, lookup: Lookup, given: RuleSet | None) -> Game:
    eras = _eras(stored, lookup, given)
    rules = eras[-1].rules
    if given:
        check_all_given(rules, given)
    timeline = Timeline(eras, notes=list(stored.notes))
    state: Snapshot = {}
    states = _States([*(step[-1] for step in stored.steps), *(s.changes for s in stored.segments)])
    for kind, seat, round_, data, text, public, changes in stored.steps:
        state = states.patched(state, changes)
        fields = freeze(dict(decode(data)))
        timeline.steps.append(Step(kind, seat, round_, fields, state, (text, public)))
    timeline.segments = [_segment(segment, timeline, states) for segment in stored.segments]
    players = tuple(player.player(rules) for player in stored.players)
    seating = Seating(players, tuple(stored.names), stored.seed, stored.number)
    game = Game._from(timeline, seating, 0)
    game.goto(stored.position)
    _check_whole(game)
    return game


def _eras(stored: StoredGame, lookup: Lookup, given: RuleSet | None) -> list[Era]:
    """The first era's game and map hold for all. Eras that differ only in values share a design."""
    foundation = stored.eras[0][1].foundation(lookup)
    designs: dict[str, Design] = {}
    eras = []
    for after, rules in stored.eras:
        own = rules.model_dump_json(exclude={"params", "map"})
        if own not in designs:
            designs[own] = rules.design(foundation, given)
        values = rules.as_played(designs[own], len(stored.players))
        eras.append(Era(after, RuleSet(designs[own], values)))
    return eras


class _States:
    """Builds each state from the one before, and stops before they would fill the memory."""

    def __init__(self, all_changes: list[Changes]) -> None:
        self._to_come = Counter(name for changes in all_changes for name in changes)
        self._bytes = 0
        if len(self._to_come) > 20:
            raise ValueError("it has too many boards")

    def patched(self, state: Snapshot, changes: Changes) -> Snapshot:
        new = dict(state)
        for name, listing in changes.items():
            new[name] = freeze(dict(patched(thaw(new[name]) if name in new else None, listing)))
            self._to_come[name] -= 1
            self._bytes += len(new[name])
            ahead = len(new[name]) * self._to_come[name] // 4  # the state may yet shrink
            if self._bytes + ahead > MAX_STATES:
                raise RulesError(f"Its positions exceed the limit of {MAX_STATES // 10**6:,} MB.")
        return new


def _segment(stored: StoredSegment, timeline: Timeline, states: _States) -> Segment:
    def mind(memory: Json, drawn: int) -> Mind:
        return Mind(freeze(dict(decode(memory))), drawn)

    before = {} if stored.folded else timeline.state(stored.first - 1)
    answers = [
        Answer(after, seat, kind, freeze(decode(value)), mind(*thought) if thought else None)
        for after, seat, kind, value, thought in stored.answers
    ]
    minds = tuple(mind(*each) for each in stored.minds)
    drawn = {seat: each.drawn for seat, each in enumerate(minds)}
    for answer in answers:
        if answer.mind:
            if answer.mind.drawn < drawn.get(answer.seat, 0):
                raise ValueError("a bot's chance runs backwards")
            drawn[answer.seat] = answer.mind.drawn
    if sum(drawn.values()) + sum(stored.draws.values()) > MAX_DRAWS:
        raise ValueError(f"it has drawn more than {MAX_DRAWS:,} times from chance")
    state = states.patched(before, stored.changes)
    return Segment(stored.first, state, stored.draws, minds, answers, stored.folded)


def _check_whole(game: Game) -> None:
    """Catch, on opening, what would otherwise fail later and with no word of the file."""
    timeline, seats = game._timeline, len(game._seating.players)
    firsts = [segment.first for segment in timeline.segments]
    if firsts != sorted(firsts) or timeline.eras[0].after != -1 or not timeline.segments[0].folded:
        raise ValueError("its turns are out of order")
    for step in {0, game.position, game.steps}:
        view = timeline.view(step)
        if len(view.seats) != seats or len(game._seating.names) != seats:
            raise ValueError("its players do not match its seats")
        for seat in view.seats:
            view.standing(seat)
        for section in view.sections.values():
            section.places()
