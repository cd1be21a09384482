"""A fork knows no secret and no coming die, and changes nothing."""

from dataclasses import dataclass, replace

import pytest

import explorer as rx
from explorer.core import base
from explorer.core.bots import BotChoice
from explorer.core.chance import Stream
from explorer.core.errors import CannotFork
from explorer.core.fork import Fork
from explorer.core.redeal import deal_afresh
from explorer.core.state import Section, face_down, freeze, secret, thaw
from explorer.core.view import View, restore
from explorer.record.ruleset import RuleSet
from tests.games import NAMES, rules_of
from tests.helpers import record

QUIET = {"workers": 1, "progress": False}
RANDOM = BotChoice("random")
WITHOUT_SECRETS = {"subnautica", "westeros", "pig", "skirmish"}
# So that what is hidden soon tells on how the players stand.
TELLING = {
    "risk": {"missions": True},
    "ironhack": {"cards": "fixed"},
    "conquest": {"missions": True},
}


def endings(fork, rules, count=3, turns=16):
    players = [BotChoice("balanced" if rules.design.stock else "random")] * len(
        fork.opening.seating.players
    )
    return [fork.play(players, 5, number, turns=turns) for number in range(count)]


def twins(name):
    """Two forks at a turn's first question, which differ only in what the mover cannot see."""
    rules = rules_of(name, **TELLING.get(name, {}))
    game = rx.Game(rules, ["random"] * rules.design.default_seats, seed=3)
    while game.step().kind != "turn_started" or game.round < 2:
        pass
    game.hand_over(game.event().seat, "human")
    fork = game.play().fork()
    view = View(rules, restore(rules, thaw(fork.opening.state)))
    seen = view.seen_by(fork.viewer).contents()
    for section in view.sections.values():
        section.reshuffle(Stream(1, 1, "other secrets"), fork.viewer)
    deal_afresh(view.sections["state"], Stream(1, 1, "other secrets"), fork.viewer)
    assert view.seen_by(fork.viewer).contents() == seen
    assert (view.contents() == thaw(fork.opening.state)) == (name in WITHOUT_SECRETS)
    return rules, fork, replace(fork, opening=fork.opening._replace(state=view.snapshot()))


@pytest.mark.parametrize("name", NAMES)
def test_positions_that_differ_only_in_secrets_fork_alike(name, monkeypatch):
    rules, one, other = twins(name)
    assert endings(one, rules) == endings(other, rules)
    secrets = [s for s in restore(rules, thaw(one.opening.state)).values() if s.masks()]
    assert bool(secrets) == (name not in WITHOUT_SECRETS)
    if secrets:  # without the fresh deal the same comparison fails
        for kind in rules.design.sections.values():
            monkeypatch.setattr(kind, "reshuffle", lambda *_: None)
        monkeypatch.setattr(base, "deal_afresh", lambda *_: None)
        assert endings(one, rules) != endings(other, rules)


@pytest.mark.parametrize("name", NAMES)
def test_a_game_forks_at_any_step_for_any_viewer_and_stays_as_it_was(name):
    rules = rules_of(name, max_rounds=2)
    players = [RANDOM] * rules.design.default_seats
    game = rx.Game(rules, players, seed=6).play()
    before = record(game)
    for step in range(0, game.steps + 1, max(game.steps // 25, 1)):
        viewer = (None, 0, 1)[step % 3]
        ending = game.seen_by(viewer).fork(step).play(players, 1, step, turns=0)
        assert ending.round >= game.log[step].round
    assert record(game) == before


@pytest.mark.parametrize("players", [["human", "balanced"], ["balanced"] * 2])
def test_win_chances_do_not_know_the_next_card(players):
    def top_card_decides(table, event):
        table.end([table.board.territories.index(table.risk.deck[-1]) % 2], "the top card")

    rules = rx.rules("ironhack", wild_cards=0).on("reinforced", top_card_decides)
    game = rx.Game(rules, players, seed=2).play()
    step = game.events().query("kind == 'turn_started'").step.iloc[0]
    assert rx.win_chances(game, 200, step, **QUIET).table.chance[0] == pytest.approx(0.5, abs=0.1)


def guessing(setup, hidden):
    """Seat 0 wins by naming the hidden thing, which is 1, 2 or 3."""

    def turn(table, seat):
        guess = table.choose(seat, "Guess", [1, 2, 3])
        table.end([0 if guess == hidden(table.state) else 1])

    return rx.new_game("Guess", turn, setup=setup)


def right_by_guess(rules, seed=1):
    fork = rx.Game(rules, ["human", "random"], seed).play().fork()
    plays = range(150)
    return [
        sum(fork.play([RANDOM] * 2, 1, n, guess).winners == (0,) for n in plays) / len(plays)
        for guess in (1, 2, 3)
    ]


def from_a_pile(table):
    table.shuffle(table.state.pile)


def from_a_loose_deck(table):
    table.shuffle(deck := [1, 2, 3])
    table.state.card[1] = deck[0]


def by_a_die(table):
    table.state.card[1] = table.roll(3)


def rivals_card(setup):
    return guessing(setup, lambda s: s.card[1]).with_state("card", None, per_seat=True, secret=True)


THIRDS = pytest.approx([1 / 3] * 3, abs=0.12)


def test_a_guess_at_a_pile_or_a_hand_is_right_only_by_chance():
    top = guessing(from_a_pile, lambda state: state.pile[-1])
    assert right_by_guess(top.with_state("pile", [1, 2, 3], secret=True)) == THIRDS
    assert right_by_guess(rivals_card(from_a_loose_deck)) == THIRDS


def test_a_player_counts_out_their_own_card():
    def deal(table):
        table.shuffle(deck := [1, 2, 3])
        table.state.card = deck[:2]

    rules = rivals_card(deal)
    mine = rx.Game(rules, seed=1).view().state.card[0]
    assert right_by_guess(rules) == pytest.approx([(n != mine) / 2 for n in (1, 2, 3)], abs=0.12)


def test_two_piles_are_not_mixed():
    rules = guessing(from_a_pile, lambda state: state.pile[-1])
    rules = rules.with_state("pile", [1, 2, 3], secret=True)
    assert right_by_guess(rules.with_state("gold", [3] * 30, secret=True)) == THIRDS


def test_a_secret_from_no_pile_refuses_to_fork_until_the_user_says_how():
    with pytest.raises(CannotFork, match=r"'card' holds something.*redeal"):
        right_by_guess(rivals_card(by_a_die))
    told = rivals_card(by_a_die).replace("redeal", lambda table, seat: by_a_die(table))
    assert right_by_guess(told) == THIRDS


def test_a_section_with_secrets_and_no_fresh_deal_refuses_to_fork():
    @dataclass
    class Vault(Section):
        code: list = secret(face_down, list)

    rules = RuleSet(rules_of("pig").design.extend(sections={"vault": Vault}))
    with pytest.raises(CannotFork, match="code"):
        rx.Game(rules, ["random"] * 2).fork().play([RANDOM] * 2, 1, 0)


def test_a_bot_forks_at_its_own_question_without_disturbing_the_game():
    rules, tried = rx.rules("risk", max_rounds=2), []

    class Ponderer(rules.design.bots["balanced"].kind):
        def looks_ahead(self, rules):
            return True

        def on_occupy(self, view, question):
            if self.opening:
                fork, memory = Fork.for_bot(self), freeze(self.memory)
                ending = fork.play([BotChoice("ponderer")] * 4, 1, 0, question.low, turns=0)
                tried.append((ending.standings[self.seat], view.standing(self.seat)))
                assert thaw(memory) == self.memory
            return super().on_occupy(view, question)

    bots = {"ponderer": replace(rules.design.bots["balanced"], kind=Ponderer)}
    pondered = rx.Game(RuleSet(replace(rules.design, bots=bots), rules.params), ["ponderer"] * 4, 1)
    assert record(pondered.play()) == record(rx.Game(rules, seed=1).play())
    assert tried and all(end["territories"] >= now["territories"] for end, now in tried)


def test_cards_that_the_set_up_left_out_are_not_known_to_be_out():
    def into_the_envelope(table):
        table.state.pile = [table.state.pile[table.roll(3) - 1]]

    rules = guessing(into_the_envelope, lambda state: state.pile[0])
    assert right_by_guess(rules.with_state("pile", [1, 2, 3], secret=True)) == THIRDS


def test_cards_that_were_played_are_known_to_be_out():
    def turn_two_up(table, event):
        del table.state.pile[:2]

    rules = guessing(None, lambda state: state.pile[0]).with_state("pile", [1, 2, 3], secret=True)
    assert right_by_guess(rules.on("turn_started", turn_two_up)) == [0, 0, 1]


def test_piles_within_a_dict_are_dealt_each_on_its_own():
    def mix(table):
        for pile in table.state.decks.values():
            table.shuffle(pile)

    rules = guessing(mix, lambda state: state.decks["red"][0])
    decks = {"red": [1, 2, 3], "blue": ["x", "y"]}
    assert right_by_guess(rules.with_state("decks", decks, secret=True)) == THIRDS
