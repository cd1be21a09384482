"""Moves: the sorts of answer to a question, and a bot that always or never makes one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from explorer.bots.own import Bot
from explorer.bots.work import LISTING_WORK, thought
from explorer.core.choices import FEW, FIFTHS, OTHER, PLACE, sorts, topic
from explorer.core.forms import in_order
from explorer.core.questions import Choice, Free, InParts, Number, Question
from explorer.core.seating import ASKING, DEFAULT_BOT
from explorer.core.view import View
from explorer.core.words import humanised, short

PASS, ACT = "passing", "anything but passing"
BANDS = (*FIFTHS, PLACE, OTHER, ACT)  # each stands for many options
_MOST_IN_A_TURN = 60  # overruled answers, lest a question that asks again never end
_DRAWS = 25


class Move(NamedTuple):
    kind: str  # of the question
    topic: str  # which of a user's questions it is; empty for a game's own
    name: str

    @property
    def asked(self) -> str:
        return f"“{short(self.topic, 70) or humanised(self.kind)}”"

    @property
    def answer(self) -> str:
        if self.name in BANDS:
            return self.name
        return f"“{short(self.name, 40) if self.topic else humanised(self.name)}”"

    def __str__(self) -> str:
        return f"{'not passing' if self.name == ACT else self.answer} at {self.asked}"


def topic_of(question: Question) -> str:
    return topic(question) or "…" if question.kind == Choice.kind else ""


def on_offer(question: Question) -> dict[str, Sequence[Any]]:
    """The options by move. Those of an answer in parts are its first part alone."""
    if question.kind == Choice.kind:
        return sorts(question)
    if isinstance(question, Free):
        return {}
    if isinstance(question, InParts):
        thought(LISTING_WORK)
        field = question.field()
        firsts = [each for each in field.options[:FEW] if each != question.done] if field else []
        verbs = field and not field.place and all(type(each) is str for each in firsts)
        found: dict[str, Sequence[Any]] = {PASS: [question.done]} if question.passing else {}
        if verbs and not (field and field.free):
            return found | {verb: [verb] for verb in firsts}
        return found | ({ACT: firsts} if firsts else {})
    options = question.options
    if isinstance(question, Number):
        bands = {FIFTHS[0]: options[:1], FIFTHS[2]: options[1:-1], FIFTHS[-1]: options[1:][-1:]}
        return {name: band for name, band in bands.items() if band}
    if None in options:
        rest = [each for each in options if each is not None]
        return {PASS: [None], ACT: rest} if rest else {}
    places = getattr(question.view.board, "neighbors", ())
    if all(type(each) is bool or (type(each) is str and each not in places) for each in options):
        return {each if type(each) is str else question.label(each): [each] for each in options}
    return {}


def made(question: Question, offered: dict[str, Sequence[Any]], answer: Any) -> str:
    """Which of the moves on offer a checked answer is."""
    if isinstance(question, InParts):
        if question.passing and answer in (None, question.done):
            return PASS
        answer = in_order(answer)[0]
    return next((name for name, options in offered.items() if answer in options), ACT)


class Stubborn(Bot):
    """The default bot, but that it makes one move whenever it can, or only when it must."""

    base = DEFAULT_BOT

    def __init__(self, move: Move, always: bool) -> None:
        self.move, self.always = move, always
        told, does = (move._replace(name=PASS), not always) if move.name == ACT else (move, always)
        self.name = f"{'always' if does else 'never'} {told}"
        # All other questions then go straight to the base, and are not copied first.
        vars(self)["_handlers"] = {move.kind: Stubborn._decide}

    def _decide(self, view: View, question: Question) -> Any:
        turn, count = self.memory.get("overruled", (None, 0))
        count *= turn == view.core.turns
        if count >= _MOST_IN_A_TURN or topic_of(question) != self.move.topic:
            return self.usual(view, question)
        offered = on_offer(question)
        allowed = [name for name in offered if (name == self.move.name) == self.always]
        if self.move.name not in offered or not allowed:
            return self.usual(view, question)
        if question.kind == Choice.kind:
            self.memory["overruled"] = view.core.turns, count + 1
            return self.usual(view, _narrowed(question, [offered[name] for name in allowed]))
        usual = question.check(self.usual(view, question))
        if made(question, offered, usual) in allowed:
            return usual
        self.memory["overruled"] = view.core.turns, count + 1
        if guard := ASKING.get():
            guard.forget_plans()
        if not isinstance(question, InParts):
            return self.chance.pick(offered[self.chance.pick(allowed)])
        for draw in range(_DRAWS):
            answer = question.check(question.sample(self.chance) if draw else question.default)
            if made(question, offered, answer) in allowed:
                return answer
        return usual


def _narrowed(question: Question, bands: Sequence[Sequence[Any]]) -> Question:
    """The same question with fewer options, among which the base chooses as well as it can."""
    options = [each for band in bands for each in band[:: len(band) // 100 + 1]]
    narrow = Choice(question.text, options)
    narrow.seat, narrow.view = question.seat, question.view
    return narrow
