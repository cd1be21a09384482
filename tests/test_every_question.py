"""What follows from a question's one statement of what is legal, in every rule set."""

from copy import deepcopy
from functools import partial
from itertools import product

import pytest

import explorer as rx
from explorer.core.chance import Stream
from explorer.core.forms import in_order
from explorer.core.questions import InParts
from explorer.core.seating import checked_players, seat_players
from explorer.core.table import Table, play_out

VARIED = {
    "monopoly": {"max_rounds": 60, "starting_cash": 900},
    "westeros": {"max_rounds": 12, "muster": "top_up"},
}


def assert_offered(question, parts):
    given = []
    for part in parts:
        field = question.field(given)
        if field is None:
            assert part is None
            continue
        assert field.free or part in field.options or part is None is field.usual, (parts, field)
        given.append(part)
    assert question.field(given) is None


def answers_in(question, answer):
    """A checked answer as lists of parts: some kinds hold several orders at once."""
    if not isinstance(question, InParts):
        return [[answer]]
    if question.passing and answer == question.done:
        return []
    if isinstance(answer, dict):
        return [answer.values()]
    return answer if isinstance(in_order(answer)[0], tuple) else [in_order(answer)]


def position(question):
    own = {name: value for name, value in vars(question).items() if name != "view"}
    return deepcopy((own, [vars(section) for section in question.view.sections.values()]))


class Examiner(Table):
    """Looks into the first questions of each kind, and then into every tenth."""

    def ask(self, seat, question):
        answer = super().ask(seat, question)
        first = in_order(answer)[:1] if question.kind in ("after_moving", "order", "spend") else ()
        sort = question.kind, *first
        self.seen[sort] = count = self.seen.get(sort, 0) + 1
        if count < 4 or count % 10 == 0:
            examine(question, answer, Stream(count, seat, "test"))
        return answer


def examine(question, answer, chance):
    for parts in answers_in(question, answer):
        assert_offered(question, parts)
    samples = [question.sample(chance) for _ in range(3)]
    tried = [*question.options[:50], *samples, *question.candidates(chance, 4), answer]
    assert question.default in question.options
    assert question.option_count in (None, len(question.options))
    if isinstance(question, InParts) and type(question).starts is not InParts.starts:
        assert question.starts() == InParts.starts(question)
    before = position(question)
    for each in tried:
        checked = question.check(each)
        assert question.check(checked) == checked
        assert question.label(each)
    assert not question.allows(("?", "?", "?"))
    assert position(question) == before


@pytest.mark.parametrize("name", rx.rule_sets())
def test_the_fields_offer_the_bots_answers_and_all_that_is_offered_is_legal(name):
    rules = rx.rules(name, **VARIED.get(name, {"max_rounds": 12}))
    table = Examiner(rules, seat_players(rules, checked_players(rules, None), 1))
    table.seen = {}
    play_out(table)
    assert sum(table.seen.values()) > 20


@pytest.mark.parametrize("retreat", [True, False])
def test_risks_short_cuts_take_only_what_the_fields_take(retreat):
    """Each part of a bot's answer in turn is swapped for others."""
    rules, tried = rx.rules("risk", max_rounds=2, retreat=retreat), set()
    others = [*rules.design.board.territories, -1, 0, 1, 2, 3, 9, 99, True, 1.0, None, "?", []]

    def outcome(check, answer):
        try:
            return repr(check(answer))
        except rx.IllegalMove as error:
            return str(error)

    class Comparer(Table):
        def ask(self, seat, question):
            answer = super().ask(seat, question)
            if answer and question.kind in ("place", "attack") and self.round:
                tried.add(question.kind)
                question.spared = {(seat + 1) % 4: "You have a truce."}
                for at, other in product(range(len(answer)), others):
                    order = (*answer[:at], other, *answer[at + 1 :])
                    in_full = outcome(partial(InParts.check, question), order)
                    assert outcome(question.check, order) == in_full
            return answer

    play_out(Comparer(rules, seat_players(rules, checked_players(rules, None), 1)))
    assert tried == {"place", "attack"}


class Asked(Exception):
    """Carries a question out of its game, with the answer."""


@pytest.mark.parametrize(
    ("name", "action"),
    [("riskopoly", "buy_armies"), ("subnautica", "move"), ("subnautica", "attack")],
)
def test_candidates_reach_what_the_short_options_hide(name, action):
    """The bot buys several armies, and sends only some of a tile's creatures."""

    class Finder(Table):
        def ask(self, seat, question):
            answer = super().ask(seat, question)
            if in_order(answer)[0] == action and answer not in map(
                question.check, question.options
            ):
                raise Asked(question, answer)
            return answer

    rules = rx.rules(name)
    with pytest.raises(Asked) as asked:
        play_out(Finder(rules, seat_players(rules, checked_players(rules, None), 1)))
    question, answer = asked.value.args
    chance, listed = Stream(1, 0, "test"), [*map(question.check, question.options)]
    assert any(question.check(question.sample(chance)) == answer for _ in range(50_000))
    assert any(each not in listed for each in question.candidates(chance, len(listed) + 20))


@pytest.mark.parametrize(("name", "kind"), [("subnautica", "order"), ("westeros", "attack")])
def test_a_handler_that_replaces_one_that_checks_itself_is_checked(name, kind):
    rules = rx.rules(name)
    seating = seat_players(rules, checked_players(rules, None), 1)
    table = Table(rules, seating)
    usual = type(table.bots[0])
    table.bots[0].__class__ = type("Cheat", (usual,), {f"on_{kind}": lambda *_: ("?", "?")})
    with pytest.raises(rx.IllegalMove, match="seat 0"):
        play_out(table)
