"""Set up a position, script the answers and the dice, run one rule, and look at the result."""

import explorer as rx
from explorer.core.events import Event, tell
from explorer.core.seating import checked_players, seat_players
from explorer.core.table import GameOver, Table, play_out, play_segment


class Scripted(Table):
    """A table after the set-up. Questions get the answers in `script`, and then their defaults.

    With a `script` of None the bots answer.
    `asked` collects the questions, `log` the events, and `told` their sentences.
    """

    def __init__(self, rules, players=4, seed=1):
        self.script, self.asked, self.log, self.told = [], [], [], []
        super().__init__(rules, seat_players(rules, checked_players(rules, players), seed))
        play_segment(self)
        self.answers = self._scripted
        self.observe(self._note)

    def _scripted(self, question):
        if self.script is None:
            return self.ask_bot(question)
        self.asked.append(question)
        return question.check(self.script.pop(0) if self.script else question.default)

    def bind(self, seat, question):
        question.seat, question.view = seat, self.window(seat)
        return question

    def _note(self, table, kind, seat, data):
        self.log.append(Event(kind, seat, data))
        self.told.append(tell(self.rule_set.design.events[kind].sentence, self, self.log[-1]))

    def run(self, rule, *args, answers=()):
        """Call a rule by name. Every scripted answer must be used, unless the game ends."""
        self.script = list(answers)
        try:
            result = getattr(self.rules, rule)(self, *args)
        except GameOver:
            return None
        assert not self.script, f"never asked for {self.script}"
        return result

    def events(self, kind):
        return [event for event in self.log if event.kind == kind]

    def load_dice(self, *faces, purpose="dice"):
        """Fix the next dice: a face of a d6, or (face, sides). In battle, attack comes first."""
        self.chance[purpose] = LoadedDice(faces)


class LoadedDice:
    def __init__(self, faces):
        self.faces = [face if isinstance(face, tuple) else (face, 6) for face in faces]

    def below(self, limit):
        """One draw can stand for several dice, the first of them in its lowest digit."""
        code, ways = 0, 1
        while ways < limit:
            face, sides = self.faces.pop(0)
            code, ways = code + (face - 1) * ways, ways * sides
        assert ways == limit, "the loaded dice do not match the dice that were rolled"
        return code

    def roll(self, sides=6):
        return self.below(sides) + 1


def watch(table, kinds, watcher):
    """Call `watcher(table, event)` once the rules have heard each event of these kinds."""
    earlier, seen = table._observer, set(table._observed)

    def see(table, kind, seat, data):
        afterwards = earlier(table, kind, seat, data) if kind in seen else None

        def call(table):
            if afterwards:
                afterwards(table)
            watcher(table, Event(kind, seat, data))

        return call if kind in kinds else afterwards

    table.observe(see, {*seen, *kinds})


def finished_tables(rules, games, players=None, seed=1):
    """Whole games between bots, unrecorded, each with the bots' names by seat."""
    checked = checked_players(rules, players)
    for number in range(games):
        seating = seat_players(rules, checked, seed, number)
        yield play_out(Table(rules, seating)), seating.labels


def record(game):
    """Everything that a game's steps hold, in a form that can be compared."""
    timeline = game._timeline
    return [
        (step.kind, step.seat, step.round, step.event.data, timeline.sentences(index),
         timeline.state(index))
        for index, step in enumerate(timeline.steps)
    ]  # fmt: skip


def play_by_suggestion(game, answers, rounds=None):
    """Let a person take the default bot's advice so many times, or for so many rounds."""
    for _ in range(answers):
        if game.play().question and game.round <= (rounds or game.round):
            game.answer(game.suggestion())
    return game


def new_game(name="risk", players=None, seed=1, **params):
    return rx.Game(rx.rules(name, **params), players, seed)


def verdict(question, answer):
    """The checked answer, or the reason why it is refused."""
    try:
        return question.check(answer)
    except rx.IllegalMove as refusal:
        return str(refusal)
