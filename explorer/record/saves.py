"""Saved games: versioned, gzipped JSON with the rules, answers, events and states."""

from __future__ import annotations

import gzip
import io
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, ValidationError

from explorer.core.design import Design
from explorer.core.errors import FileError, RulesError
from explorer.core.files import PathLike, write_atomically
from explorer.core.params import whole
from explorer.core.plain import Json, decode, encode
from explorer.core.rules import checked_rules
from explorer.core.seating import Seating
from explorer.core.state import Contents, freeze, thaw
from explorer.record.changes import Change, patched
from explorer.record.ruleset import Lookup, RuleSet
from explorer.record.stored import Stored, StoredPlayer, StoredRules, check_all_given
from explorer.record.timeline import (
    NO_CHANGES,
    Answer,
    BotState,
    RuleChange,
    Segment,
    Step,
    Timeline,
    make_changes,
)

FORMAT = "rules-explorer game"
VERSION = 2  # version 1 only ever sets a value, and holds a bot's whole memory at each answer
MAX_BYTES = 100 * 10**6  # unpacked
MAX_VALUES = 2 * 10**7  # in the JSON, since each takes far more room in memory than in the file
MAX_DRAWS = 2 * 10**7  # going on repeats every draw so far
MAX_ERAS = 500

Count = Annotated[int, Field(ge=0)]
Draws = Annotated[int, Field(ge=0, le=MAX_DRAWS)]
Changes = dict[str, list[list[Json]]]  # by section
Saved = tuple[Timeline, Seating, int]  # with the cursor
StoredBot = tuple[Json, Draws]


class StoredSegment(Stored):
    first: Count
    folded: Count
    changes: Changes  # from the state of the step before it
    draws: Annotated[dict[str, Draws], Field(max_length=1000)]
    minds: list[StoredBot]
    answers: list[tuple[Count, Count, str, Json, StoredBot | None]]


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


def write_game(timeline: Timeline, seating: Seating, position: int, path: PathLike) -> Path:
    head = {
        "format": FORMAT,
        "version": VERSION,
        "seed": seating.seed,
        "number": seating.number,
        "names": seating.names,
        "players": [each.model_dump() for each in StoredPlayer.all(seating.players)],
        "position": position,
        "eras": [
            (after, StoredRules.of(rules).model_dump(exclude={"map"} if index else None))
            for index, (after, rules) in enumerate(timeline.rule_changes)
        ],
        "notes": timeline.notes,
    }
    text = bytearray(_dumps(head)[:-1].encode())
    too_long = FileError(
        "This game is too long to save. Branch it at an earlier step and save that."
    )
    for name, rows in (("steps", _step_rows(timeline)), ("segments", _segment_rows(timeline))):
        text += f',"{name}":['.encode()
        for row in rows:  # one at a time, since JSON's values take far more room than their text
            text += row
            if len(text) > MAX_BYTES:
                raise too_long
        text[-1:] = b"]"
    text += b"}"
    if _is_too_much(text) or len(timeline.rule_changes) > MAX_ERAS:
        raise too_long
    return write_atomically(path, gzip.compress(text, compresslevel=4, mtime=0))


_dumps = json.JSONEncoder(separators=(",", ":")).encode


def _step_rows(timeline: Timeline) -> Iterator[bytes]:
    """Each row is worked out once, since the app saves its game at every move."""
    for index, step in enumerate(timeline.steps):
        step.saved = step.saved or f"{_dumps(_stored_step(timeline, index))},".encode()
        yield step.saved


def _segment_rows(timeline: Timeline) -> Iterator[bytes]:
    for segment in timeline.segments:
        row = segment.saved or f"{_dumps(_stored_segment(segment))},".encode()
        segment.saved = None if segment is timeline.segments[-1] else row
        yield row


def _is_too_much(text: bytes | bytearray) -> bool:
    return len(text) > MAX_BYTES or sum(map(text.count, b",[{")) > MAX_VALUES


def _stored_changes(changes: list[Change]) -> list[Json]:
    return [[encode([*path]), *map(encode, rest)] for path, *rest in changes]


def _by_section(changes: dict[str, list[Change]]) -> dict[str, list[Json]]:
    return {name: _stored_changes(listing) for name, listing in changes.items()}


def _stored_step(timeline: Timeline, index: int) -> tuple[Json, ...]:
    step = timeline.steps[index]
    changes = thaw(step.changes)
    if index == 0:
        changes = {name: [((), fields)] for name, fields in timeline.state(0).items()}
    fields, sentences = encode(thaw(step.data)), timeline.sentences(index)
    return step.kind, step.seat, step.round, fields, *sentences, _by_section(changes)


def _stored_segment(segment: Segment) -> dict[str, Any]:
    return {
        "first": segment.first,
        "folded": segment.folded,
        "changes": _by_section(thaw(segment.changes)),
        "draws": segment.draws,
        "minds": [(encode(thaw(memory)), drawn) for memory, drawn in segment.bots],
        "answers": [
            (after, seat, kind, encode(thaw(value)),
             bot and (_stored_changes(thaw(bot.memory)), bot.drawn))
            for after, seat, kind, value, bot in segment.answers
        ],
    }  # fmt: skip


def parse_saved(content: bytes, name: str, lookup: Lookup, given: RuleSet | None = None) -> Saved:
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
    if version not in range(1, VERSION + 1):
        raise FileError(f"{name} is damaged (its version is {version!r}). Use another copy.")
    return data


def _game(stored: StoredGame, lookup: Lookup, given: RuleSet | None) -> Saved:
    eras = _eras(stored, lookup, given)
    rules = eras[-1].rules
    if given:
        check_all_given(rules, given)
    timeline = Timeline(eras, notes=list(stored.notes))
    contents: Contents = {}
    for kind, seat, round_, data, text, public, stored_changes in stored.steps:
        changes = _frozen(stored_changes)
        make_changes(contents, thaw(changes))
        fields, changes = freeze(dict(decode(data))), changes if timeline.steps else NO_CHANGES
        timeline.append(Step(kind, seat, round_, fields, changes, (text, public)), contents)
    timeline.segments = [_segment(segment, stored.version) for segment in stored.segments]
    players = tuple(player.player(rules) for player in stored.players)
    seating = Seating(players, tuple(stored.names), stored.seed, stored.number)
    _check_whole(timeline, seating, whole("position", stored.position, 0, timeline.last))
    return timeline, seating, stored.position


def _eras(stored: StoredGame, lookup: Lookup, given: RuleSet | None) -> list[RuleChange]:
    """The first era's game and map hold for all. Eras that differ only in values share a design."""
    foundation = stored.eras[0][1].foundation(lookup, given).design
    designs: dict[str, Design] = {}
    eras = []
    for after, rules in stored.eras:
        own = rules.model_dump_json(exclude={"params", "map", "title", "note"})
        if own not in designs:
            designs[own] = rules.design(foundation, given)
        values = rules.as_played(designs[own], len(stored.players))
        eras.append(RuleChange(after, RuleSet(designs[own], values, rules.label)))
    return eras


def _changes(stored: list[list[Json]]) -> list[Change]:
    return [(tuple(decode(path)), *map(decode, rest)) for path, *rest in stored]


def _frozen(changes: Changes) -> bytes:
    return (
        freeze({name: _changes(each) for name, each in changes.items()}) if changes else NO_CHANGES
    )


def _segment(stored: StoredSegment, version: int) -> Segment:
    def after_answer(memory: Json, drawn: int) -> BotState:
        changes = [((), dict(decode(memory)))] if version == 1 else _changes(memory)
        return BotState(freeze(changes), drawn)

    answers = [
        Answer(after, seat, kind, freeze(decode(value)), after_answer(*bot) if bot else None)
        for after, seat, kind, value, bot in stored.answers
    ]
    bots = tuple(BotState(freeze(dict(decode(memory))), drawn) for memory, drawn in stored.minds)
    drawn = {seat: each.drawn for seat, each in enumerate(bots)}
    memories = {seat: thaw(each.memory) for seat, each in enumerate(bots)}
    for _, seat, _, _, bot in answers:
        if bot:
            if bot.drawn < drawn.get(seat, 0):
                raise ValueError("a bot's chance runs backwards")
            drawn[seat] = bot.drawn
            memories[seat] = dict(patched(memories.get(seat, {}), thaw(bot.memory)))
    if sum(drawn.values()) + sum(stored.draws.values()) > MAX_DRAWS:
        raise ValueError(f"it has drawn more than {MAX_DRAWS:,} times from chance")
    return Segment(
        stored.first, _frozen(stored.changes), stored.draws, bots, answers, stored.folded
    )


def _check_whole(timeline: Timeline, seating: Seating, position: int) -> None:
    """Catch, on opening, what would otherwise fail later and with no word of the file."""
    segments, seats = timeline.segments, len(seating.players)
    firsts = [segment.first for segment in segments]
    if firsts != sorted(firsts) or timeline.rule_changes[0].after != -1 or not segments[0].folded:
        raise ValueError("its turns are out of order")
    if not 1 <= firsts[0] <= firsts[-1] <= len(timeline.steps):
        raise ValueError("its turns and its steps do not match")
    timeline.opening(-1)
    for step in {0, position, timeline.last}:
        view = timeline.view(step)
        if len(view.seats) != seats or len(seating.names) != seats:
            raise ValueError("its players do not match its seats")
        for seat in view.seats:
            view.standing(seat)
        for section in view.sections.values():
            section.places()
