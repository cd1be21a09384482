"""A person presses buttons at random, and reloads. No game may be lost, and no secret shown."""

import itertools

import ipywidgets as w
import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import explorer as rx
from explorer.app import session as session_module
from explorer.app.screen import screens
from explorer.core.state import ONLOOKER
from explorer.draw.scene import Pictures
from tests.app.widgets import button, choose, control, find, in_sight, inside, press, words

EXPECTED = ("game is over here",)
SOME = st.integers(0, 999)


def moves(game):
    """A record, in a form that can be compared."""
    return [(step.kind, step.seat, step.event.data) for step in game.log]


def known(view):
    return [vars(section) for section in view.sections.values()]


class Evening(RuleBasedStateMachine):
    def __init__(self, start, explore, monkeypatch, folder):
        super().__init__()
        self.start, self.explore = start, explore
        monkeypatch.setenv("EXPLORER_CACHE", str(folder))
        self.played, self.fetched = [], {}
        self.sent, self.drawn = [], []
        self.confirmed = None  # who last said that they are at the screen
        send, draw = w.HTML.send_state, Pictures.draw

        def sending(widget, key=None):
            self.sent.append(widget.value)
            send(widget, key)

        def drawing(pictures, name, scene):
            self.drawn.append(scene.view)
            return draw(pictures, name, scene)

        self.patches = pytest.MonkeyPatch()
        self.patches.setattr(w.HTML, "send_state", sending)
        self.patches.setattr(Pictures, "draw", drawing)
        self.app = explore(start)

    def teardown(self):
        self.patches.undo()
        self.app.close()

    def offers(self, label):
        return button(self.app, label) is not None

    def prompted(self):
        return self.offers("Let the bot decide") or self.covered()

    def covered(self):
        return "rx-cover" in find(self.app, "rx-prompt")._dom_classes

    def confirm(self):
        self.confirmed = self.app.game.question.seat
        press(self.app, f"I am {self.app.game.seating.names[self.confirmed]}")

    def answer(self, how):
        if self.covered():
            self.confirm()
            self.no_secret_is_sent()
        self.confirmed = self.app.game.question.seat
        press(self.app, how)
        self.played.append(moves(self.app.game))

    @precondition(prompted)
    @rule(how=st.sampled_from(["Bot finishes the turn", "Let the bot decide"]), times=SOME)
    def play(self, how, times):
        for _ in range(1 + times % 3):
            if self.prompted():
                self.answer(how)
                self.no_secret_is_sent()

    @precondition(covered)
    @rule()
    def take_the_screen(self):
        self.confirm()

    @rule(key=st.sampled_from(["Undo", "Redo", "Go on", "Original game", "Changed game", "Reset"]))
    def press_if_offered(self, key):
        if self.offers(key):
            press(self.app, key)

    @rule(step=SOME, undo=st.booleans())
    def look_back(self, step, undo):
        control(self.app, "rx-scrubber").value = step % (self.app.game.steps + 1)
        if undo and self.offers("Undo"):
            self.no_secret_is_sent()
            press(self.app, "Undo")

    @rule(setup=st.booleans(), rounds=SOME)
    def move_a_rule(self, setup, rounds):
        if setup:
            box = control(self.app, "rx-param-shuffle_seats")
            box.value = not box.value
        else:
            control(self.app, "rx-param-max_rounds").value = 20 + rounds

    @rule(css=st.sampled_from(["rx-role", "rx-count", "rx-seed", "New game"]), pick=SOME)
    def use_the_header(self, css, pick):
        if css == "New game":
            press(self.app, css)
        elif css == "rx-seed":
            find(self.app, css).value = pick
        else:
            menu = find(self.app, css)
            menu.index = (pick + 1) % len(menu.options)

    @rule(seat=SOME)
    def hand_over_a_seat(self, seat):
        press(self.app, "Seats")
        menus = [e for e in inside(find(self.app, "rx-drawer")) if isinstance(e, w.Dropdown)]
        menu = menus[seat % len(menus)]
        menu.label = "balanced" if menu.label == "Person" else "Person"
        self.no_secret_is_sent()
        press(self.app, "Seats")

    @rule(pick=SOME)
    def go_back(self, pick):
        press(self.app, "History")
        menu = control(self.app, "rx-games-list")
        if menu.options:
            menu.index, self.confirmed = pick % len(menu.options), None
        press(self.app, "Go back to this game" if menu.options else "History")

    @rule()
    def look_at_another_game(self):
        title = self.app.rules.design.title
        choose(self.app, "rx-game", "Risk" if title == "Monopoly" else "Monopoly")
        self.no_secret_is_sent()
        press(self.app, "History", "Go back to this game")
        self.confirmed = None
        assert self.app.rules.design.title == title

    @rule(carry_on=st.booleans())
    def reload(self, carry_on):
        self.app.close()
        self.app, self.confirmed, self.fetched = self.explore(self.start), None, {}
        assert self.offers("Carry on") or not self.played
        if carry_on and self.offers("Carry on"):
            self.no_secret_is_sent()
            press(self.app, "Carry on")

    @invariant()
    def nothing_fails(self):
        session = self.app._session
        assert not session.failed or any(each in session.message for each in EXPECTED)

    @invariant()
    def every_game_that_was_played_can_be_reached(self):
        history, records = self.app._session.history, []
        for card in history.cards() if self.played else ():
            if card.version not in self.fetched:
                self.fetched[card.version] = moves(history.fetch(card.id).game)
            records.append(self.fetched[card.version])
        for line in self.played:
            assert any(record[: len(line)] == line for record in records)

    @invariant()
    def no_secret_is_sent(self):
        """Checks all that was sent since the last check, and all that is on the page."""
        game, sent, drawn = self.app.game, self.sent, self.drawn
        self.sent, self.drawn, people = [], [], game.seating.people
        if not people:
            return
        if self.covered():
            self.confirmed = None
        here = people[0] if len(people) == 1 and not self.covered() else self.confirmed
        for view in drawn:
            assert view.viewer is not None
            if view.viewer not in (here, ONLOOKER):  # that seat must have nothing to hide
                whole = game.whole_view()
                assert known(whole.seen_by(view.viewer)) == known(whole.seen_by(ONLOOKER))
        sent += [each.value for each in in_sight(self.app) if isinstance(each, w.HTML)]
        page, whole = words(" ".join(sent)) + " ".join(sent), game.seen_by(None)
        allowed = game.seen_by(ONLOOKER if here is None else here)
        private = {kind for kind, event in game.rules.design.events.items() if event.public}
        for index, step in enumerate(game.log):
            if step.kind in private and whole.text(index) != allowed.text(index):
                assert whole.text(index) not in page
        view = whole.view()
        for screen, seat in itertools.product(screens(game.rules), view.seats):
            if screen.secrets and seat != here:
                own = screen.secrets(view, here) if here is not None else ()
                assert not [s for s in screen.secrets(view, seat) if s in page and s not in own]


def deal(table):
    table.shuffle(table.state.pile)


def draw(table, seat):
    """Draw a card, and keep it or put it back."""
    card = table.state.pile.pop()
    table.state.hand[seat].append(card)
    table.say(
        seat, f"{table.name(seat)} draws card {card} in round {table.round}.", others="A card."
    )
    if table.choose(seat, "Keep it?", ["no", "yes"]) == "no" or len(table.state.pile) < 2:
        table.state.pile.insert(0, table.state.hand[seat].pop())


CARDS = (
    rx.new_game("Cards", draw, players=(3, 4), setup=deal)
    .with_state("pile", range(40), secret=True)
    .with_state("hand", [], per_seat=True, secret=True)
    .tweak(max_rounds=12)  # the bots learn it anew at each change, from whole games
)


@pytest.mark.parametrize("name", [*rx.rule_sets(), "a game of one's own"])
def test_no_game_is_lost_and_no_secret_shown(name, explore, monkeypatch, tmp_path_factory):
    monkeypatch.setattr(session_module, "_LOOK_AHEAD_SECONDS", 0)
    monkeypatch.setattr(session_module.secrets, "randbelow", lambda _: next(seeds))
    monkeypatch.setattr("os.fsync", lambda file: None)
    start = rx.Game(rx.rules(name) if name in rx.rule_sets() else CARDS, seed=2)
    start.step_until(("round_ended",))  # so that there are secrets from the first
    for seat in (0, 1):
        start.hand_over(seat, "human")
    start.play()

    def evening():
        nonlocal seeds
        seeds = itertools.count(1000)
        folder = tmp_path_factory.mktemp("history")
        show = ["max_rounds", "shuffle_seats"]
        return Evening(start, lambda game: explore(game, show=show), monkeypatch, folder)

    seeds = itertools.count()
    budget = settings(max_examples=3, stateful_step_count=20, phases=[Phase.generate])
    run_state_machine_as_test(evening, settings=budget)
